// The queue, and the list of batches.

import { ask, withQuery } from "./api.js";
import { keepingFocus, make, mirror, setTitle } from "./dom.js";
import { COLUMNS, card, count, link, STATES, table, taskLink } from "./parts.js";
import { reloadOnEvents } from "./stream.js";

/** @import { Column } from "./parts.js" */
/** @import { Visit } from "./stream.js" */
/** @import { Batch, Page, Task } from "./wire.js" */

/**
 * @template Item
 * @typedef {object} Listing
 * @property {"tasks" | "batches"} collection
 * @property {string} title
 * @property {string[]} filters Besides the state.
 * @property {Column<Item>[]} columns
 * @property {Group[]} overview What is shown unless a state is chosen.
 */

/** @typedef {{title: string, state: string, limit: number, none: string}} Group */
/** @typedef {Record<string, string>} Query */

const PAGE_LENGTH = 50;
/** For one page. The server looks only so far for each, and what has finished may lie behind a long queue. */
const MOST_REQUESTS = 10;
/** @type {Record<string, string>} */
const CHOICES = { "": "Any state", ...STATES, finished: "Finished" };

/** @type {Listing<Task>} */
export const QUEUE = {
  collection: "tasks",
  title: "Queue",
  filters: ["namespace", "release"],
  columns: [
    COLUMNS.state,
    { title: "Task", class: "name", cell: taskName },
    { title: "Namespace", class: "place", cell: (task) => task.namespace },
    COLUMNS.note,
    COLUMNS.user,
    COLUMNS.created,
    COLUMNS.took,
  ],
  overview: [
    { title: "Running", state: "running", limit: PAGE_LENGTH, none: "Nothing is running." },
    { title: "Queued", state: "queued", limit: 10, none: "Nothing is waiting." },
    { title: "Finished", state: "finished", limit: 25, none: "Nothing has finished yet." },
  ],
};

/** @type {Listing<Batch>} */
export const BATCHES = {
  collection: "batches",
  title: "Batches",
  filters: [],
  columns: [
    COLUMNS.state,
    { title: "Batch", class: "name", cell: batchName },
    { title: "Namespaces", class: "place", cell: (batch) => batch.namespaces.join(", ") },
    COLUMNS.note,
    COLUMNS.user,
    COLUMNS.created,
    COLUMNS.took,
  ],
  overview: [{ title: "All batches", state: "", limit: PAGE_LENGTH, none: "No batch has been submitted." }],
};

/**
 * @template Item
 * @param {Listing<Item>} listing
 * @param {Query} query
 * @param {Visit} visit
 */
export function listView(listing, query, visit) {
  setTitle(listing.title);
  const state = query.state ?? "";
  const chosen = { title: CHOICES[state] ?? state, state, limit: PAGE_LENGTH, none: "There are none." };
  const lists = (state || query.after ? [chosen] : listing.overview).map((group) => list(listing, group, query, visit));
  const body = make("div", { class: "stack", hidden: true }, ...lists.map((it) => it.element));
  reloadOnEvents("events", visit, async () => {
    const updates = await Promise.all(lists.map((it) => it.load()));
    keepingFocus(() => {
      for (const update of updates) update();
    });
    body.hidden = false;
  });
  return [make("div", { class: "heading" }, make("h1", {}, listing.title), filters(listing, query)), body];
}

/**
 * One page of a group. `load` fetches it, and returns what shows it.
 * @template Item
 * @param {Listing<Item>} listing
 * @param {Group} group
 * @param {Query} query
 * @param {Visit} visit
 */
function list({ collection, columns, filters }, { title, state, limit, none }, query, { signal }) {
  const wanted = { ...Object.fromEntries(filters.map((name) => [name, query[name]])), state };
  const rows = table(columns);
  const show = mirror(rows.body, rows.row);
  const empty = make("p", { class: "empty" });
  const older = make("a", {}, "Older");
  const newest = query.after && make("a", { href: withQuery(`#/${collection}`, wanted) }, "Newest");
  const pager = make("nav", { class: "pager", "aria-label": `Pages of ${title}` }, newest, older);
  const load = async () => {
    /** @type {Page<Item>} */
    const page = { items: [], next: query.after ?? null };
    for (let requests = 0; requests < MOST_REQUESTS; requests++) {
      const rest = { limit: `${limit - page.items.length}`, after: page.next };
      /** @type {Page<Item>} */
      const more = await ask(withQuery(collection, { ...wanted, ...rest }), { signal });
      page.items.push(...more.items);
      page.next = more.next;
      if (!page.next || page.items.length >= limit) break;
    }
    return () => {
      show(page.items);
      rows.element.hidden = page.items.length === 0;
      empty.hidden = page.items.length > 0;
      empty.textContent = page.next ? "None among the latest. There may be older ones." : none;
      older.href = withQuery(`#/${collection}`, { ...wanted, after: page.next });
      older.hidden = !page.next;
      pager.hidden = !page.next && !newest;
    };
  };
  return { element: card(title, rows.element, empty, pager), load };
}

/**
 * @template Item
 * @param {Listing<Item>} listing
 * @param {Query} query
 */
function filters({ collection, filters }, query) {
  const inputs = filters.map((name) =>
    make("input", { id: name, "aria-label": name, placeholder: `Any ${name}`, value: query[name], type: "search" }),
  );
  for (const input of inputs) input.autocapitalize = "none";
  const options = Object.entries(CHOICES).map(([value, label]) =>
    make("option", { value, selected: value === query.state }, label),
  );
  const fields = [...inputs, make("select", { id: "state", "aria-label": "state" }, ...options)];
  const apply = () => {
    location.hash = withQuery(`#/${collection}`, Object.fromEntries(fields.map((it) => [it.id, it.value.trim()])));
  };
  for (const field of fields) field.addEventListener("change", apply);
  // The button that empties a field does not count as a change.
  for (const input of inputs) input.addEventListener("input", () => input.value || apply());
  return make("div", { class: "filters", role: "search" }, ...fields);
}

/** @param {Task} task */
function taskName(task) {
  const tags = [
    task.batch && "batch",
    task.priority !== 0 && `priority ${task.priority}`,
    task.attempts > 1 && `attempt ${task.attempts}`,
  ];
  return make("span", {}, taskLink(task), ...tags.map((tag) => tag && make("small", { class: "tag" }, tag)));
}

/** @param {Batch} batch */
function batchName(batch) {
  const size = make("small", { class: "tag" }, count(batch.tasks.length, "task"));
  return make("span", {}, link("batches", batch.id, make("code", {}, batch.id)), size);
}
