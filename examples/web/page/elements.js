// Finds the page's elements, with their types.

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {string} selector
 * @returns {Kind[]}
 */
export function all(kind, selector) {
  return /** @type {Kind[]} */ ([...document.querySelectorAll(selector)].filter(found => found instanceof kind));
}

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {string} selector
 * @returns {Kind}
 */
export function one(kind, selector) {
  return all(kind, selector)[0];
}

/** @param {string} text shown over the picture; '' = nothing */
export function notify(text) {
  one(HTMLElement, '#notice').textContent = text;
}
