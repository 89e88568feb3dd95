// The two ways in: a link with a code, and a form for a token.

import { ask, holdToken, Refusal } from "./api.js";
import { fill, make, setTitle } from "./dom.js";
import { trouble, warning } from "./parts.js";

/**
 * Exchanges the code of a sign-in link for a token.
 * @param {string} code
 * @returns {Promise<Node | undefined>} What went wrong.
 */
export async function redeem(code) {
  try {
    /** @type {{token: string}} */
    const { token } = await ask("sessions", { method: "POST", token: code });
    holdToken(token);
  } catch (error) {
    return explain(error, "This link is no longer good.", "A link signs in once, within 10 minutes.");
  }
}

/**
 * @param {() => void} onSignIn
 * @param {Node} [reason] Why the form is shown.
 */
export function signInView(onSignIn, reason) {
  setTitle("Sign in");
  const notice = make("div", {}, reason);
  const input = make("input", { id: "token", type: "password", autocomplete: "off", required: true });
  const form = make(
    "form",
    { class: "card sign-in" },
    make("h1", {}, make("img", { src: "page/icon.svg", alt: "" }), "Sign in to skeg"),
    notice,
    make("label", { for: "token" }, "Token"),
    input,
    make("button", { class: "primary" }, "Sign in"),
    make(
      "dl",
      {},
      make("dt", {}, "A team's server"),
      make("dd", {}, "takes your Kubernetes token, such as one from ", code("kubectl create token ACCOUNT"), "."),
      make("dt", {}, "A solo server"),
      make("dd", {}, "keeps its own in ", code("~/.skeg/orchestrator/token"), ", or in a Secret if it runs in a pod."),
    ),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const token = input.value.trim();
    try {
      await ask("session", { token });
      holdToken(token);
      onSignIn();
    } catch (error) {
      fill(notice, explain(error, "The server does not take this token.", "It may have expired, or be incomplete."));
      input.select();
    }
  });
  return form;
}

/**
 * @param {unknown} error
 * @param {string} text For a credential that was refused.
 * @param {string} help
 */
function explain(error, text, help) {
  return error instanceof Refusal && error.status === 401 ? warning(text, help) : trouble(error);
}

/** @param {string} text */
function code(text) {
  return make("code", {}, text);
}
