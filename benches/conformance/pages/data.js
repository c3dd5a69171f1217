// @ts-check
// What every library's page shows, so that a control has the same label, options and first value in all of them.

export const TEAMS = ["Billing", "Design", "Legal", "Shipping abroad", "Shipping", "Support"];
export const PLANS = ["Free", "Pro", "Enterprise"];
export const CHANNELS = ["Email", "Post", "Fax"];
export const TABS = ["Overview", "History", "Audit"];
export const ACTIONS = ["Rename", "Archive", "Delete"];
export const TOOLTIPS = ["Clone project", "Follow project"];
export const LABELS = ["bug", "design", "question"];
export const CARDS = ["Plan", "Build", "Test", "Ship"];

/** Long enough that Porto is out of sight, or not drawn at all, until the list is searched or scrolled. */
export const CITIES =
  `Amsterdam,Athens,Berlin,Bern,Bogotá,Boston,Cairo,Chicago,Delhi,Dublin,Geneva,Hanoi,Helsinki,Istanbul,Jakarta,\
Kyoto,Lagos,Lima,Lisbon,London,Madrid,Manila,Milan,Nairobi,Oslo,Paris,Portland,Porto Alegre,Porto,Prague,Quito,Riga,Rome,Seoul,\
Sydney,Tokyo,Vienna,Warsaw`.split(",");

/** @param {string} option */
export const isDisabled = (option) => ["Legal", "Enterprise", "Fax", "Audit", "Delete"].includes(option);

/** @param {string[]} labels */
export const options = (labels) => labels.map((label) => ({ label, value: label, disabled: isDisabled(label) }));

/** @param {string} text */
export const citiesWith = (text) => CITIES.filter((city) => city.toLowerCase().includes(text.toLowerCase()));

/** @typedef {{ label: string, value: string, key: string, children?: TreeNode[] }} TreeNode */
/** @type {(label: string, ...children: TreeNode[]) => TreeNode} */
const node = (label, ...children) => ({ label, value: label, key: label, ...(children.length ? { children } : {}) });

export const REGIONS = [
  node("America", node("Brazil", node("Porto Alegre"), node("Recife"))),
  node("Europe", node("France", node("Paris")), node("Portugal", node("Lisbon"), node("Porto"))),
];
export const FOLDERS = [
  node("Documents", node("Letters", node("Welcome")), node("Reports", node("Budget draft"), node("Budget"))),
  node("Pictures", node("Logo")),
];

export const PROJECTS = "Alder,Birch Grove,Birch,Cedar,Dogwood,Elm,Fir,Hazel,Juniper,Larch,Maple,Oak"
  .split(",")
  .map((name, index) => ({
    id: index,
    name,
    team: ["Support", "Design", "Billing", "Shipping"][index % 4],
    seats: name === "Maple" ? 1 : 30 + index,
  }));
export const ROWS = PROJECTS.slice(0, 4);
export const PAGE_SIZE = 5;

/** @param {number} page Counted from 1. */
export const projectsOn = (page) => PROJECTS.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);

export const FIRST_DAY = "2031-01-01";
export const LAST_DAY = "2031-12-31";

/** @type {Record<string, { label?: string, value?: unknown }>} */
const CONTROLS = {
  select: { label: "Team", value: "Billing" },
  searchable: { label: "City" },
  multiple: { label: "Teams", value: ["Billing"] },
  autocomplete: { label: "Destination", value: "" },
  cascade: { label: "Region" },
  date: { label: "Due date", value: "2031-03-04" },
  "date-range": { label: "Stay", value: ["2031-03-04", "2031-03-08"] },
  time: { label: "Start time", value: "09:00" },
  number: { label: "Guests", value: 2 },
  slider: { label: "Volume", value: 20 },
  switch: { label: "Active", value: false },
  checkboxes: { label: "Notify by", value: ["Email"] },
  radios: { label: "Plan", value: "Free" },
  tabs: { value: "Overview" },
  menu: { label: "More" },
  paging: { value: 1 },
  "page-size": { value: PAGE_SIZE },
  upload: { label: "Attachment" },
  rating: { label: "Quality", value: 2 },
  tags: { label: "Labels", value: ["bug"] },
  editor: { label: "Notes", value: "First draft" },
  drag: { value: CARDS },
};

/**
 * A cell is named CONTROL or CONTROL-in-PLACE. In a row its value is a list, with an entry for each row.
 * @param {string} name
 */
export function cellNamed(name) {
  const [control, place] = name.split("-in-");
  const { label, value = null } = CONTROLS[control] ?? {};
  const isSelect = control === "select";
  if (place === "row") return { control, place, label, value: ROWS.map(({ team }) => (isSelect ? team : value)) };
  // An empty select shows its placeholder, which lies over its input in some libraries.
  return { control, place, label, value: isSelect && place ? null : value };
}

/**
 * The brackets make a `text` check exact, and keep the state from reading as an option or a label.
 * @param {unknown} value
 */
export const stateText = (value) => `stored[${[value].flat().join("|")}]`;
