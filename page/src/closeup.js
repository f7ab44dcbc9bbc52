// Nine large points around where a finger landed, so that the one it meant is always within reach.

/** @import { Frame } from "./picture.js" */
/** @import { Size } from "./points.js" */
/** @import { Scene } from "./scene.js" */
import { button, element } from "./dom.js";
import { penOf } from "./figures.js";
import { centreOf, drawBareBoard, drawScene } from "./picture.js";
import { moveName, placeOf, pointAt } from "./points.js";

/** In CSS pixels. */
const CLOSE_PITCH = 50;
/** The finger stays clear of it, so that a second touch in the same place confirms. */
const GAP = 20;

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

  /** @type {(board: Frame, scene: Scene, point: number) => void} */
  open(board, scene, point) {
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
    const [x, y] = centreOf(board, point).map((length) => length / ratio);
    const [side, width] = [3 * CLOSE_PITCH, this.element.parentElement?.clientWidth ?? 0];
    Object.assign(this.element.style, {
      width: `${side}px`,
      height: `${side}px`,
      left: `${Math.max(Math.min(x - side / 2, width - side), 0)}px`,
      top: `${y > side + GAP ? y - side - GAP : y + GAP}px`,
    });
    this.element.replaceChildren(canvas, ...choices);
    this.element.hidden = false;
    this.point = point;
  }

  close() {
    this.element.hidden = true;
    this.point = null;
  }
}
