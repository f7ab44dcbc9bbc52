// The board in the document: a picture, under a grid that takes clicks and keys and can be read aloud.

/** @import { Frame } from "./picture.js" */
/** @import { Size } from "./points.js" */
/** @import { Scene } from "./scene.js" */
import { CloseUp } from "./closeup.js";
import { element } from "./dom.js";
import { penOf } from "./figures.js";
import { drawBareBoard, drawCoordinates, drawScene } from "./picture.js";
import { moveName, placeOf } from "./points.js";

/** @typedef {{ touch: (point: number) => void, aim: (point: number) => void }} Listeners */

/** In CSS pixels. Points that are closer than this can't be hit for sure with a finger. */
const FINGER = 32;
const WIDEST_PITCH = 72;
/** What the heading and the buttons under the board take of the window's height. */
const SPARE_HEIGHT = 170;

/** A board is not made smaller than this for their sake. */
const SMALL_BOARD = 420;

export class BoardView {
  #wood = element("canvas", { "aria-hidden": "true", class: "wood" });
  #stones = element("canvas", { "aria-hidden": "true" });
  #grid = element("div", { role: "grid", "aria-label": "Board", "aria-describedby": "keys" });
  #slab = element("div", { class: "slab" }, this.#wood, this.#stones, this.#grid);
  /** @type {Scene} */
  #scene = { spots: [], chains: [] };
  #byFinger = false;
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
    this.#closeUp = new CloseUp(size, (point) => this.#touch(point));
    this.#slab.append(this.#closeUp.element);
    this.#slab.addEventListener(
      "pointerdown",
      (event) => (this.#byFinger = event.pointerType !== "mouse"),
    );
    this.#slab.addEventListener("click", (event) => this.#click(event));
    this.#grid.addEventListener("keydown", (event) => this.#key(event));
    holder.replaceChildren(this.#slab);
    this.#frame = { size, pitch: 0, left: 0, top: 0 };
    this.fit();
  }

  /** Makes the board as large as the window allows. */
  fit() {
    const [size, ratio] = [this.#size, devicePixelRatio];
    const width = this.#holder.clientWidth;
    const sight = document.documentElement.clientHeight;
    const height = Math.max(sight - SPARE_HEIGHT, Math.min(width, SMALL_BOARD, sight - 12));
    const border = width < 500 ? 15 : 32;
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
    this.show(this.#scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene.spots;
    this.#scene = scene;
    this.stopAiming();
    drawScene(penOf(this.#stones, this.#wood.width, this.#wood.height), this.#frame, scene);
    scene.spots.forEach((spot, point) => {
      const words = spot.words.join(", ");
      if (words === before[point]?.words.join(", ")) return;
      this.#cells[point].ariaLabel = `${moveName(this.#size, point)}, ${words}`;
    });
  }

  focus() {
    this.#moveCursor(this.#cursor);
  }

  stopAiming() {
    this.#cells[this.#closeUp.point ?? 0].classList.remove("aimed");
    this.#closeUp.close();
  }

  /** @param {number} point */
  #moveCursor(point) {
    const left = this.#cells[this.#cursor];
    this.#cells[(this.#cursor = point)].tabIndex = 0;
    this.#cells[point].focus({ preventScroll: this.#byFinger });
    if (left !== this.#cells[point]) left.removeAttribute("tabindex");
  }

  /** @param {number} point */
  #touch(point) {
    this.#moveCursor(point);
    this.#byFinger = false;
    this.#listeners.touch(point);
  }

  /** @type {(column: number, row: number) => number} */
  #nearest(column, row) {
    const { width, height } = this.#size;
    return (
      Math.min(Math.max(column, 0), width - 1) * height + Math.min(Math.max(row, 0), height - 1)
    );
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (event.composedPath().includes(this.#closeUp.element)) return;
    // A screen reader clicks a cell with no pointer, and a finger may land on the coordinates.
    const box = this.#grid.getBoundingClientRect();
    const pitch = box.width / this.#size.width;
    const cell = this.#cells.findIndex((it) => it === event.target);
    const [across, up] = [(event.clientX - box.left) / pitch, (box.bottom - event.clientY) / pitch];
    if (cell < 0 && !this.#byFinger) return;
    const point = this.#byFinger ? this.#nearest(Math.floor(across), Math.floor(up)) : cell;
    if (!this.#byFinger || pitch >= FINGER || point === this.#closeUp.point)
      return this.#touch(point);

    this.stopAiming();
    this.#moveCursor(point);
    this.#byFinger = false;
    this.#cells[point].classList.add("aimed");
    this.#closeUp.open(this.#frame, this.#scene, point);
    this.#listeners.aim(point);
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
    this.#byFinger = false;
    if (to) {
      this.stopAiming();
      this.#moveCursor(this.#nearest(to[0], to[1]));
    } else if (event.key === "Enter" || event.key === " ") this.#touch(this.#cursor);
    else return;
    event.preventDefault();
  }
}
