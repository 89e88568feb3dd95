// Shows the view that the address names, to whoever has signed in.

import { ask, credentials, heldToken, holdToken } from "./api.js";
import { batchView } from "./batch.js";
import { fill, make } from "./dom.js";
import { BATCHES, listView, QUEUE } from "./lists.js";
import { trouble, warning } from "./parts.js";
import { redeem, signInView } from "./sign-in.js";
import { taskView } from "./task.js";

/** @import { Visit } from "./stream.js" */
/** @import { Session } from "./wire.js" */

const CONNECTIONS = { live: "Live", lost: "Reconnecting…", none: "" };

const main = make("main", { tabindex: "-1" });
const connection = make("span", { role: "status" });
const tabs = [QUEUE, BATCHES].map(({ collection, title }) => make("a", { href: `#/${collection}` }, title));

let current = new AbortController();
/** @type {Session | undefined} */
let session;

credentials.addEventListener("expired", () => signOut(warning("Your session has ended.", "Sign in again.")));
addEventListener("hashchange", navigate);
navigate();

async function navigate() {
  const visit = beginVisit();
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  let reason;
  if (code !== null) {
    history.replaceState(null, "", "#/tasks");
    session = undefined;
    reason = await redeem(code);
  }
  if (!heldToken()) return signOut(reason);
  if (!session) {
    try {
      session = await ask("session", { signal: visit.signal });
      fill(document.body, session && banner(session), main);
    } catch (error) {
      if (!visit.signal.aborted) fill(document.body, make("main", {}, trouble(error)));
      return;
    }
  }
  // A filter keeps the focus when it is applied. After any other step, the keyboard starts from the new view.
  const focused = document.activeElement?.id;
  fill(main, ...view(visit));
  ((focused && document.getElementById(focused)) || main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {Visit} visit */
function view(visit) {
  const [, collection = "tasks", id, search] = /^(?:#\/(tasks|batches)(?:\/([a-z0-9]+))?(?:\?(.*))?|#?\/?)$/.exec(
    location.hash,
  ) ?? [null, ""];
  for (const tab of tabs) tab.ariaCurrent = tab.hash === `#/${collection}` ? "page" : null;
  const query = Object.fromEntries(new URLSearchParams(search ?? ""));
  if (collection === "tasks") return id ? taskView(id, visit) : listView(QUEUE, query, visit);
  if (collection === "batches") return id ? batchView(id, visit) : listView(BATCHES, query, visit);
  return [warning("There is no such page.")];
}

/**
 * Ends the one before, whose streams close and whose late answers change nothing.
 * @returns {Visit}
 */
function beginVisit() {
  current.abort();
  const own = new AbortController();
  current = own;
  /** @type {Visit["setConnection"]} */
  const setConnection = (state) => {
    if (own.signal.aborted || connection.classList.contains(state)) return;
    connection.className = `connection ${state}`;
    connection.textContent = CONNECTIONS[state];
  };
  /** @param {unknown} error */
  const fail = (error) => {
    if (own.signal.aborted) return;
    setConnection("none");
    own.abort();
    main.prepend(trouble(error));
  };
  return { signal: own.signal, setConnection, fail };
}

/** @param {Session} session */
function banner({ user, mode }) {
  const leave = make("button", { type: "button" }, "Sign out");
  leave.addEventListener("click", () => signOut());
  return make(
    "header",
    {},
    make("span", { class: "brand" }, make("img", { src: "page/icon.svg", alt: "" }), "skeg"),
    make("nav", { "aria-label": "Views" }, ...tabs),
    connection,
    make("span", { class: "who" }, user, user !== mode && make("small", { class: "tag" }, mode)),
    leave,
  );
}

/** @param {Node} [reason] */
function signOut(reason) {
  current.abort();
  holdToken(null);
  session = undefined;
  fill(main);
  fill(document.body, make("main", {}, signInView(navigate, reason)));
  document.querySelector("input")?.focus();
}
