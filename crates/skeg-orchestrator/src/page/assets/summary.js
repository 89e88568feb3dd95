// The top of a task's or a batch's view: its name, state and facts, and the button that cancels it.

import { send } from "./api.js";
import { fill, keepingFocus, make } from "./dom.js";
import { badge, isFinished, trouble } from "./parts.js";
import { date, runTime } from "./time.js";

/** @import { Child } from "./dom.js" */
/** @typedef {[label: string, value: Child]} Fact One with no value is left out. */

/**
 * @param {"task" | "batch"} noun
 * @param {string} path
 */
export function summary(noun, path) {
  const [title, state] = [make("h1"), make("span", { role: "status" })];
  const [message, refusal, facts] = [make("p"), make("div"), make("dl", { class: "facts" })];
  const cancel = make("button", { type: "button", class: "danger" }, `Cancel ${noun}`);
  const heading = make("div", { class: "heading" }, title, state, cancel);
  const element = make("div", { class: "summary", hidden: true }, heading, refusal, message, facts);

  cancel.addEventListener("click", async () => {
    if (!confirm(`Cancel this ${noun}? What it has already applied stays.`)) return;
    fill(refusal);
    await send(`${path}/cancel`, { method: "POST" }).catch((error) => fill(refusal, trouble(error)));
  });

  /**
   * @param {import("./wire.js").Status} status
   * @param {Child[]} name
   * @param {Fact[]} own
   */
  const show = (status, name, own) => {
    element.hidden = false;
    cancel.hidden = isFinished(status) || Boolean(status.cancelled_by);
    message.hidden = !status.message;
    message.className = `notice ${status.state}`;
    fill(message, status.message);
    fill(title, ...name);
    const newState = badge(status);
    if (newState.textContent !== state.textContent) fill(state, newState);
    /** @type {Fact[]} */
    const all = [
      ...own,
      ["Submitted", date(status.created)],
      ["By", status.user],
      [isFinished(status) ? "Took" : "Running for", runTime(status)],
      ["Cancelled by", status.cancelled_by],
      ["ID", make("code", {}, status.id)],
    ];
    keepingFocus(() => fill(facts, ...all.map(fact)));
  };
  return { element, show };
}

/** @param {Fact} fact */
function fact([label, value]) {
  return value && make("div", {}, make("dt", {}, label), make("dd", {}, value));
}
