// One batch: its members, what each needs, when each ran, and the tasks that take them back.

import { ask } from "./api.js";
import { keepingFocus, make, mirror, setTitle } from "./dom.js";
import { COLUMNS, card, isFinished, link, table, taskLink } from "./parts.js";
import { reloadOnEvents } from "./stream.js";
import { summary } from "./summary.js";
import { secondsBetween } from "./time.js";

/** @import { BatchDetail, Task } from "./wire.js" */
/** @typedef {Task & {name: string, after: {id: string, name: string}[], origin: string}} Member */

const ON_FAILURE = { stop: "Stop", continue: "Continue", "roll-back": "Roll back" };

/** @type {import("./parts.js").Column<Member>[]} */
const MEMBER_COLUMNS = [
  COLUMNS.state,
  { title: "Task", class: "name", cell: (member) => taskLink(member, member.name) },
  { title: "Namespace", class: "place", cell: (member) => member.namespace },
  { title: "Needs", class: "needs", cell: needs },
  COLUMNS.note,
  { title: "When", class: "course", cell: bar },
  COLUMNS.took,
];

/**
 * @param {string} id
 * @param {import("./stream.js").Visit} visit
 */
export function batchView(id, visit) {
  setTitle(`Batch ${id}`);
  const path = `batches/${id}`;
  const top = summary("batch", path);
  const [members, rollBacks] = [membersCard("Members"), membersCard("Roll-back")];
  const body = make("div", { class: "stack" }, members.element, rollBacks.element);

  let stretch = () => {};
  const timer = setInterval(() => stretch(), 1000);
  visit.signal.addEventListener("abort", () => clearInterval(timer));

  reloadOnEvents(`events?batch=${id}`, visit, async () => {
    /** @type {BatchDetail} */
    const batch = await ask(path, { signal: visit.signal });
    const all = describe(batch);
    const done = all.filter(isFinished).length;
    top.show(
      batch,
      ["Batch"],
      [
        ["Finished", `${done} of ${all.length}`],
        ["At once", `${batch.parallel}`],
        ["On a failure", ON_FAILURE[batch.on_failure]],
      ],
    );
    keepingFocus(() => {
      members.show(all.filter((member) => !member.undoes));
      rollBacks.show(all.filter((member) => member.undoes));
    });
    stretch = () => body.style.setProperty("--span", `${secondsBetween(origin(batch), batch.finished) || 1}`);
    stretch();
  });
  return [top.element, body];
}

/** @param {string} title */
function membersCard(title) {
  const rows = table(MEMBER_COLUMNS);
  const element = card(title, rows.element);
  element.hidden = true;
  const update = mirror(rows.body, rows.row);
  /** @param {Member[]} members */
  const show = (members) => {
    element.hidden = members.length === 0;
    update(members);
  };
  return { element, show };
}

/**
 * @param {BatchDetail} batch
 * @returns {Member[]}
 */
function describe(batch) {
  const names = new Map(batch.members.map((task) => [task.id, task.member]));
  /** @param {string} id */
  const named = (id) => ({ id, name: names.get(id) ?? id });
  return batch.members.map((task) => ({
    ...task,
    ...named(task.id),
    after: task.needs.map(named).sort((a, b) => a.name.localeCompare(b.name)),
    origin: origin(batch),
  }));
}

/** @param {BatchDetail} batch */
function origin(batch) {
  return batch.started ?? batch.created;
}

/** @param {Member} member */
function needs({ after }) {
  const list = make("ul");
  for (const { id, name } of after) list.append(make("li", {}, link("tasks", id, name)));
  return after.length > 0 && list;
}

/**
 * It is placed in seconds, and the style sheet divides by `--span`: time passes with no row drawn again.
 * @param {Member} member
 */
function bar({ origin, started, finished, state }) {
  const run = started ? make("i", { class: state }) : null;
  run?.style.setProperty("--from", `${secondsBetween(origin, started)}`);
  run?.style.setProperty("--to", finished ? `${secondsBetween(origin, finished)}` : "var(--span)");
  return make("div", { class: "track", "aria-hidden": "true" }, run);
}
