// A point is its place in a board's array: column by column, from A1.

import { Problem, quoted } from "./problem.js";

/** @typedef {{ width: number, height: number, area: number, around: number[][] }} Size */

/** Go boards skip I. */
export const COLUMN_LETTERS = [..."ABCDEFGHJKLMNOPQRSTUVWXYZ"];
export const COLUMNS = [...COLUMN_LETTERS, ...COLUMN_LETTERS.map((letter) => `A${letter}`)];
/** A move is a point, or this. */
export const PASS = -1;

/**
 * @param {number} width
 * @param {number} height
 * @returns {Size}
 */
export function sizeOf(width, height) {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 2 && side <= 50)) {
    throw new Problem("A board is from 2x2 to 50x50.");
  }
  const area = width * height;
  const around = Array.from({ length: area }, (_, point) => {
    const row = point % height;
    const all = [point - height, row > 0 ? point - 1 : -1, row < height - 1 ? point + 1 : -1];
    return [...all, point + height].filter((next) => next >= 0 && next < area);
  });
  return { width, height, area, around };
}

/** @type {(size: Size, point: number) => [column: number, row: number]} */
export const placeOf = (size, point) => [Math.floor(point / size.height), point % size.height];

/** @type {(size: Size, column: number, row: number) => number | null} */
export const pointAt = (size, column, row) =>
  column >= 0 && column < size.width && row >= 0 && row < size.height
    ? column * size.height + row
    : null;

/** @type {(size: Size, move: number) => string} */
export function moveName(size, move) {
  const [column, row] = placeOf(size, move);
  return move === PASS ? "pass" : `${COLUMNS[column]}${row + 1}`;
}

/** @type {(word: string) => boolean} */
export const looksLikeMove = (word) => /^(pass|a?[a-z]\d+)$/i.test(word);

/** @type {(size: Size, text: unknown) => number} */
export function readPoint(size, text) {
  const [, letter, number] = /^(A?[A-Z])(\d+)$/.exec(upperCase(text)) ?? [];
  if (!letter) throw new Problem(`${quoted(text)} isn't a point, such as D4.`);
  if (letter.endsWith("I")) {
    const [before, after] = ["H", "J"].map((it) => letter.replace("I", it));
    throw new Problem(`There is no column ${letter}: ${before} is followed by ${after}.`);
  }
  const point = pointAt(size, COLUMNS.indexOf(letter), Number(number) - 1);
  if (point === null) {
    throw new Problem(`${quoted(text)} is off the ${size.width}x${size.height} board.`);
  }
  return point;
}

/** @type {(size: Size, text: unknown) => number} */
export const readMove = (size, text) => (upperCase(text) === "PASS" ? PASS : readPoint(size, text));

/** @type {(text: unknown) => string} */
const upperCase = (text) => (typeof text === "string" ? text.trim().toUpperCase() : "");

/** @type {(points: Iterable<number>) => number[]} */
export const inOrder = (points) => [...points].sort((one, other) => one - other);
