// Reads a game record, as the arbiter does.

/** @import { Game } from "./game.js" */
/** @import { Moves } from "./rules.js" */
import { BLACK, BOTH, WHITE, colourNamed, readSeat } from "./colours.js";
import {
  ENDINGS,
  LAST_DEADLINE,
  MOST_ROUNDS,
  STAGES,
  emptyGame,
  komiOf,
  nameOf,
  takeHandicap,
} from "./game.js";
import { moveName, readMove, readPoint, sizeOf } from "./points.js";
import { Problem, quoted, within } from "./problem.js";
import { readList } from "./list.js";
import { SGF_START, readSgf } from "./sgf.js";

export const MOST_RECORD_BYTES = 4 << 20;

/** @param {Uint8Array} bytes */
export function readRecord(bytes) {
  const game = readAnyForm(bytes);
  const { takesTurns, first, rounds } = game;
  if (takesTurns && first && !rounds.length) game.toMove ||= first % 2 ? WHITE : BLACK;
  return game;
}

/** @param {Uint8Array} bytes */
function readAnyForm(bytes) {
  const marked = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  const text = new TextDecoder(marked).decode(bytes).trimStart();
  if (text.includes("\0")) {
    throw new Problem("It isn't text. Choose a game's .json or .sgf file, saved as UTF-8.");
  }
  if (text.startsWith("{")) return readJson(text);
  if (/^\W*(\d+\s*[x×]\s*\d|black|white)/i.test(text)) return readList(text);
  if (SGF_START.test(text) && !/^[<[]/.test(text)) return readSgf(text, bytes);
  if (/^\W*\w* ?\d+\W+[a-z]\d/im.test(text.slice(0, 999))) return readList(text);
  throw new Problem(
    "It is neither a JSON record, SGF nor a list of moves. Export one from the bot.",
  );
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * With its keys in lower case.
 * @type {(value: unknown) => Record<string, unknown>}
 */
const keysOf = (value) =>
  Object.fromEntries(
    Object.entries(isObject(value) ? value : {}).map(([key, it]) => [key.toLowerCase(), it]),
  );

/** @type {(value: unknown) => string} */
const wordOf = (value) => (typeof value === "string" ? value.trim().toLowerCase() : "");

/** @type {(value: unknown) => unknown[]} */
const itemsOf = (value) => (Array.isArray(value) ? value : []);

/**
 * It is 0 unless the value is written like `19` or `"19"`.
 * @type {(value: unknown, most: number) => number}
 */
function wholeNumber(value, most) {
  const number = typeof value === "string" ? Number(value) : value;
  return Number.isInteger(number) && Number(number) > 0 && Number(number) <= most
    ? Number(number)
    : 0;
}

/** @type {(text: string) => Game} */
function readJson(text) {
  let record;
  try {
    record = keysOf(JSON.parse(text));
  } catch (error) {
    throw new Problem(`Its JSON is wrong or cut off. Export it again. (${error})`);
  }
  const version = wholeNumber(record.version, Infinity);
  if (version > 2) {
    throw new Problem(`It is version ${version}, and this page reads up to 2. Get a newer page.`);
  }
  if (!version) throw new Problem(`It is no game record: it needs "version": 1.`);
  const { width, height } = keysOf(record.board);
  const size = within("In its board", () =>
    sizeOf(wholeNumber(width, 25), wholeNumber(height, 25)),
  );
  const seats = within("In its seats", () => itemsOf(record.seats).map(readSeat));
  if (!seats.length) throw new Problem(`It needs a list of "seats", such as black-red.`);
  const names = seats.map((seat) => seat.name);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice) throw new Problem(`Seat ${twice} is listed twice.`);
  if (!Array.isArray(record.rounds)) throw new Problem(`It needs a list of "rounds".`);
  const first = wholeNumber(record.first_round ?? 1, Infinity) - 1;
  if (first < 0) throw new Problem(`Its "first_round" must be a number, from 1.`);
  if (first + record.rounds.length > MOST_ROUNDS)
    throw new Problem(`It has over ${MOST_ROUNDS} rounds.`);

  const game = { ...emptyGame(size, seats), first };
  within("In its setup", () => readSetup(game, record.setup ?? {}));
  game.rounds = record.rounds.map((it, at) =>
    within(`Round ${first + at + 1}`, () => readRound(game, it)),
  );
  const { rules, handicap } = keysOf(record.settings);
  const isOneByOne = game.rounds.every((moves) => moves.size === 1);
  game.bansRepeats = isOneByOne && seats.every((seat) => !seat.second);
  game.takesTurns = game.bansRepeats || (isOneByOne && wordOf(rules) === "turns");
  Object.assign(game, claimsOf(game, record));
  takeHandicap(game, handicap);
  return game;
}

/** @type {(game: Game, setup: unknown) => void} */
function readSetup({ size, start }, setup) {
  if (!isObject(setup)) throw new Problem(`Each stone is written like "A1": ["black", "red"].`);
  for (const [name, colours] of Object.entries(setup)) {
    const point = readPoint(size, name);
    if (start[point]) throw new Problem(`${moveName(size, point)} is given twice.`);
    for (const colour of itemsOf(colours)) {
      if (!colourNamed(colour)) throw new Problem(`${quoted(colour)} isn't a colour.`);
      start[point] |= colourNamed(colour);
    }
    if (!(start[point] & BOTH)) {
      throw new Problem(`${moveName(size, point)} needs a list of colours, with black or white.`);
    }
  }
}

/** @type {(game: Game, written: unknown) => Moves} */
function readRound({ size, seats }, written) {
  if (!isObject(written)) throw new Problem(`A round is written like {"black-red": "D4"}.`);
  const moves = new Map();
  for (const [spelt, move] of Object.entries(written)) {
    const { name } = seats.find((it) => it.name === spelt) ?? readSeat(spelt);
    const seat = seats.find((it) => it.name === name);
    if (!seat) throw new Problem(`${name} is not in the record's "seats".`);
    if (moves.has(seat)) throw new Problem(`${name} has two moves.`);
    if (move !== null)
      moves.set(
        seat,
        within(name, () => readMove(size, move)),
      );
  }
  return moves;
}

/**
 * What an export says beyond the moves.
 * @type {(game: Game, record: Record<string, unknown>) => Partial<Game>}
 */
function claimsOf({ size, seats }, record) {
  const [settings, result] = [keysOf(record.settings), keysOf(record.result)];
  const state = wordOf(record.state).replace("paused", "playing");
  const toMove = colourNamed(record.to_move) & BOTH;
  if (record.to_move && !toMove) throw new Problem(`Its "to_move" must be black or white.`);
  const deadline = typeof record.deadline === "string" ? Date.parse(record.deadline) : 0;
  return {
    name: nameOf(record.name),
    number: wholeNumber(record.game, Number.MAX_SAFE_INTEGER),
    players: seats.map((seat) => nameOf(keysOf(keysOf(record.players)[seat.name]).name)),
    komi: komiOf(Number(settings.komi ?? 0), settings.komi),
    toMove,
    stopsAt: wholeNumber(settings.repeats, MOST_ROUNDS),
    stage: STAGES.find((stage) => stage === state) ?? "",
    ending: ENDINGS.find((ending) => ending === wordOf(result.reason)) ?? "",
    winner: colourNamed(result.winner) & BOTH,
    deadline: wholeNumber(Math.floor(deadline / 60_000), LAST_DEADLINE),
    dead: within("In its result", () => [
      ...new Set(itemsOf(result.dead).map((point) => readPoint(size, point))),
    ]),
  };
}
