// Reads the main line of an SGF file's first game.

/** @import { Game } from "./game.js" */
/** @import { Size } from "./points.js" */
import { BLACK, WHITE } from "./colours.js";
import { MOST_ROUNDS, blackOpening, komiOf, nameOf, ordinaryGame, takeHandicap } from "./game.js";
import { PASS, inOrder, placeOf, pointAt, sizeOf } from "./points.js";
import { Problem, quoted, within } from "./problem.js";

/** @typedef {[key: string, value: string][]} SgfNode */

const SETUP = new Map([
  ["AB", BLACK],
  ["AW", WHITE],
  ["AE", 0],
]);
/** The stones that are dead in each kind of territory. XD is the arbiter's own. */
const DOOMED = new Map([
  ["TB", WHITE],
  ["TW", BLACK],
  ["XD", BLACK | WHITE],
]);
/** Some programs leave out the first semicolon. */
export const SGF_START = /\(\s*(;|[A-Z]+\[)/;

/**
 * @param {string} text The bytes, read as Unicode.
 * @param {Uint8Array} bytes
 * @returns {Game}
 */
export function readSgf(text, bytes) {
  const nodes = mainLine(asDeclared(text, bytes));
  const all = nodes.flat();
  /** @type {(key: string) => string | undefined} */
  const about = (key) => all.find((property) => property[0] === key && property[1])?.[1];
  if ((about("GM") ?? "1") !== "1") throw new Problem("It is SGF for a game other than Go.");
  const [width, height = width] = (about("SZ") ?? "19").split(":").map(Number);
  const game = ordinaryGame(sizeOf(width, height));
  const { size, rounds, start, edits } = game;
  game.players = [about("PB"), about("PW")].map(nameOf);
  let [doomed, first] = [new Map(), 0];
  for (const node of nodes) {
    const played = rounds.length;
    for (const [key, value] of node.filter((it) => SETUP.has(it[0]) && it[1])) {
      if (played && !edits.has(first + played)) edits.set(first + played, new Map());
      for (const point of within(key, () => rectangle(size, value))) {
        if (played) edits.get(first + played)?.set(point, SETUP.get(key) ?? 0);
        else start[point] = SETUP.get(key) ?? 0;
      }
    }
    if (node.some(([key]) => /^(T?[BW])$/.test(key))) doomed = new Map();
    for (const [key, value] of node) {
      if (key === "B" || key === "W") addMove(game, key, value);
      if (!value) continue;
      if (key === "MN" && !played && start.some(Boolean))
        first = Math.max(Number(value) - 1, 0) || 0;
      if (key === "PL") game.toMove = [BLACK, WHITE]["b1w2".indexOf(value[0].toLowerCase()) >> 1];
      if (game.toMove === undefined) throw new Problem(`PL must be B or W, not ${quoted(value)}.`);
      if (DOOMED.has(key))
        for (const point of rectangle(size, value)) doomed.set(point, DOOMED.get(key));
    }
  }
  if (first + rounds.length > MOST_ROUNDS) throw new Problem(`It has over ${MOST_ROUNDS} moves.`);
  game.first = first;

  const writers = all.filter(([key]) => key === "AP").join();
  const [isFox, komi] = [/foxwq/i.test(writers), about("KM") ?? about("KO") ?? "0"];
  const isChinese = /^(chinese|cn|中国)/i.test(about("RU") ?? "");
  const least = isFox ? 0 : writers.includes("arbiter:") ? Infinity : 200;
  game.komi = komiOf(sgfKomi(komi, least, isChinese, isFox ? 0 : size.area), komi);
  const handicap = about("HA") ?? about("HD") ?? "0";
  takeHandicap(game, isFox && Number(handicap) < 2 ? blackOpening(game) : handicap);
  // A point's last stone is the one that stands, if any does.
  const last = Array.from(start);
  for (const moves of rounds) for (const [seat, point] of moves) last[point] = seat.team;
  game.dead = [...doomed.keys()].filter((point) => doomed.get(point) & last[point]);
  return game;
}

/** @type {(game: Game, key: string, value: string) => void} */
function addMove(game, key, value) {
  const { size, rounds, seats } = game;
  if (rounds.length === MOST_ROUNDS) throw new Problem(`It has over ${MOST_ROUNDS} moves.`);
  const passes = !value || (value === "tt" && Math.min(size.width, size.height) < 20);
  const move = passes ? PASS : within(`Move ${rounds.length + 1}`, () => sgfPoint(size, value));
  rounds.push(new Map([[seats[Number(key === "W")], move]]));
  game.toMove = 0;
}

/**
 * It may be in words, in stones of two points, or from `least` on in hundredths. Up to `unsure` it
 * could as well be points.
 * @type {(written: string, least: number, isChinese: boolean, unsure: number) => number}
 */
function sgfKomi(written, least, isChinese, unsure) {
  const text = written
    .normalize("NFKC")
    .replace(",", ".")
    .replace(/^[黑贴貼]+/, "");
  const [, whole, above = 0, below = 1] = /^([\d.]+)(?:又(\d)\/(\d))?子$/.exec(text) ?? [];
  if (whole) return (+whole + +above / +below) * 2;
  let points = Number(text.replace(/[目집][半반]$/, ".5").replace(/[目집]$/, ""));
  const isHundredths = points % 25 === 0 && Math.abs(points) >= least;
  if (isHundredths && Math.abs(points) <= unsure && !isChinese) return NaN;
  if (isHundredths) points /= 100;
  const isStones = (isHundredths && isChinese) || (points * 2) % 1;
  return isStones && Math.abs(points) < 5 ? points * 2 : points;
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
  const token = /[\s(]*(?:([;)])|([A-Za-z]*)\s*\[)/y;
  token.lastIndex = text.search(SGF_START);
  /** @type {SgfNode[]} */
  const nodes = [[]];
  for (let key = "", found; (found = token.exec(text));) {
    const [, mark, name] = found;
    if (mark === ")") {
      if (/;\s*[BW]\[/.test(text.slice(token.lastIndex).split(SGF_START, 1)[0])) break;
      return nodes;
    }
    if (mark) nodes.push([]);
    // Old files spell keys out, as in AddBlack, and only the capitals count.
    if (name) key = name.replace(/[a-z]/g, "") || name.toUpperCase();
    if (mark) continue;
    const end = endOfValue(text, token.lastIndex);
    if (/;\s*[BW]\[[a-z]{2}$/.test(text.slice(Math.max(token.lastIndex, end - 9), end))) break;
    nodes.at(-1)?.push([
      key,
      text
        .slice(token.lastIndex, end)
        .replace(/\\([^])/g, "$1")
        .trim(),
    ]);
    token.lastIndex = Math.min(end + 1, text.length);
  }
  throw new Problem("Its SGF is cut short or has a stray bracket. Export it again, as UTF-8.");
}

/**
 * In a value that opens a bracket, as in `ann [3k]`, what follows decides which one ends it.
 * @type {(text: string, at: number) => number}
 */
function endOfValue(text, at) {
  const follows = /\s*([;(]|[A-Za-z]*\s*\[|\)[\s)]*(\(|[^\]\s)][^\]]*$|$))/y;
  for (let opened = 0; at < text.length; at++) {
    const isEscaped = text[at] === "\\";
    if (isEscaped) at++;
    follows.lastIndex = at + 1;
    if (text[at] === "[") opened++;
    if (text[at] !== "]") continue;
    if (!isEscaped && (!opened || follows.test(text))) break;
    if (opened) opened--;
  }
  return at;
}

/** @type {(size: Size, letters: string) => number} */
function sgfPoint(size, letters) {
  const [column, fromTop, more] = Array.from(letters.trim(), (it) => it.charCodeAt(0) - 97);
  const point = pointAt(size, column, size.height - 1 - fromTop);
  if (point !== null && more === undefined) return point;
  throw new Problem(`${quoted(letters)} is not a point of the ${size.width}x${size.height} board.`);
}

/**
 * One point, or all between two corners such as `aa:cc`.
 * @type {(size: Size, corners: string) => number[]}
 */
function rectangle(size, corners) {
  const [one, other = one] = corners.split(":").map((it) => placeOf(size, sgfPoint(size, it)));
  const [[left, right], [bottom, top]] = [0, 1].map((axis) => inOrder([one[axis], other[axis]]));
  const points = [];
  for (let column = left; column <= right; column++) {
    for (let row = bottom; row <= top; row++) points.push(column * size.height + row);
  }
  return points;
}
