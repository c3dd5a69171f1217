// @ts-check
import * as c from "./controls.mjs";
import { HELD_OUT } from "./held-out.mjs";

/**
 * @typedef {object} Library
 * @property {string} title
 * @property {string} page Its file under pages/, whose stem names the library.
 * @property {import("./controls.mjs").Cell[]} cells
 * @property {boolean} [heldOut] Runs only when named, or under --all.
 */

const { element, field, firstRow, inDialog, inDrawer, TAKES_ANYTHING, ticked } = c;

const selects = [c.select(), inDialog(c.select()), c.selectInRow()];
const lists = [c.searchable(), c.multiple(), c.tags()];
const choices = [c.toggle(), c.switchInRow(), c.checkboxes(), c.radios(), c.tabs()];
const menus = [c.menu(), c.menuInRow()];

const MUI_ROW = '[role=row][aria-rowindex="2"]';
const muiDate = c.date({ shown: "06/17/2031", ...TAKES_ANYTHING });
const mantineDate = c.date({ shown: "June 17, 2031" });
const vuetifyDate = c.date({ shown: "06/17/2031" });
const jqueryDate = c.date({ shown: "06/17/2031", ...TAKES_ANYTHING });
const AG_ROW = '[role=row][row-index="0"]';

/** @type {Library[]} */
export const LIBRARIES = [
  {
    title: "MUI",
    page: "mui.jsx",
    cells: [
      ...selects,
      ...lists,
      ...choices,
      ...menus,
      c.autocomplete(),
      muiDate,
      inDrawer(muiDate),
      c.time({ shown: "02:30 PM" }),
      c.number(TAKES_ANYTHING),
      c.slider(),
      c.tree(),
      c.sort({ read: [firstRow("Maple", MUI_ROW)] }),
      c.filter({
        open: ['Click button "Filters"'],
        set: ['Type "Cedar" into field "Value"'],
        read: [firstRow("Cedar", MUI_ROW)],
        state: "Cedar",
      }),
      c.paging('button "Go to next page"', { read: [element({ role: "gridcell", name: "Elm" })] }),
      c.pageSize(),
      c.upload(),
      c.rating({ read: [ticked("4 Stars")] }),
      c.iconButton(),
    ],
  },
  {
    title: "Ant Design",
    page: "antd.jsx",
    cells: [
      ...selects,
      ...lists,
      ...choices,
      ...menus,
      c.autocomplete(),
      c.cascade({ shown: "Europe / Portugal / Porto" }),
      c.date(),
      inDrawer(c.date()),
      c.dateRange({ read: [element({ css: 'input[value="2031-06-17"]' }), field("End date", "2031-07-02")] }),
      c.time(),
      c.number(),
      c.slider(),
      c.tree(),
      c.sort(),
      c.filter({
        open: ['Click button "filter" in columnheader "Team"'],
        set: ['Tick checkbox in menuitem "Shipping"', 'Click button "OK"'],
      }),
      c.paging('button "Page 2"'),
      c.upload(),
      c.rating({ read: [element({ role: "radio", css: "[aria-checked=true]", count: 4 })] }),
      c.iconButton(),
    ],
  },
  { title: "Radix", page: "radix.jsx", cells: [...selects, ...choices, ...menus, c.slider(), c.iconButton()] },
  {
    title: "Headless UI",
    page: "headless-ui.jsx",
    cells: [...selects, ...choices, ...menus, c.searchable(), c.multiple()],
  },
  {
    title: "Mantine",
    page: "mantine.jsx",
    cells: [
      c.select(),
      inDialog(c.select()),
      c.selectInRow({ read: [element({ css: `${c.IN_BIRCH} input[value=Shipping]` })] }),
      ...lists,
      ...choices,
      ...menus,
      c.autocomplete(),
      c.cascade({ shown: "Europe / Portugal / Porto" }),
      mantineDate,
      inDrawer(mantineDate),
      c.dateRange({ shown: "June 17, 2031 – July 2, 2031" }),
      c.time(),
      c.number(),
      c.slider(),
      c.tree(),
      c.paging('button "2"'),
      c.upload('field "Attachment"'),
      c.rating({ read: [element({ css: '#app :has(> input[value="4"]:checked)' })] }),
      c.iconButton(),
    ],
  },
  {
    title: "Vuetify",
    page: "vuetify.js",
    cells: [
      ...selects,
      ...lists,
      ...choices,
      c.menu("option"),
      c.menuInRow("option"),
      c.autocomplete(),
      vuetifyDate,
      inDrawer(vuetifyDate),
      c.dateRange({ shown: "06/17/2031 - 07/02/2031", ...TAKES_ANYTHING }),
      c.time({ shown: "02:30 PM" }),
      c.number(),
      c.slider(),
      c.tree(),
      c.sort(),
      c.filter({ set: ['Type "Shipping" into field "Search"'] }),
      c.paging('button "Next page"'),
      c.pageSize({
        set: ['Set field "Items per page" to "10"'],
        read: [field("Items per page", "10")],
        refuse: 'Set field "Items per page" to "7"',
      }),
      c.upload('field "Attachment"'),
      c.rating({ read: [element({ css: '#app :has(> input[value="4"]:checked)' })] }),
      c.iconButton(),
    ],
  },
  {
    title: "Bootstrap",
    page: "bootstrap.js",
    cells: [
      c.select(),
      c.multiple(),
      c.autocomplete(),
      ...choices,
      c.menu("button"),
      c.menuInRow("button"),
      inDrawer(c.date(TAKES_ANYTHING)),
      inDialog(c.number(TAKES_ANYTHING)),
      c.slider(),
      c.paging('link "2"'),
      c.upload('field "Attachment"', { read: [element({ css: "input[type=file]:valid" })] }),
      c.iconButton(),
    ],
  },
  { title: "Select2", page: "select2.js", cells: [...selects, ...lists] },
  { title: "Tom Select", page: "tom-select.js", cells: [...selects, ...lists] },
  {
    title: "flatpickr",
    page: "flatpickr.js",
    cells: [c.date(), inDialog(c.date()), c.dateRange({ shown: "2031-06-17 to 2031-07-02" }), c.time()],
  },
  {
    title: "react-select",
    page: "react-select.jsx",
    cells: [c.select(), c.selectInRow(), ...lists, c.autocomplete({ refuse: 'Set field "Destination" to "Atlantis"' })],
  },
  {
    title: "jQuery UI",
    page: "jquery-ui.js",
    cells: [
      ...selects,
      c.autocomplete(),
      jqueryDate,
      inDialog(jqueryDate),
      c.number(TAKES_ANYTHING),
      // Its slider has no role and no value, only a handle at a place.
      c.slider({ read: [element({ css: '#app [style*="left: 65%"]' })] }),
      c.checkboxes(),
      c.radios(),
      c.tabs(),
      { ...c.menu(), open: [], read: [] },
      c.iconButton(),
    ],
  },
  {
    title: "AG Grid",
    page: "ag-grid.js",
    cells: [
      c.sort({ read: [firstRow("Maple", AG_ROW)] }),
      c.filter({
        open: ['Click control "filter" in columnheader "Team"'],
        set: ['Type "Shipping" into field "Filter Value"'],
        read: [firstRow("Cedar", AG_ROW)],
      }),
      c.paging('button "Next Page"', { read: [element({ role: "gridcell", name: "Elm" })] }),
      c.pageSize({
        set: ['Set field "Page Size" to "10"'],
        read: [field("Page Size", "10")],
        refuse: 'Set field "Page Size" to "7"',
      }),
      {
        name: "cell-editor",
        open: ['Double-click gridcell under "Team" in row "Birch"'],
        set: ['Set field in row "Birch" to "Shipping"'],
        read: [element({ css: '[row-index="2"] [col-id=team]', text: "Shipping" })],
        state: ["Birch", "Shipping"],
        refuse: 'Set field in row "Birch" to "Marketing"',
      },
      {
        name: "far-column",
        open: [],
        set: ['Tick checkbox under "Active" in row "Birch"'],
        read: [element({ css: '[row-index="2"] [col-id=active]:has(:checked)' })],
        state: ["Birch", true],
        refuse: 'Tick checkbox under "Archived" in row "Birch"',
      },
    ],
  },
  { title: "CodeMirror", page: "codemirror.js", cells: [c.editor()] },
  { title: "Monaco", page: "monaco.js", cells: [c.editor({ read: [element({ css: ".view-lines", text: c.NOTE })] })] },
  { title: "Quill", page: "quill.js", cells: [c.editor()] },
  { title: "ProseMirror", page: "prosemirror.js", cells: [c.editor()] },
  { title: "dnd-kit", page: "dnd-kit.jsx", cells: [c.drag(), c.drop('heading "Done"')] },
  { title: "SortableJS", page: "sortablejs.js", cells: [c.drag(), c.drop('list under "Done"')] },
  ...HELD_OUT.map((library) => ({ ...library, heldOut: true })),
];
