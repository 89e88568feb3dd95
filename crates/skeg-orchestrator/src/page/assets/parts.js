// The small pieces that the views share.

import { Refusal } from "./api.js";
import { make } from "./dom.js";
import { ago, runTime } from "./time.js";

/** @import { Child } from "./dom.js" */
/** @import { State, Status, Task } from "./wire.js" */

/**
 * @template Item
 * @typedef {{title: string, class: string, cell: (item: Item) => Child}} Column
 */

/** @type {Record<State, string>} */
export const STATES = {
  running: "Running",
  queued: "Queued",
  succeeded: "Succeeded",
  failed: "Failed",
  cancelled: "Cancelled",
  skipped: "Skipped",
};

/** @satisfies {Record<string, Column<Status>>} */
export const COLUMNS = {
  state: { title: "State", class: "status", cell: badge },
  note: { title: "Outcome", class: "note", cell: (it) => it.message && clipped(it.message) },
  user: { title: "By", class: "user", cell: (it) => clipped(it.user) },
  created: { title: "Submitted", class: "when", cell: (it) => ago(it.created) },
  took: { title: "Took", class: "took", cell: runTime },
};

/** @param {Status} status */
export function isFinished({ state }) {
  return state !== "queued" && state !== "running";
}

/** @param {Status} status */
export function badge(status) {
  const label = status.cancelled_by && !isFinished(status) ? "Stopping" : STATES[status.state];
  return make("span", { class: `state ${status.state}` }, label);
}

/** @param {Task} task */
export function action(task) {
  if (!task.plan_only) return task.action;
  return task.action === "up" ? "plan" : `plan ${task.action}`;
}

/** @param {Task} task */
export function subject(task) {
  return task.release ?? task.member ?? count(task.objects, "object");
}

/**
 * @param {Task} task
 * @param {string} name
 */
export function taskLink(task, name = subject(task)) {
  return link("tasks", task.id, make("span", { class: "action" }, action(task)), " ", name);
}

/**
 * @param {"tasks" | "batches"} collection
 * @param {string} id
 * @param {Child[]} children
 */
export function link(collection, id, ...children) {
  return make("a", { href: `#/${collection}/${id}` }, ...children);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return make("section", { class: "card", "aria-label": title }, make("h2", {}, title), ...children);
}

/**
 * @template Item
 * @param {Column<Item>[]} columns
 */
export function table(columns) {
  const heads = columns.map((column) => make("th", { class: column.class, scope: "col" }, column.title));
  const body = make("tbody");
  /** @param {Item} item */
  const row = (item) => make("tr", {}, ...columns.map((it) => make("td", { class: it.class }, it.cell(item))));
  return { element: make("table", {}, make("thead", {}, make("tr", {}, ...heads)), body), body, row };
}

/** @param {unknown} error */
export function trouble(error) {
  if (error instanceof Refusal) return warning(error.message, error.help);
  return warning("The server cannot be reached.", "Try again in a moment.");
}

/**
 * @param {string} text
 * @param {string | null} [help]
 */
export function warning(text, help) {
  return make("p", { class: "notice failed", role: "alert" }, make("strong", {}, text), " ", help);
}

/** @param {string} text Which may be too long for its cell. */
function clipped(text) {
  return make("span", { title: text }, text);
}
