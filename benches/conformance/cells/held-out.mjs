// @ts-check
// Their first score says how jev-run does on a library that it was not fitted to. Read neither a new one's cells nor its page before that.
import * as c from "./controls.mjs";

const { element, inDialog, inDrawer, TAKES_ANYTHING } = c;

const shared = [
  c.select(),
  inDialog(c.select()),
  c.selectInRow(),
  c.searchable(),
  c.multiple(),
  c.autocomplete(),
  c.number(),
  c.slider(),
  c.toggle(),
  c.switchInRow(),
  c.checkboxes(),
  c.radios(),
  c.tabs(),
  c.menu(),
  c.menuInRow(),
  c.upload(),
  c.iconButton(),
];
const usDate = c.date({ shown: "06/17/2031" });

/** @type {import("./libraries.mjs").Library[]} */
export const HELD_OUT = [
  {
    title: "React Aria",
    page: "held-out/react-aria.jsx",
    cells: [
      ...shared.filter(({ name }) => name !== "multiple"),
      c.multiple({ shown: "Design and Shipping" }),
      c.date({ shown: "6/17/2031", ...TAKES_ANYTHING }),
      c.dateRange({ shown: "6/17/2031–7/2/2031", ...TAKES_ANYTHING }),
      c.time({ shown: "2:30 PM" }),
      c.tree("row"),
      c.sort(),
    ],
  },
  {
    title: "Chakra",
    page: "held-out/chakra.jsx",
    cells: [
      ...shared,
      c.tags(),
      usDate,
      inDrawer(usDate),
      c.dateRange({
        read: [element({ css: 'input[value="06/17/2031"]' }), element({ css: 'input[value="07/02/2031"]' })],
      }),
      c.tree(),
      c.paging('button "2"'),
      c.rating({ read: [element({ role: "radio", name: "4 stars", css: "[aria-checked=true]" })] }),
    ],
  },
  {
    title: "PrimeVue",
    page: "held-out/primevue.js",
    cells: [
      ...shared,
      c.tags(),
      c.cascade({ shown: "Porto", state: "Porto" }),
      usDate,
      inDrawer(usDate),
      c.dateRange({ shown: "06/17/2031 - 07/02/2031" }),
      c.time(),
      c.tree(),
      c.sort(),
      c.filter({
        open: ['Click button "Show Filter Menu" in columnheader "Team"'],
        set: ['Type "Shipping" into field "Search by team"', 'Click button "Apply"'],
      }),
      c.paging('button "Page 2"'),
      c.pageSize(),
      c.rating({ read: [element({ css: '#app div:has(> * > input[value="4"]:checked)' })] }),
    ],
  },
];
