// Draws a board, or a close-up of part of it. All lengths are in the screen's own pixels.

/** @import { Pen } from "./figures.js" */
/** @import { Size } from "./points.js" */
/** @import { Chain } from "./rules.js" */
/** @import { Figure, Scene } from "./scene.js" */
import { coloursOf, stoneName } from "./colours.js";
import { INK, hueOf, stamp } from "./figures.js";
import { COLUMNS, COLUMN_LETTERS, placeOf, pointAt } from "./points.js";

/**
 * `left` and `top` are where the first lines lie.
 * @typedef {{ size: Size, pitch: number, left: number, top: number }} Frame
 */

const LINE = "#54401f";
/** In CSS pixels: the room that a name of two letters needs. */
const LARGE_LABEL = 17;

/** @type {(frame: Frame, point: number) => [x: number, y: number]} */
export function centreOf({ size, pitch, left, top }, point) {
  const [column, row] = placeOf(size, point);
  return [left + column * pitch, top + (size.height - 1 - row) * pitch];
}

/** @type {(pen: Pen, height: number, words: string, x: number, y: number) => void} */
function write(pen, height, words, x, y) {
  pen.font = `bold ${height}px "Noto Sans", system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.fillText(words, x, y + height * 0.06);
}

/** @type {(pen: Pen) => void} */
function drawWood(pen) {
  const { width, height } = pen.canvas;
  pen.fillStyle = "#e5c080";
  pen.fillRect(0, 0, width, height);
  for (let ring = 0; ring < 240; ring++) {
    const [y, bend] = [(ring * height) / 230, Math.sin(ring / 37) * height * 0.02];
    pen.strokeStyle = `rgba(170, 120, 50, ${0.11 * Math.abs(Math.sin(ring * ring) * Math.sin(ring / 9 + 1))})`;
    pen.lineWidth = height / 230;
    pen.stroke(
      new Path2D(
        `M0 ${y}C${width / 3} ${y - bend} ${width / 1.5} ${y + bend} ${width} ${y - bend}`,
      ),
    );
  }
}

/** @type {(size: Size) => number[]} */
function starPoints(size) {
  /** @type {(lines: number, least: number) => number[]} */
  const middle = (lines, least) => (lines >= least && lines % 2 ? [lines >> 1] : []);
  /** @type {(lines: number) => number[]} */
  const starred = (lines) =>
    lines >= 12
      ? [3, lines - 4, ...middle(lines, 15)]
      : lines >= 7
        ? [2, lines - 3]
        : lines === 5
          ? [2]
          : [];
  /** @type {(columns: number[], rows: number[]) => number[]} */
  const crossings = (columns, rows) =>
    columns.flatMap((column) => rows.map((row) => column * size.height + row));
  return [
    ...crossings(starred(size.width), starred(size.height)),
    ...crossings(middle(size.width, 9), middle(size.height, 9)),
  ];
}

/** @type {(pen: Pen, frame: Frame) => void} */
export function drawBareBoard(pen, frame) {
  const { size, pitch, left, top } = frame;
  const [across, down] = [(size.width - 1) * pitch, (size.height - 1) * pitch];
  const thin = Math.max(Math.round(pitch / 40), 1);
  drawWood(pen);
  pen.fillStyle = LINE;
  for (let x = 0; x <= across; x += pitch) {
    pen.fillRect(left + x - (thin >> 1), top, x % across ? thin : thin + 1, down + 1);
  }
  for (let y = 0; y <= down; y += pitch) {
    pen.fillRect(left, top + y - (thin >> 1), across + 1, y % down ? thin : thin + 1);
  }
  for (const star of starPoints(size)) {
    pen.beginPath();
    pen.arc(...centreOf(frame, star), pitch * 0.1, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @type {(pen: Pen, frame: Frame) => void} */
export function drawCoordinates(pen, { size, pitch, left, top }) {
  const band = left - pitch / 2;
  // Where a large board's lines are too close for a name each, only some are named.
  const isLarge = Math.max(size.width, size.height) > COLUMN_LETTERS.length;
  const every = isLarge ? Math.ceil((LARGE_LABEL * devicePixelRatio) / pitch) : 1;
  const height = Math.min(band * 0.68, every * pitch * 0.62, 17 * devicePixelRatio);
  const middle = band * 0.5;
  pen.fillStyle = LINE;
  for (let column = 0; column < size.width; column += every) {
    for (const y of [middle, pen.canvas.height - middle])
      write(pen, height, COLUMNS[column], left + column * pitch, y);
  }
  for (let row = size.height - 1; row >= 0; row -= every) {
    for (const x of [middle, pen.canvas.width - middle])
      write(pen, height, `${size.height - row}`, x, top + row * pitch);
  }
}

/** @type {(pen: Pen, frame: Frame, scene: Scene) => void} */
export function drawScene(pen, frame, { spots, chains }) {
  /** @type {[layer: number, figure: Figure, colours: number, point: number][]} */
  const stamps = [];
  // Backings and marks reach over their neighbours' rims, so they go on after the other stones.
  spots.forEach(({ backing, figures }, point) => {
    if (backing) stamps.push([1, backing, 0, point]);
    for (const [figure, colours] of figures) {
      stamps.push([figure === "draft" || !colours ? 3 : backing ? 2 : 0, figure, colours, point]);
    }
  });
  drawLinks(pen, frame, chains);
  for (const [, figure, colours, point] of stamps.sort((one, other) => one[0] - other[0])) {
    stamp(pen, figure, colours, frame.pitch, ...centreOf(frame, point));
  }
  // Counts for several colours would land on one stone, so those are only listed under the board.
  if (new Set(chains.map((chain) => chain.colour)).size === 1) {
    for (const chain of chains) drawLibertyCount(pen, frame, chain);
  }
}

/**
 * A bar between each two stones of a chain, with a lane for each chain that joins them.
 * @type {(pen: Pen, frame: Frame, chains: Chain[]) => void}
 */
function drawLinks(pen, frame, chains) {
  const { size, pitch } = frame;
  const joined = new Uint16Array(size.area);
  for (const { colour, stones } of chains) for (const point of stones) joined[point] |= colour;
  joined.forEach((colours, point) => {
    const [[column, row], [x, y]] = [placeOf(size, point), centreOf(frame, point)];
    [pointAt(size, column + 1, row), pointAt(size, column, row + 1)].forEach((next, upright) => {
      const lanes = next === null ? [] : coloursOf(colours & joined[next]);
      if (!lanes.length) return;
      const half = lanes.length > 1 ? 0.25 : 0.18;
      if (upright) pen.setTransform(0, -pitch, pitch, 0, x, y);
      else pen.setTransform(pitch, 0, 0, pitch, x, y);
      pen.fillStyle = INK;
      pen.fillRect(0, -half - 0.04, 1, 2 * half + 0.08);
      lanes.forEach((colour, lane) => {
        pen.fillStyle = hueOf(colour);
        pen.fillRect(0, half * ((2 * lane) / lanes.length - 1), 1, (2 * half) / lanes.length);
      });
      pen.resetTransform();
    });
  });
}

/** @type {(pen: Pen, frame: Frame, chain: Chain) => void} */
function drawLibertyCount(pen, frame, { colour, stones, liberties }) {
  const [x, y] = centreOf(frame, stones[stones.length >> 1]);
  const count = `${liberties.length}`;
  pen.beginPath();
  pen.arc(x, y, frame.pitch * 0.31, 0, 2 * Math.PI);
  pen.fillStyle = hueOf(colour);
  pen.fill();
  pen.fillStyle = /black|red|blue|purple|brown|magenta/.test(stoneName(colour)) ? "#fff" : "#000";
  write(pen, frame.pitch * (0.66 - 0.11 * count.length), count, x, y);
}
