// One press makes one move, though the next question's button may at once lie under the finger or key.

const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };

/** @type {PointerEvent | undefined} */
let latest;
/** @type {PointerEvent | undefined} */
let spent;

/** Call it when a press has done something that a second tap must not add to. */
export function spendPress() {
  spent = latest;
}

/** Browsers count a mouse's clicks in `detail`, but not all of them count taps. */
function isSecondTap() {
  if (!spent || !latest || latest === spent || latest.pointerType !== "touch") return false;
  const distance = Math.hypot(latest.clientX - spent.clientX, latest.clientY - spent.clientY);
  return latest.timeStamp - spent.timeStamp < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels;
}

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  if (event.detail === 0 || !isSecondTap()) return;
  event.preventDefault();
  event.stopPropagation();
}

export function ignoreRepeatedPresses() {
  addEventListener("pointerdown", (event) => (latest = event), true);
  addEventListener("keydown", (event) => {
    latest = undefined;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  }, true);
  addEventListener("mousedown", dropSecondTap, true); // which opens a list
  addEventListener("click", dropSecondTap, true);
}
