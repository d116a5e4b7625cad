// Keeps nodes between views, and moves them by transform.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE = { duration: 260, easing: "cubic-bezier(.2, .8, .3, 1)" };

export function prefersStill() {
  return stillness.matches;
}

/**
 * Glides a node from a place on the screen to where it now is.
 * @param {Element} node
 * @param {DOMRect | undefined} from
 */
export function glide(node, from) {
  if (!from || prefersStill()) return;
  const to = node.getBoundingClientRect();
  const x = from.left + from.width / 2 - to.left - to.width / 2;
  const y = from.top + from.height / 2 - to.top - to.height / 2;
  if (Math.abs(x) + Math.abs(y) > 1) node.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, GLIDE);
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Gives a parent one child for each key, reusing those it has. Keys may repeat.
 * @template {Element} E
 * @param {Element} parent
 * @param {string[]} wanted
 * @param {(key: string) => E} create
 * @returns {{nodes: E[], added: E[]}}
 */
export function arrange(parent, wanted, create) {
  const spare = /** @type {E[]} */ ([...parent.children]);
  /** @type {E[]} */
  const added = [];
  const nodes = wanted.map((key) => {
    const at = spare.findIndex((node) => keys.get(node) === key);
    if (at >= 0) return spare.splice(at, 1)[0];
    const node = create(key);
    keys.set(node, key);
    added.push(node);
    return node;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => parent.children[at] === node || parent.insertBefore(node, parent.children[at] ?? null));
  return { nodes, added };
}
