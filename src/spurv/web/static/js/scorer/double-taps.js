// The second half of a double tap must not press whatever the first half brought under the finger.

/** @typedef {{control: unknown, box: {left: number, right: number, top: number, bottom: number}, time: number}} Tap */
/** @typedef {{control: unknown, toggles: boolean, x: number, y: number, time: number, count: number, byTouch: boolean}} Press */

const DOUBLE_TAP_MS = 400;

/**
 * The same key may be tapped twice for two tiles, but a switch would only go back.
 * @param {Tap | null} first
 * @param {Press} press
 */
export function isStray(first, { control, toggles, x, y, time, count, byTouch }) {
  if (!first) return false;
  const { left, right, top, bottom } = first.box;
  // Not every browser counts a finger's taps.
  const isSecond = byTouch ? time - first.time < DOUBLE_TAP_MS : count > 1;
  return isSecond && x > left && x < right && y > top && y < bottom && (control !== first.control || toggles);
}

export function ignoreStrayTaps() {
  /** @type {Tap | null} */
  let first = null;
  let byTouch = false;
  let stray = false;
  const controlOf = (/** @type {Event} */ { target }) => (target instanceof Element ? target.closest("button") : null);

  /** @param {MouseEvent} event */
  function press(event) {
    const control = controlOf(event);
    const toggles = Boolean(control?.matches("[aria-pressed], [aria-checked]"));
    stray = isStray(first, { control, toggles, x: event.clientX, y: event.clientY, time: event.timeStamp, count: event.detail, byTouch });
    if (stray) event.preventDefault(); // or a box would take the focus
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (!event.detail) return; // by the keyboard
    const control = controlOf(event);
    if (stray) {
      event.preventDefault();
      event.stopPropagation();
    } else first = control && { control, box: control.getBoundingClientRect(), time: event.timeStamp };
    stray = false;
  }

  addEventListener("pointerdown", (event) => (byTouch = event.pointerType !== "mouse"), true);
  addEventListener("mousedown", press, true);
  addEventListener("click", click, true);
}
