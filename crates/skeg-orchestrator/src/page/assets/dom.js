// Makes and updates elements. A string only ever becomes a text node or the value of an attribute.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Returns what keeps a child of `parent` for each item. That of an unchanged item stays where it is, so that a click or
 * a selection in it outlasts the update.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => Element} draw
 * @returns {(items: Item[]) => void}
 */
export function mirror(parent, draw) {
  /** @type {Map<string, Element>} */
  let drawn = new Map();
  return (items) => {
    const before = drawn;
    drawn = new Map();
    for (const item of items) {
      const key = JSON.stringify(item);
      drawn.set(key, before.get(key) ?? draw(item));
    }
    for (const [key, element] of before) if (!drawn.has(key)) element.remove();
    let next = parent.firstElementChild;
    for (const element of drawn.values()) {
      if (element === next) next = element.nextElementSibling;
      else parent.insertBefore(element, next);
    }
  };
}

/**
 * If `update` replaces the link that has the focus, the new link to that place gets it.
 * @param {() => void} update
 */
export function keepingFocus(update) {
  const focused = document.activeElement;
  update();
  if (focused instanceof HTMLAnchorElement && !focused.isConnected) {
    [...document.links].find((link) => link.href === focused.href)?.focus({ preventScroll: true });
  }
}

/** @param {string} name */
export function setTitle(name) {
  document.title = `${name} · skeg`;
}
