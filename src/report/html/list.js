import { mark } from "../../view/checks.js";
import { arrowKeys, button, byId, fill, h, markCurrent } from "../../view/dom.js";
import { count, duration } from "../../view/words.js";
import { causeLine } from "./cause.js";

/** @type {Status[]} The worst first. */
export const STATUSES = ["failed", "error", "flaky", "passed", "skipped"];

/**
 * What a task's attempts cost, those that failed too.
 * @param {Task} task
 */
function tokens(task) {
  return task.attempt_log.reduce((sum, { metrics }) => sum + metrics.input_tokens + metrics.output_tokens, 0);
}

/** @type {Record<string, (task: Task) => number>} */
const ORDERS = {
  status: (task) => STATUSES.indexOf(task.status) - (task.warnings.length ? 0.5 : 0) * Number(task.status === "passed"),
  duration: (task) => -task.duration_ms,
  tokens: (task) => -tokens(task),
};

/** @param {Task} task */
function taskRow(task) {
  const cause = causeLine(task);
  const healed = task.warnings.includes("healed");
  const link = h(
    `a.${task.status}`,
    { href: `#${task.id}` },
    mark(task.status),
    h("span.name", task.name, healed && " ", healed && h("span.tag.flaky", "healed")),
    h("span.took", task.attempt_log.length > 0 && duration(task.duration_ms)),
    cause && h("span.why", cause),
    tokens(task) > 0 && h("span.why", count(tokens(task), "token")),
  );
  const kinds = healed ? ["all", task.status, "healed"] : ["all", task.status];
  const words = [task.name, task.file, ...task.tags, cause].join("\n").toLowerCase();
  return { task, link, item: h("li", link), kinds, words };
}

/** The suite's tasks, with their search, filter and order. */
export class TaskList {
  #rows;
  #kind = "all";
  /** @type {HTMLElement | undefined} */
  #current;
  #search = /** @type {HTMLInputElement} */ (byId("search"));
  #order = /** @type {HTMLSelectElement} */ (byId("order"));

  /** @param {Task[]} tasks */
  constructor(tasks) {
    this.#rows = tasks.map(taskRow);
    this.#offerFilters();
    this.#search.addEventListener("input", () => this.#filter());
    this.#order.addEventListener("change", () => this.#sort());
    arrowKeys(byId("tasks"));
    this.#sort();
    this.#filter();
  }

  /** The task at the top when the report opens. */
  get first() {
    return this.#sorted("status")[0]?.task;
  }

  get chosen() {
    return this.#rows.find((row) => row.link === this.#current)?.task;
  }

  focus() {
    this.#current?.scrollIntoView({ block: "nearest" });
    this.#current?.focus({ preventScroll: true });
  }

  /** @param {Task | undefined} task */
  select(task) {
    this.#current = this.#rows.find((row) => row.task === task)?.link;
    this.#markCurrent();
    this.#current?.scrollIntoView({ block: "nearest" });
  }

  #offerFilters() {
    const chips = ["all", ...STATUSES, "healed"].flatMap((kind) => {
      const number = this.#rows.filter((row) => row.kinds.includes(kind)).length;
      const choose = () => {
        this.#kind = kind;
        for (const other of chips) other.ariaPressed = `${other === chip}`;
        this.#filter();
      };
      const chip = button(
        `button.chip.${kind}`,
        choose,
        `${kind[0]?.toUpperCase()}${kind.slice(1)} `,
        h("b", `${number}`),
      );
      chip.ariaPressed = `${kind === this.#kind}`;
      return number > 0 ? [chip] : [];
    });
    fill(byId("filters"), ...chips);
  }

  /** @param {string} order */
  #sorted(order) {
    const rank = ORDERS[order] ?? (() => 0);
    return this.#rows.toSorted((a, b) => rank(a.task) - rank(b.task));
  }

  #sort() {
    const items = document.createDocumentFragment();
    for (const row of this.#sorted(this.#order.value)) items.append(row.item);
    fill(byId("tasks"), items);
  }

  #filter() {
    const wanted = this.#search.value.toLowerCase().split(/\s+/);
    for (const { item, kinds, words } of this.#rows) {
      item.hidden = !kinds.includes(this.#kind) || !wanted.every((word) => words.includes(word));
    }
    const shown = this.#rows.filter((row) => !row.item.hidden).length;
    byId("shown").textContent = `Showing ${shown.toLocaleString("en")} of ${count(this.#rows.length, "task")}`;
    this.#markCurrent();
  }

  #markCurrent() {
    markCurrent([...byId("tasks").querySelectorAll("a")], this.#current);
  }
}
