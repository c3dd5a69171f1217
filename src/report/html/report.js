import { mark } from "../../view/checks.js";
import { byId, fill, h } from "../../view/dom.js";
import { count, duration } from "../../view/words.js";
import { STATUSES, TaskList } from "./list.js";
import { taskView, tokenCost } from "./task.js";

/** @param {Run} results */
function showSummary({ summary, run, tasks }) {
  const present = STATUSES.filter((status) => summary[status] > 0);
  /** @param {Status} status */
  const phrase = (status) =>
    status === "error" ? count(summary.error, "error") : `${summary[status].toLocaleString("en")} ${status}`;
  const verdict = present.map(phrase).join(", ") || "No tasks";
  const metrics = tasks.flatMap((task) => task.attempt_log.map((attempt) => attempt.metrics));
  const facts = [
    duration(summary.duration_ms),
    `decider: ${run.decider}`,
    metrics.some((each) => each.model_requests + each.text_requests > 0) ? tokenCost(metrics) : "no model requests",
    run.shard && `shard ${run.shard.index}/${run.shard.total}`,
    new Date(run.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  ];
  const shares = present.map((status) => {
    const share = h(`span.${status}`);
    share.style.flexGrow = `${summary[status]}`;
    return share;
  });
  document.title = `${verdict} · jev-run`;
  fill(
    byId("summary"),
    h("span.brand", { title: `jev-run ${run.runner}` }, "jev-run"),
    h("h1", mark(run.interrupted && present[0] === "passed" ? "skipped" : (present[0] ?? "skipped")), verdict),
    run.interrupted && h("span.tag.flaky", `interrupted by ${run.interrupted}`),
    h("p.facts", ...facts.map((fact) => fact && h("span", fact))),
    h("div.shares", ...shares),
  );
}

/** How far the page was scrolled when the list last had it to itself. */
let listScroll = 0;

/**
 * Shows what the address names: `#ID`, or `#ID/N` for one attempt. With neither, the last one shown, or the top one.
 * @param {Task[]} tasks
 * @param {TaskList} list
 */
function route(tasks, list) {
  const [id, number] = location.hash.slice(1).split("/");
  const task = id ? tasks.find((each) => each.id === id) : (list.chosen ?? list.first);
  const listWasShown = byId("tasks").checkVisibility();
  if (listWasShown) listScroll = scrollY;
  const pane = byId("task");
  const focusWasInside = pane.contains(document.activeElement);
  const missing = id && h("div.stack", h("p", `This run has no task "${id}".`), h("a", { href: "#" }, "All tasks"));
  byId("panes").classList.toggle("chosen", Boolean(id));
  fill(pane, task ? taskView(task, Number(number)) : missing).scrollTo(0, 0);
  list.select(task);
  // On a narrow screen the task takes the list's place.
  const replacedList = !byId("tasks").checkVisibility();
  if (replacedList) scrollTo(0, 0);
  if (!replacedList && !listWasShown) {
    scrollTo(0, listScroll);
    list.focus();
  } else if (focusWasInside || replacedList) pane.focus({ preventScroll: true });
}

function startReport() {
  /** @type {Run} */
  const results = JSON.parse(byId("results").textContent ?? "");
  const list = new TaskList(results.tasks);
  showSummary(results);
  byId("panes").hidden = false;
  route(results.tasks, list);
  addEventListener("hashchange", () => route(results.tasks, list));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === byId("search")) return;
    event.preventDefault();
    byId("search").focus();
  });
}

startReport();
