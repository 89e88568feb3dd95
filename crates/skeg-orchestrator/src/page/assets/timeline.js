// A rehearsal's report, in a frame that can run nothing and load nothing.

import { make } from "./dom.js";

/**
 * The report has inline styles, which `srcdoc` would hold to this page's policy. So it goes into a page with a policy of
 * its own. That page keeps our origin, for us to fill and measure it, and so must never be allowed scripts.
 * @param {string} html
 */
export function timeline(html) {
  const frame = make("iframe", { title: "Timeline", sandbox: "allow-same-origin", src: "page/frame.html" });
  frame.addEventListener("load", () => {
    const root = frame.contentDocument?.documentElement;
    if (!root) return;
    const fittings = root.querySelectorAll("style");
    root.innerHTML = html;
    root.ownerDocument.head.append(...fittings);
    const fit = () => {
      frame.style.height = `${Math.ceil(root.getBoundingClientRect().height)}px`;
    };
    new ResizeObserver(fit).observe(root);
  });
  return frame;
}
