// Reads the main line of an SGF file's first game.

/** @import { Game } from "./game.js" */
/** @import { Size } from "./points.js" */
import { BLACK, WHITE } from "./colours.js";
import { MOST_ROUNDS, komiOf, nameOf, ordinaryGame } from "./game.js";
import { PASS, inOrder, placeOf, pointAt, sizeOf } from "./points.js";
import { Problem, quoted, within } from "./problem.js";

/** @typedef {[key: string, value: string][]} SgfNode */

const SETUP = new Map([
  ["AB", BLACK],
  ["AW", WHITE],
  ["AE", 0],
]);

/**
 * @param {string} text The bytes, read as Unicode.
 * @param {Uint8Array} bytes
 * @returns {Game}
 */
export function readSgf(text, bytes) {
  const nodes = mainLine(asDeclared(text, bytes));
  /** @type {(key: string) => string | undefined} */
  const about = (key) => nodes[0].find((property) => property[0] === key)?.[1].trim();
  if ((about("GM") ?? "1") !== "1") throw new Problem("It is SGF for a game other than Go.");
  const [width, height = width] = (about("SZ") ?? "19").split(":").map(Number);
  const game = ordinaryGame(sizeOf(width, height));
  game.komi = komiOf(about("KM"));
  game.players = [about("PB"), about("PW")].map(nameOf);
  for (const node of nodes) {
    const setUp = node.filter(([key]) => SETUP.has(key));
    for (const [key, value] of setUp)
      within(key, () => setStones(game, value, SETUP.get(key) ?? 0));
    for (const [key, value] of node.filter((property) => /^[BW]$/.test(property[0]))) {
      if (game.rounds.length === MOST_ROUNDS)
        throw new Problem(`It has over ${MOST_ROUNDS} moves.`);
      const passes = !value.trim() || (value.trim() === "tt" && Math.min(width, height) < 20);
      const place = `Move ${game.rounds.length + 1}`;
      const move = passes ? PASS : within(place, () => sgfPoint(game.size, value));
      game.rounds.push(new Map([[game.seats[Number(key === "W")], move]]));
    }
  }
  return game;
}

/**
 * Editors convert files and leave their `CA`, so it counts only if the file isn't Unicode.
 * @type {(text: string, bytes: Uint8Array) => string}
 */
function asDeclared(text, bytes) {
  const label = text.includes("\ufffd") && /CA\[([\w-]+)]/.exec(text)?.[1];
  try {
    return label ? new TextDecoder(label).decode(bytes) : text;
  } catch {
    throw new Problem(`Its encoding, ${quoted(label)}, is unknown. Save it as UTF-8.`);
  }
}

/**
 * The main line ends at the first closing parenthesis.
 * @type {(text: string) => SgfNode[]}
 */
function mainLine(text) {
  const token = /[\s(]*(?:([;)])|([A-Za-z]*)\s*\[([^\\\]]*(?:\\[^][^\\\]]*)*)])/y;
  token.lastIndex = text.search(/\(\s*;/);
  /** @type {SgfNode[]} */
  const nodes = [];
  for (let key = "", found; (found = token.exec(text));) {
    const [, mark, name, value] = found;
    if (mark === ")") return nodes;
    if (mark) nodes.push([]);
    // Old files spell keys out, as in AddBlack, and only the capitals count.
    if (name) key = name.replace(/[a-z]/g, "");
    if (!mark) nodes.at(-1)?.push([key, value.replace(/\\([^])/g, "$1")]);
  }
  throw new Problem("Its SGF is cut short or has a stray bracket. Export it again, as UTF-8.");
}

/** @type {(size: Size, letters: string) => number} */
function sgfPoint(size, letters) {
  const [column, fromTop, more] = Array.from(letters.trim(), (it) => it.charCodeAt(0) - 97);
  const point = pointAt(size, column, size.height - 1 - fromTop);
  if (point !== null && more === undefined) return point;
  throw new Problem(`${quoted(letters)} is not a point of the ${size.width}x${size.height} board.`);
}

/**
 * Fills or empties a point, or a rectangle such as `aa:cc`.
 * @type {(game: Game, corners: string, stone: number) => void}
 */
function setStones({ size, start, rounds, edits }, corners, stone) {
  const [one, other = one] = corners.split(":").map((it) => placeOf(size, sgfPoint(size, it)));
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => inOrder([one[axis], other[axis]]));
  const stones = edits.get(rounds.length) ?? new Map();
  if (rounds.length) edits.set(rounds.length, stones);
  for (let column = left; column <= right; column++) {
    for (let point = column * size.height + bottom; point <= column * size.height + top; point++) {
      if (rounds.length) stones.set(point, stone);
      else start[point] = stone;
    }
  }
}
