// Times and durations, which keep up with the clock.

import { make } from "./dom.js";

const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
/** @type {[string, number][]} */
const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/** @type {WeakMap<Element, () => string>} */
const clocks = new WeakMap();

setInterval(() => {
  for (const element of document.querySelectorAll("time")) {
    const text = clocks.get(element)?.();
    if (text && text !== element.textContent) element.textContent = text;
  }
}, 1000);

/** @param {string} time */
export function date(time) {
  return make("time", { datetime: time }, CALENDAR.format(new Date(time)));
}

/** @param {string} time */
export function ago(time) {
  const element = clock(() => {
    const seconds = secondsBetween(time, null);
    return seconds < 60 ? "just now" : `${duration(seconds, 1)} ago`;
  });
  element.dateTime = time;
  element.title = CALENDAR.format(new Date(time));
  return element;
}

/**
 * How long it ran, or has been running.
 * @param {import("./wire.js").Status} status
 */
export function runTime({ started, finished }) {
  if (!started) return null;
  if (!finished) return clock(() => duration(secondsBetween(started, null)));
  const seconds = secondsBetween(started, finished);
  return seconds < 10 ? `${seconds.toFixed(1)} s` : duration(seconds);
}

/**
 * Never negative, though the server's clock may be ahead of ours.
 * @param {string} start
 * @param {string | null} end Now, if there is none.
 */
export function secondsBetween(start, end) {
  return Math.max(0, (end ? Date.parse(end) : Date.now()) - Date.parse(start)) / 1000;
}

/** @param {number} seconds */
export function duration(seconds, mostUnits = 2) {
  const units = UNITS.filter(([, size]) => size <= seconds).slice(0, mostUnits);
  let rest = seconds;
  const parts = units.flatMap(([unit, size]) => {
    const number = Math.floor(rest / size);
    rest %= size;
    return number ? `${number} ${unit}` : [];
  });
  return parts.join(" ") || "0 s";
}

/** @param {() => string} read */
function clock(read) {
  const element = make("time", {}, read());
  clocks.set(element, read);
  return element;
}
