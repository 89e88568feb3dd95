// Server-sent events, read with fetch since EventSource can send no token.

import { isFinal, send } from "./api.js";

/** The server says something every 5 s. */
const LONGEST_SILENCE_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const LEAST_RELOAD_GAP_MS = 250;

/**
 * A view, for as long as it is shown.
 * @typedef {object} Visit
 * @property {AbortSignal} signal
 * @property {(connection: "live" | "lost" | "none") => void} setConnection
 * @property {(error: unknown) => void} fail
 */

/** @typedef {{event: string, data: string, id?: string}} Message */

/**
 * Reads a stream, and takes it up again where it broke off, until the visit ends or `isOver` says that nothing is left.
 * @param {string} path
 * @param {Visit} visit
 * @param {{onMessage: (message: Message) => void, onOpen?: () => void, isOver?: () => boolean}} listener
 */
export async function follow(path, visit, { onMessage, onOpen, isOver }) {
  /** @type {Record<string, string>} */
  const headers = {};
  let delay = FIRST_RETRY_MS;
  while (!visit.signal.aborted) {
    // A browser has six connections to a server for all its tabs, so only those in sight may hold one.
    if (document.hidden) await next(document, "visibilitychange");
    const connection = new AbortController();
    const signal = AbortSignal.any([visit.signal, connection.signal]);
    const hangUp = () => connection.abort();
    document.addEventListener("visibilitychange", hangUp, { signal });
    let watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
    try {
      const response = await send(path, { signal, headers });
      visit.setConnection("live");
      onOpen?.();
      for await (const messages of read(response)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
        delay = FIRST_RETRY_MS;
        for (const message of messages) {
          if (message.id) headers["Last-Event-ID"] = message.id;
          onMessage(message);
        }
      }
      if (isOver?.()) return visit.setConnection("none");
    } catch (error) {
      if (isFinal(error)) return visit.fail(error);
      visit.setConnection("lost");
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    await sleep(delay);
    delay = Math.min(2 * delay, LONGEST_RETRY_MS);
  }
}

/**
 * Calls `load` at first and after any event, one call at a time. So what is shown is always what the server listed, and
 * a flood of events costs no more than a trickle.
 * @param {string} path
 * @param {Visit} visit
 * @param {() => Promise<void>} load
 */
export function reloadOnEvents(path, visit, load) {
  let [isStale, isLoading] = [false, false];
  const reload = async () => {
    isStale = true;
    if (isLoading) return;
    isLoading = true;
    while (isStale && !visit.signal.aborted) {
      isStale = false;
      const start = performance.now();
      try {
        await load();
        visit.setConnection("live");
        await sleep(Math.max(LEAST_RELOAD_GAP_MS, 3 * (performance.now() - start)));
      } catch (error) {
        if (isFinal(error)) return visit.fail(error);
        visit.setConnection("lost");
        isStale = true;
        await sleep(LONGEST_RETRY_MS);
      }
    }
    isLoading = false;
  };
  follow(path, visit, { onOpen: reload, onMessage: reload });
}

/**
 * Yields, for each piece that arrives, the messages that it completes.
 * @param {Response} response
 */
async function* read(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const blocks = (rest + piece.value).split("\n\n");
    rest = blocks.pop() ?? "";
    yield blocks.map(parse).filter((message) => message.data);
  }
}

/** @param {string} block The server writes each field once, on one line. */
function parse(block) {
  /** @type {Message} */
  const message = { event: "", data: "" };
  for (const line of block.split("\n")) {
    const [name] = line.split(":", 1);
    if (name === "event" || name === "data" || name === "id") message[name] = line.slice(name.length + 1).trimStart();
  }
  return message;
}

/**
 * @param {EventTarget} target
 * @param {string} event
 */
function next(target, event) {
  return new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
}

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
