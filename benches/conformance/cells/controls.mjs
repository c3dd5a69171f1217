// @ts-check
// The usual cell for each kind of control. A library's list changes only what its markup makes different.
import { cellNamed, ROWS } from "../pages/data.js";

/**
 * @typedef {Record<string, unknown>} Check
 * @typedef {object} Cell
 * @property {string} name CONTROL or CONTROL-in-PLACE, which is also the page's query.
 * @property {string[]} open The sentences that lead to the control.
 * @property {string[]} set The sentences that work it.
 * @property {Check[]} read What the control must then show.
 * @property {unknown} state What the library must then have told the page.
 * @property {string} [refuse] A sentence that, after `open`, must be blocked and change nothing.
 * @typedef {(changes?: Partial<Cell>) => Cell} Template
 */

/** @type {(label: string, value: string) => Check} */
export const field = (label, value) => ({ field: { label, value } });
/** @type {(label: string, checked?: boolean) => Check} */
export const ticked = (label, checked = true) => ({ field: { label, checked } });
/** @type {(keys: Record<string, unknown>) => Check} */
export const element = (keys) => ({ element: keys });
/** @type {(project: string, css?: string) => Check} */
export const firstRow = (project, css = "#app tbody tr:first-child") => element({ css, each_contains: project });

/** @type {(name: string, parts: Partial<Cell>) => Template} */
const template = (name, parts) => (changes) => ({
  name,
  open: [],
  set: [],
  read: [],
  state: null,
  ...parts,
  ...changes,
});

/**
 * A field that `Set` works. `shown` is what it then shows, where that depends on the library.
 * @param {string} name
 * @param {string[]} values
 * @param {string[]} [refused]
 * @returns {(changes?: Partial<Cell> & { shown?: string }) => Cell}
 */
function settable(name, values, refused) {
  const label = cellNamed(name).label ?? "";
  /** @param {string[]} texts */
  const sentence = (texts) => `Set field "${label}" to ${texts.map((text) => `"${text}"`).join(", ")}`;
  const usual = template(name, { set: [sentence(values)], state: values, refuse: refused && sentence(refused) });
  return ({ shown = values.join(", "), ...changes } = {}) => usual({ read: [field(label, shown)], ...changes });
}

/** For a control that takes a value outside its limits, and at most marks it as invalid. */
export const TAKES_ANYTHING = { refuse: undefined };

export const select = settable("select", ["Shipping"], ["Legal"]);
export const searchable = settable("searchable", ["Porto"], ["Atlantis"]);
export const multiple = settable("multiple", ["Design", "Shipping"], ["Design", "Marketing"]);
export const autocomplete = settable("autocomplete", ["Porto"]);
export const tags = settable("tags", ["bug", "urgent", "backend"]);
export const cascade = settable("cascade", ["Europe", "Portugal", "Porto"], ["Europe", "Portugal", "Atlantis"]);
export const date = settable("date", ["2031-06-17"], ["2032-02-10"]);
export const dateRange = settable("date-range", ["2031-06-17", "2031-07-02"], ["2031-12-20", "2032-02-10"]);
export const time = settable("time", ["14:30"]);
export const number = settable("number", ["10"], ["50"]);
export const slider = settable("slider", ["65"], ["150"]);
export const rating = settable("rating", ["4"], ["7"]);

export const pageSize = template("page-size", {
  set: ['Set field "Rows per page" to "10"'],
  read: [field("Rows per page", "10")],
  state: 10,
  refuse: 'Set field "Rows per page" to "7"',
});

export const toggle = template("switch", { set: ['Tick field "Active"'], read: [ticked("Active")], state: true });

export const checkboxes = template("checkboxes", {
  set: ['Tick checkbox "Post"'],
  read: [ticked("Email"), ticked("Post")],
  state: ["Email", "Post"],
  refuse: 'Tick checkbox "Fax"',
});

export const radios = template("radios", {
  set: ['Tick radio "Pro"'],
  read: [ticked("Pro"), ticked("Free", false)],
  state: "Pro",
  refuse: 'Tick radio "Enterprise"',
});

export const tabs = template("tabs", {
  set: ['Click tab "History"'],
  read: [element({ role: "tab", name: "History", css: "[aria-selected=true]" })],
  state: "History",
  refuse: 'Click tab "Audit"',
});

/** @type {(role?: string) => Cell} */
export const menu = (role = "menuitem") =>
  template("menu", {
    open: ['Click button "Actions"'],
    set: [`Click ${role} "Archive"`],
    read: [element({ text: "Rename", count: 0 })],
    state: "Archive",
    refuse: `Click ${role} "Delete"`,
  })();

/** @type {(role?: string) => Cell} */
export const tree = (role = "treeitem") =>
  template("tree", {
    set: [`Expand ${role} "Documents"`, `Expand ${role} "Reports"`, `Click ${role} "Budget"`],
    read: [element({ role, name: "Budget" }), element({ text: "Welcome", count: 0 })],
    state: "Budget",
    refuse: `Click ${role} "Budget"`,
  })();

export const sort = template("sort", {
  set: ['Click columnheader "Seats"'],
  read: [firstRow("Maple")],
  state: ["seats", "asc"],
});

export const filter = template("filter", { read: [firstRow("Cedar")], state: "Shipping" });

/** @type {(target: string, changes?: Partial<Cell>) => Cell} */
export const paging = (target, changes) =>
  template("paging", {
    set: [`Click ${target}`],
    read: [firstRow("Elm")],
    state: 2,
    refuse: `Click ${target.replace("2", "7").replace(/next/i, "previous")}`,
  })(changes);

/** @type {(target?: string, changes?: Partial<Cell>) => Cell} */
export const upload = (target = 'button "Choose file"', changes) =>
  template("upload", {
    set: [`Upload "contract" to ${target}`],
    read: [element({ text: "contract.txt" })],
    state: "contract.txt",
  })(changes);

/** A button holds no value to read back, so the page's state is all the evidence. */
export const iconButton = template("icon-button", {
  set: ['Click button "Follow project"'],
  state: "Follow project",
  refuse: 'Click button "Share project"',
});

/** The brackets and quotes are ones that a code editor would close by itself. */
export const NOTE = "Ship (by 'Friday') or later";

export const editor = template("editor", {
  set: [`Type "${NOTE}" into field under "Notes"`],
  read: [field("Notes", NOTE)],
  state: NOTE,
});

export const drag = template("drag", {
  set: ['Drag text "Plan" after text "Test"'],
  read: [element({ css: ".card:nth-child(3)", text: "Plan" })],
  state: ["Build", "Test", "Plan", "Ship"],
  refuse: 'Drag text "Plan" after text "Review"',
});

/** @type {(target: string) => Cell} */
export const drop = (target) =>
  template("drop", {
    set: [`Drag text "Plan" onto ${target}`],
    read: [element({ css: "#Done .card", text: "Plan" })],
    state: "Done",
  })();

/** @type {(place: string) => (cell: Cell) => Cell} */
const behindButton = (place) => (cell) => ({
  ...cell,
  name: `${cell.name}-in-${place}`,
  open: ['Click button "Edit project"', ...cell.open],
  // The page's own select refuses a disabled option; this one, a word that only the table behind it has.
  refuse: cell.refuse?.replace("Legal", "Marketing"),
});

export const inDialog = behindButton("dialog");
export const inDrawer = behindButton("drawer");

const BIRCH = ROWS.findIndex(({ name }) => name === "Birch");
export const IN_BIRCH = `#app tbody tr:nth-child(${BIRCH + 1})`;

/** @type {(name: string, value: unknown, parts: Partial<Cell>) => Template} */
const inRow = (name, value, parts) =>
  template(name, { state: [cellNamed(name).value].flat().with(BIRCH, /** @type {{}} */ (value)), ...parts });

export const selectInRow = inRow("select-in-row", "Shipping", {
  set: ['Set field "Team" in row "Birch" to "Shipping"'],
  read: [element({ css: `${IN_BIRCH} *`, text: "Shipping" })],
  refuse: 'Set field "Team" in row "Birch" to "Marketing"',
});

export const switchInRow = inRow("switch-in-row", true, {
  set: ['Tick field under "Active" in row "Birch"'],
  read: [element({ css: `${IN_BIRCH}:has(:checked, [aria-checked=true])` })],
});

/** @type {(role?: string) => Cell} */
export const menuInRow = (role) => {
  const { set, read, refuse } = menu(role);
  return inRow("menu-in-row", "Archive", { open: ['Click button "Actions" in row "Birch"'], set, read, refuse })();
};
