// Requests. The token stays in this tab and travels only in a header, which no other site can make a browser send.

const TOKEN = "skeg.token";

/** Gets `expired` when the server stops taking the token. */
export const credentials = new EventTarget();

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error?: string, help?: string | null}} body
   */
  constructor(status, body) {
    super(body.error ?? `the server answered with status ${status}`);
    this.status = status;
    this.help = body.help;
  }
}

/**
 * Whether asking again would get the same answer.
 * @param {unknown} error
 */
export function isFinal(error) {
  return error instanceof Refusal && error.status < 500 && error.status !== 408 && error.status !== 429;
}

export function heldToken() {
  return sessionStorage.getItem(TOKEN);
}

/** @param {string | null} token */
export function holdToken(token) {
  if (token) sessionStorage.setItem(TOKEN, token);
  else sessionStorage.removeItem(TOKEN);
}

/** @typedef {{method?: "POST", signal?: AbortSignal, headers?: Record<string, string>, token?: string}} Options */

/**
 * @param {string} path Relative, so that the page also works behind a prefix.
 * @param {Options} options
 */
export async function send(path, { token = heldToken() ?? "", headers, ...options } = {}) {
  // No header can hold anything else.
  if (!/^[!-~]+$/.test(token)) throw new Refusal(401, {});
  const response = await fetch(path, {
    ...options,
    headers: { ...headers, Authorization: `Bearer ${token}` },
    cache: "no-store",
    redirect: "error",
  });
  if (response.ok) return response;
  const refusal = new Refusal(response.status, await response.json().catch(() => ({})));
  if (refusal.status === 401 && token === heldToken()) credentials.dispatchEvent(new Event("expired"));
  throw refusal;
}

/**
 * @template Answer
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<Answer>}
 */
export async function ask(path, options) {
  return (await send(path, options)).json();
}

/**
 * @param {string} path
 * @param {Record<string, string | null | undefined>} parameters Those that are empty are left out.
 */
export function withQuery(path, parameters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, value);
  return query.size ? `${path}?${query}` : path;
}
