// The board: a picture, under a grid that takes clicks and keys and can be read aloud.

/** @import { Frame } from "./picture.js" */
/** @import { Size } from "./points.js" */
/** @import { Scene } from "./scene.js" */
import { CloseUp } from "./closeup.js";
import { element } from "./dom.js";
import { penOf } from "./figures.js";
import { drawBareBoard, drawCoordinates, drawScene } from "./picture.js";
import { moveName, placeOf } from "./points.js";
import { ignoreSecondTap, isByFinger, isSecondTouch, wasFinger } from "./taps.js";

/** @typedef {{ touch: (point: number) => void, aim: (point: number | null) => void }} Listeners */

/** In CSS pixels. A finger can't reliably hit points closer than this. */
const FINGER = 32;
const WIDEST_PITCH = 72;
/** In CSS pixels: how far outside the board a finger still counts as on it. */
const MARGIN = 8;

export class BoardView {
  #wood = element("canvas", { "aria-hidden": "true", class: "wood" });
  #stones = element("canvas", { "aria-hidden": "true" });
  #grid = element("div", { role: "grid", "aria-label": "Board", "aria-describedby": "keys" });
  #slab = element("div", { class: "slab" }, this.#wood, this.#stones, this.#grid);
  /** @type {Scene} */
  #scene = { spots: [], chains: [] };
  #holder;
  #size;
  #cells;
  #cursor;
  #closeUp;
  #listeners;
  /** @type {Frame} */
  #frame;

  /**
   * @param {HTMLElement} holder
   * @param {Size} size
   * @param {Listeners} listeners
   */
  constructor(holder, size, listeners) {
    this.#holder = holder;
    this.#size = size;
    this.#listeners = listeners;
    this.#cells = Array.from({ length: size.area }, () => element("div", { role: "gridcell" }));
    for (let row = size.height - 1; row >= 0; row--) {
      const cells = this.#cells.filter((_, point) => point % size.height === row);
      this.#grid.append(element("div", { role: "row" }, ...cells));
    }
    this.#cursor = (size.width >> 1) * size.height + (size.height >> 1);
    this.#cells[this.#cursor].tabIndex = 0;
    this.#closeUp = new CloseUp(size, (point) => {
      ignoreSecondTap();
      this.#touch(point);
    });
    this.#grid.addEventListener("click", (event) => {
      // A mouse clicks a cell, and so does a screen reader.
      const point = this.#cells.findIndex((it) => it === event.target);
      if (point >= 0 && !isByFinger(event) && event.detail !== 2) this.#touch(point);
    });
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    holder.replaceChildren(this.#slab, this.#closeUp.element);
    this.#frame = { size, pitch: 0, left: 0, top: 0 };
  }

  /**
   * Makes the board as large as fits, in CSS pixels.
   * @type {(width: number, height: number) => void}
   */
  fit(width, height) {
    const [size, ratio] = [this.#size, devicePixelRatio];
    const border = Math.min(width, height) < 500 ? 15 : 32;
    const room = Math.min((width - 2 * border) / size.width, (height - 2 * border) / size.height);
    const pitch = Math.max(Math.floor(Math.min(room, WIDEST_PITCH) * ratio), 4);
    const band = Math.floor(border * ratio);
    const left = band + (pitch >> 1);
    if (pitch === this.#frame.pitch && left === this.#frame.left) return;

    this.#frame = { size, pitch, left, top: left };
    const [across, down] = [size.width * pitch + 2 * band, size.height * pitch + 2 * band];
    Object.assign(this.#slab.style, { width: `${across / ratio}px`, height: `${down / ratio}px` });
    this.#grid.style.inset = `${band / ratio}px`;
    const pen = penOf(this.#wood, across, down);
    drawBareBoard(pen, this.#frame);
    drawCoordinates(pen, this.#frame);
    this.stopAiming();
    this.show(this.#scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene.spots;
    this.#scene = scene;
    drawScene(penOf(this.#stones, this.#wood.width, this.#wood.height), this.#frame, scene);
    scene.spots.forEach((spot, point) => {
      const words = spot.words.join(", ");
      if (words === before[point]?.words.join(", ")) return;
      this.#cells[point].ariaLabel = `${moveName(this.#size, point)}, ${words}`;
    });
  }

  focus() {
    this.#moveCursor(this.#cursor);
    this.#cells[this.#cursor].scrollIntoView({ block: "nearest" });
  }

  get isAiming() {
    return this.#closeUp.point !== null;
  }

  /** Brings an open close-up up to date with the board. */
  aimAgain() {
    if (this.#closeUp.point !== null) this.#aim(this.#closeUp.point);
  }

  stopAiming() {
    if (this.#closeUp.point === null) return;
    this.#cells[this.#closeUp.point].classList.remove("aimed");
    this.#closeUp.close();
    this.#listeners.aim(null);
  }

  /** @param {number} point */
  #moveCursor(point) {
    const left = this.#cells[this.#cursor];
    this.#cells[(this.#cursor = point)].tabIndex = 0;
    this.#slab.classList.toggle("fingered", wasFinger());
    this.#cells[point].focus({ preventScroll: true });
    if (left !== this.#cells[point]) left.removeAttribute("tabindex");
  }

  /** @param {number} point */
  #touch(point) {
    this.#moveCursor(point);
    this.#listeners.touch(point);
  }

  /** @type {(column: number, row: number) => number} */
  #nearest(column, row) {
    const { width, height } = this.#size;
    return (
      Math.min(Math.max(column, 0), width - 1) * height + Math.min(Math.max(row, 0), height - 1)
    );
  }

  /**
   * Takes a finger's tap, if it is on the board, its coordinates or the close-up.
   * @type {(x: number, y: number) => boolean}
   */
  tap(x, y) {
    if (this.#closeUp.tap(x, y)) return true;
    const [slab, grid] = [this.#slab, this.#grid].map((it) => it.getBoundingClientRect());
    const outside = Math.max(slab.left - x, x - slab.right, slab.top - y, y - slab.bottom);
    const pitch = grid.width / this.#size.width;
    const point = this.#nearest(
      Math.floor((x - grid.left) / pitch),
      Math.floor((grid.bottom - y) / pitch),
    );
    const isSure = pitch * (visualViewport?.scale ?? 1) >= FINGER || point === this.#closeUp.point;
    this.stopAiming();
    if (outside > MARGIN) return false;
    if (!isSure) this.#aim(point);
    else if (!isSecondTouch(point)) this.#touch(point);
    return true;
  }

  /** @param {number} point */
  #aim(point) {
    const cell = this.#cells[point];
    this.#moveCursor(point);
    cell.classList.add("aimed");
    this.#listeners.aim(point);
    // The close-up must not cover an answer under the board.
    const isBeside = getComputedStyle(this.#holder).position === "fixed";
    const taken = isBeside ? this.#slab : (this.#holder.parentElement ?? this.#slab);
    this.#closeUp.open(
      this.#scene,
      point,
      cell.getBoundingClientRect(),
      taken.getBoundingClientRect(),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [column, row] = placeOf(this.#size, this.#cursor);
    const far = event.shiftKey ? 3 : 1;
    const to = {
      ArrowLeft: [column - far, row],
      ArrowRight: [column + far, row],
      ArrowUp: [column, row + far],
      ArrowDown: [column, row - far],
      Home: [0, row],
      End: [Infinity, row],
    }[event.key];
    if (to) {
      this.stopAiming();
      this.#moveCursor(this.#nearest(to[0], to[1]));
      this.focus();
    } else if (event.key !== "Enter" && event.key !== " ") return;
    // A key that is held down must not confirm its own move.
    else if (!event.repeat) this.#touch(this.#cursor);
    event.preventDefault();
  }
}
