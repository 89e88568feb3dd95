// Text as skeg prints it, coloured much as in a terminal.

import { make } from "./dom.js";

/** Lines are kept in blocks, and the browser lays out only the blocks in sight. */
const BLOCK_LINES = 200;
/** The word that leads a line ends in this column. */
const MARGIN = 10;

/** Any other word is `busy`. */
const TONES = new Map(
  Object.entries({
    good: "create created updated replaced restored ready deleted finished completes",
    doubt: "update adopt keep keeping note rolling unfinished may-stall unknown",
    bad: "blocked replace prune delete failed stalls stopped",
    quiet: "skipped",
  }).flatMap(([tone, words]) => words.split(" ").map((word) => [word, tone])),
);

export function lines() {
  const element = make("div", { class: "lines" });
  let block = element.appendChild(make("div"));
  let room = BLOCK_LINES;
  /** @param {string} text Whole lines. */
  const write = (text) => {
    for (const piece of text.replace(/\n$/, "").split("\n")) {
      if (room === 0) {
        block.className = "full";
        block = element.appendChild(make("div"));
        room = BLOCK_LINES;
      }
      block.append(line(piece));
      room -= 1;
    }
  };
  return { element, write };
}

/** @param {string} text */
function line(text) {
  const [, heading, severity] = /^((error|warning)(?:\[\S+\])?:)/.exec(text) ?? [];
  if (heading) {
    const tone = severity === "error" ? "bad" : "doubt";
    return make("div", {}, make("b", { class: tone }, heading), text.slice(heading.length));
  }
  const [margin, rest] = [text.slice(0, MARGIN), text.slice(MARGIN)];
  if (!/^ *[a-z-]*$/i.test(margin) || !rest.startsWith(" ")) return make("div", {}, text || " ");
  const word = margin.trim().toLowerCase();
  if (word) return make("div", { class: "hanging" }, make("b", { class: TONES.get(word) ?? "busy" }, margin), rest);
  const tone = rest.startsWith(" + ") ? "good" : rest.startsWith(" - ") ? "bad" : "";
  return make("div", { class: `hanging ${tone}` }, text);
}
