// A stone is a set of colours, with one bit for each. An empty point is 0.

import { Problem, quoted } from "./problem.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} team
 * @property {number} second Its second colour, or 0 in ordinary Go.
 * @property {number} turn Its turn within its team, from 1, if it has no second colour.
 * @property {number} stone
 */

/** In the order of their bits, which links rely on. */
const COLOUR_NAMES =
  "black white red green blue yellow purple orange cyan pink brown magenta".split(" ");
export const COLOURS = COLOUR_NAMES.map((_, bit) => 1 << bit);
export const BLACK = 1;
export const WHITE = 2;
export const BOTH = BLACK | WHITE;
export const MOST_PER_TEAM = 10;
/** The highest number of a seat that has no second colour. */
export const MOST_NUMBERED = 255;

/** @type {(stone: number) => number[]} */
export const coloursOf = (stone) => COLOURS.filter((colour) => stone & colour);

/** @type {string[]} A cache, as a click can need hundreds of names. */
const stoneNames = [];

/** @type {(stone: number) => string} */
export const stoneName = (stone) =>
  (stoneNames[stone] ??= COLOUR_NAMES.filter((_, bit) => stone & (1 << bit)).join("-"));

/**
 * 0 if the word names no colour.
 * @type {(word: unknown) => number}
 */
export const colourNamed = (word) =>
  typeof word === "string" ? (COLOURS[COLOUR_NAMES.indexOf(word.trim().toLowerCase())] ?? 0) : 0;

/** @type {(team: number, second: number, turn?: number) => Seat} */
export function seatOf(team, second, turn = 0) {
  const name = stoneName(team | second) + (turn > 1 ? `-${turn}` : "");
  return { name, team, second, turn, stone: team | second };
}

/**
 * Reads `black-red`, `Red | Black`, `black` or `black-2`.
 * @type {(text: unknown) => Seat}
 */
export function readSeat(text) {
  const [one, other = "1", more] = typeof text === "string" ? text.split(/[-|+/_]/) : [];
  const [team, rest] = colourNamed(one) & BOTH ? [one, other] : [other, one];
  if (colourNamed(team) & BOTH && more === undefined) {
    const turn = /^\s*\d+\s*$/.test(rest) ? Number(rest) : 0;
    if (colourNamed(rest) & ~BOTH) return seatOf(colourNamed(team), colourNamed(rest));
    if (turn >= 1 && turn <= MOST_NUMBERED) return seatOf(colourNamed(team), 0, turn);
  }
  throw new Problem(`${quoted(text)} isn't a seat, such as black-red.`);
}
