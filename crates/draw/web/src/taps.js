// Where a finger really landed. A browser moves a finger's click onto whatever it thinks was meant,
// such as the point that was touched last, so the board goes by the pointer's own events.

/** In CSS pixels: a finger that moves further is scrolling. */
const MOST_SLIP = 16;
/** The two taps of a double tap come within this many milliseconds and CSS pixels. */
const [DOUBLE_TAP_TIME, DOUBLE_TAP_REACH] = [450, 24];
/** In milliseconds: a click that comes later is no part of the tap before it. */
const CLICK_TIME = 700;

/** @typedef {{ x: number, y: number, time: number, isFinger: boolean }} Press */

/** @type {Press | null} */
let lastPress = null;
/** @type {Press | null} A press whose target then vanished. */
let finalPress = null;

/** @type {(one: Press, other: Press) => number} */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(event: PointerEvent) => Press} */
const pressOf = ({ clientX, clientY, timeStamp, pointerType }) => ({
  x: clientX,
  y: clientY,
  time: timeStamp,
  isFinger: pointerType !== "mouse",
});

/** If this press turns out to be a double tap, its second half does nothing. */
export function ignoreSecondTap() {
  finalPress = lastPress;
}

/** @type {{ point: number, press: Press | null } | null} */
let lastTouch = null;
/** @type {Press | null} */
let pressBefore = null;

/**
 * Notes a finger's touch on a point, and says whether it is the second half of a double tap.
 * It goes by the point and not by the distance, as the next point may be very near.
 * @param {number} point
 */
export function isSecondTouch(point) {
  const first = lastTouch;
  lastTouch = { point, press: lastPress };
  if (!first?.press || !lastPress || first.press !== pressBefore) return false;
  return first.point === point && lastPress.time - first.press.time < DOUBLE_TAP_TIME;
}

/** Whether the reader last used a finger, and not a mouse or a key. */
export const wasFinger = () => Boolean(lastPress?.isFinger);

/** @type {(click: Event) => boolean} */
export const isByFinger = (click) =>
  Boolean(lastPress?.isFinger && click.timeStamp - lastPress.time < CLICK_TIME);

/** @param {(x: number, y: number) => boolean} tap Returns true to suppress the click. */
export function listenForTaps(tap) {
  /** @type {Press | null} */
  let down = null;
  let isTaken = false;

  addEventListener("pointerdown", (event) => {
    down = event.isPrimary ? pressOf(event) : null;
    isTaken = Boolean(
      down &&
      finalPress &&
      down.time - finalPress.time < DOUBLE_TAP_TIME &&
      distance(down, finalPress) < DOUBLE_TAP_REACH,
    );
  });
  addEventListener("pointerup", (event) => {
    const start = down;
    down = null;
    if (!start) return;
    [pressBefore, lastPress] = [lastPress, { ...start, time: event.timeStamp }];
    if (!isTaken) finalPress = null;
    if (!isTaken && start.isFinger && distance(start, pressOf(event)) <= MOST_SLIP)
      isTaken = tap(start.x, start.y);
  });
  addEventListener("keydown", () => ([isTaken, lastPress, finalPress] = [false, null, null]), {
    capture: true,
  });

  /** @param {Event} event */
  const swallow = (event) => {
    if (!isTaken || !lastPress || event.timeStamp - lastPress.time > CLICK_TIME) return;
    if (event.cancelable) event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("touchend", swallow, { capture: true, passive: false });
  addEventListener("click", swallow, { capture: true });
}
