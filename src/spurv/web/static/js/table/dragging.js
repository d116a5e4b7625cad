// Lets a finger or a mouse carry an element's children to other places among them.

const PIXELS_TO_START = 10;

/**
 * @param {HTMLElement} parent It is its children's offset parent.
 * @param {(child: HTMLElement, place: number) => void} move
 */
export function allowDragging(parent, move) {
  /** @type {{child: HTMLElement, press: PointerEvent} | null} */
  let held = null;
  let dragged = false;

  const drop = () => {
    held?.child.classList.remove("dragged");
    held?.child.style.removeProperty("translate");
    held = null;
  };

  parent.addEventListener("pointerdown", (press) => {
    if (!press.isPrimary || press.button !== 0) return;
    drop();
    const child = press.target instanceof Element && press.target.closest("button");
    [held, dragged] = [child ? { child, press } : null, false];
  });

  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (pointerId !== held?.press.pointerId) return;
    const { child, press } = held;
    if (!child.isConnected) return drop();
    dragged ||= Math.hypot(clientX - press.clientX, clientY - press.clientY) > PIXELS_TO_START;
    if (!dragged) return;

    // Offsets tell a child's place, wherever it is gliding just now.
    const { left, top } = parent.getBoundingClientRect();
    const wayFrom = (/** @type {HTMLElement} */ each) => [clientX - left - each.offsetLeft - each.offsetWidth / 2, clientY - top - each.offsetTop - each.offsetHeight / 2];
    const distances = /** @type {HTMLElement[]} */ ([...parent.children]).map((each) => Math.hypot(...wayFrom(each)));
    child.classList.add("dragged");
    move(child, distances.indexOf(Math.min(...distances)));
    child.style.translate = wayFrom(child).map((pixels) => `${pixels}px`).join(" ");
  });

  addEventListener("pointerup", (event) => event.pointerId === held?.press.pointerId && drop());
  addEventListener("pointercancel", drop);
  // Letting go is no press, even where the drag began. A key's click has no `detail`.
  parent.addEventListener("click", (event) => dragged && event.detail > 0 && event.stopPropagation(), true);
}
