// Nine large points around where a finger landed, so that the reader can hit the right one.

/** @import { Size } from "./points.js" */
/** @import { Scene } from "./scene.js" */
import { button, element } from "./dom.js";
import { penOf } from "./figures.js";
import { drawBareBoard, drawScene } from "./picture.js";
import { moveName, placeOf, pointAt } from "./points.js";

/** In CSS pixels. */
const CLOSE_PITCH = 50;
const CLOSE_SIDE = 3 * CLOSE_PITCH;
/** Keeps the close-up clear of the finger, so a second touch in the same place confirms. */
const GAP = 24;

/**
 * Where the close-up goes: wholly on the screen, and off the board if there is room.
 * @type {(x: number, y: number, taken: DOMRect) => [left: number, top: number]}
 */
function placeFor(x, y, taken) {
  const { offsetLeft = 0, offsetTop = 0, width = 0, height = 0 } = visualViewport ?? {};
  const [right, bottom] = [
    offsetLeft + width - CLOSE_SIDE - 4,
    offsetTop + height - CLOSE_SIDE - 4,
  ];
  const left = Math.max(Math.min(x - CLOSE_SIDE / 2, right), offsetLeft + 4);
  /** @type {(top: number) => number} */
  const onScreen = (top) => Math.max(Math.min(top, bottom), offsetTop + 4);
  if (taken.bottom + 4 <= bottom) return [left, taken.bottom + 4];
  if (taken.right + GAP <= right) return [taken.right + GAP, onScreen(y - CLOSE_SIDE / 2)];
  return [left, onScreen(y > offsetTop + height / 2 ? y - CLOSE_SIDE - GAP : y + GAP)];
}

export class CloseUp {
  element = element("div", {
    class: "close-up",
    role: "group",
    "aria-label": "Close-up",
    hidden: "",
  });
  /** @type {number | null} */
  point = null;
  #size;
  #choose;

  /**
   * @param {Size} size
   * @param {(point: number) => void} choose
   */
  constructor(size, choose) {
    this.#size = size;
    this.#choose = choose;
  }

  /**
   * `cell` is where the point is on the screen, and `taken` is what it shouldn't cover.
   * @type {(scene: Scene, point: number, cell: DOMRect, taken: DOMRect) => void}
   */
  open(scene, point, cell, taken) {
    const [size, ratio] = [this.#size, devicePixelRatio];
    const [column, row] = placeOf(size, point);
    const pitch = Math.round(CLOSE_PITCH * ratio);
    const middle = Math.round(1.5 * pitch);
    const frame = {
      size,
      pitch,
      left: middle - column * pitch,
      top: middle - (size.height - 1 - row) * pitch,
    };
    const canvas = element("canvas", { "aria-hidden": "true" });
    const pen = penOf(canvas, 3 * pitch, 3 * pitch);
    drawBareBoard(pen, frame);
    drawScene(pen, frame, scene);

    const choices = [1, 0, -1].flatMap((up) =>
      [-1, 0, 1].map((across) => {
        const near = pointAt(size, column + across, row + up);
        if (near === null) return element("span");
        const choice = button(
          "",
          () => this.#choose(near),
          near === point ? { class: "aimed" } : {},
        );
        choice.append(element("span", {}, moveName(size, near)));
        return choice;
      }),
    );
    const [left, top] = placeFor(cell.x + cell.width / 2, cell.y + cell.height / 2, taken);
    Object.assign(this.element.style, {
      width: `${CLOSE_SIDE}px`,
      height: `${CLOSE_SIDE}px`,
      left: `${left}px`,
      top: `${top}px`,
    });
    this.element.replaceChildren(canvas, ...choices);
    this.element.hidden = false;
    this.point = point;
  }

  /**
   * Takes a tap, if it is on the close-up.
   * @type {(x: number, y: number) => boolean}
   */
  tap(x, y) {
    const box = this.element.getBoundingClientRect();
    const [across, down] = [x - box.left, y - box.top].map((it) => Math.floor(it / CLOSE_PITCH));
    if (this.point === null || [across, down].some((it) => it < 0 || it > 2)) return false;
    const [column, row] = placeOf(this.#size, this.point);
    const near = pointAt(this.#size, column + across - 1, row + 1 - down);
    if (near !== null) this.#choose(near);
    return true;
  }

  close() {
    this.element.hidden = true;
    this.point = null;
  }
}
