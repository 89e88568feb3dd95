// One task: its facts, and the log of each attempt.

import { withQuery } from "./api.js";
import { make, setTitle } from "./dom.js";
import { lines } from "./lines.js";
import { action, card, count, isFinished, link, subject } from "./parts.js";
import { follow } from "./stream.js";
import { summary } from "./summary.js";
import { date, duration } from "./time.js";
import { timeline } from "./timeline.js";

/** @import { Entry, Task } from "./wire.js" */

/**
 * @param {string} id
 * @param {import("./stream.js").Visit} visit
 */
export function taskView(id, visit) {
  const path = `tasks/${id}`;
  const top = summary("task", path);
  const empty = make("p", { class: "card empty", hidden: true });
  let attempt = newAttempt();
  const log = make("div", { class: "stack" }, attempt.element);
  let [setbacks, isOver] = [0, false];

  /** @param {Task} task */
  const showTask = (task) => {
    setTitle(`${action(task)} ${subject(task)}`);
    top.show(task, [make("span", { class: "action" }, action(task)), " ", subject(task)], facts(task));
    empty.textContent = isFinished(task) ? "It has no log." : "Its plan and progress will show here.";
    empty.hidden = attempt.hasEntries;
  };

  /** @param {Entry} entry */
  const showEntry = (entry) => {
    if (entry.kind === "retry") {
      setbacks += 1;
      const label = make("summary", {}, make("strong", {}, `Earlier attempt ${setbacks}`), " ", entry.text.trim());
      const earlier = make("details", {}, label);
      const past = attempt.element;
      attempt = newAttempt();
      past.replaceWith(attempt.element, earlier);
      earlier.append(past);
    } else {
      attempt.add(entry.kind, entry);
    }
    empty.hidden = attempt.hasEntries;
  };

  follow(`${path}/events`, visit, {
    onMessage({ event, data }) {
      const value = JSON.parse(data);
      if (event === "task") showTask(value);
      if (event === "entry") showEntry(value);
      isOver = event === "task" && isFinished(value);
    },
    isOver: () => isOver,
  });
  return [top.element, empty, log];
}

/** Each kind of entry has a card, which shows once it has something. */
function newAttempt() {
  const cards = {
    finding: textCard("Findings"),
    plan: textCard("Plan"),
    progress: textCard("Progress", "tail"),
    rehearsal: textCard("Rehearsal"),
  };
  const pair = make("div", { class: "pair" }, cards.plan.element, cards.progress.element);
  return {
    element: make("div", { class: "stack" }, cards.finding.element, pair, cards.rehearsal.element),
    hasEntries: false,
    /**
     * @param {Exclude<Entry["kind"], "retry">} kind
     * @param {Entry} entry
     */
    add(kind, { text, html }) {
      if (!(kind in cards) || !(text || html)) return;
      this.hasEntries = true;
      cards[kind].element.hidden = false;
      if (html) cards[kind].element.append(timeline(html));
      else cards[kind].write(text);
    },
  };
}

/**
 * @param {string} title
 * @param {"head" | "tail"} start Where it is scrolled to, until the reader scrolls.
 */
function textCard(title, start = "head") {
  const text = lines();
  const pane = make("div", { class: `pane ${start}`, tabindex: "0", hidden: true }, text.element);
  const element = card(title, pane);
  element.hidden = true;
  /** @param {string} more */
  const write = (more) => {
    pane.hidden = false;
    text.write(more);
  };
  return { element, write };
}

/**
 * @param {Task} task
 * @returns {import("./summary.js").Fact[]}
 */
function facts(task) {
  const { namespace, release, batch, undoes, retry_at } = task;
  return [
    ["Namespace", make("a", { href: withQuery("#/tasks", { namespace }) }, namespace)],
    ["Release", release && make("a", { href: withQuery("#/tasks", { namespace, release }) }, release)],
    ["In a batch as", batch && link("batches", batch, task.member ?? batch)],
    ["Needs", task.needs.length > 0 && count(task.needs.length, "task")],
    ["Takes back", undoes && link("tasks", undoes, make("code", {}, undoes))],
    ["Objects", task.objects > 0 && task.objects.toLocaleString("en")],
    ["Priority", task.priority !== 0 && `${task.priority}`],
    ["Timeout", duration(task.timeout_seconds)],
    ["Attempts", task.attempts > 1 && `${task.attempts}`],
    ["Next attempt", task.state === "queued" && retry_at && date(retry_at)],
  ];
}
