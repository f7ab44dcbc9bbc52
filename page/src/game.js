/** @import { Size } from "./points.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Board, Moves } from "./rules.js" */
/** @import { Repeat } from "./repetition.js" */
import { BLACK, COLOURS, WHITE, seatOf } from "./colours.js";
import { PASS, sizeOf } from "./points.js";
import { Problem, quoted } from "./problem.js";

/** A link holds each of these by its place in the list, so they can only be added to. */
export const PLATFORMS = ["", "discord", "discourse"];
export const STAGES = ["", "lobby", "playing", "counting", "over", "part"];
export const ENDINGS = ["", "count", "resignation", "time", "tie", "void"];

export const MOST_ROUNDS = 5000;
export const MOST_KOMI = 625;
export const MOST_NAME_BYTES = 240;
/** The year 10000, in minutes. */
export const LAST_DEADLINE = 4_223_371_680;

/**
 * What a link or a record says. It is all public, and anyone may have written it.
 * @typedef {object} Game
 * @property {Size} size
 * @property {Seat[]} seats
 * @property {string[]} players A name for each seat, which may be empty.
 * @property {string} name
 * @property {number} number It is 0 if unknown.
 * @property {string} platform Chooses among the host's own addresses.
 * @property {boolean} takesTurns
 * @property {boolean} bansRepeats Suicide is banned too, as in ordinary Go. Other games of turns
 *   ban a repeat only with the same seat to move.
 * @property {number} toMove A team, if the last move or the stones don't tell. Otherwise 0.
 * @property {number} stopsAt Play stops when a position has stood so often. It is 0 if unknown.
 * @property {number} komi With a point for each handicap stone.
 * @property {string} stage It is "part" if the game's latest rounds are left out.
 * @property {string} ending
 * @property {number} winner A team, or 0.
 * @property {number} deadline In minutes since 1970, or 0.
 * @property {number} first How many rounds were played before `start`.
 * @property {Board} start
 * @property {Moves[]} rounds
 * @property {Map<number, Map<number, number>>} edits The stones that SGF sets after a round.
 * @property {Moves} locks Substitutes' public moves in the open round.
 * @property {number[]} dead
 * @property {{ repeat: Repeat, moves: Moves }[]} older What would repeat a position from before `start`.
 */

/** @type {(size: Size, seats: Seat[]) => Game} */
export const emptyGame = (size, seats) => ({
  size,
  seats,
  players: seats.map(() => ""),
  name: "",
  number: 0,
  platform: "",
  takesTurns: false,
  bansRepeats: false,
  toMove: 0,
  stopsAt: 0,
  komi: 0,
  stage: "",
  ending: "",
  winner: 0,
  deadline: 0,
  first: 0,
  start: new Uint16Array(size.area),
  rounds: [],
  edits: new Map(),
  locks: new Map(),
  dead: [],
  older: [],
});

/** @type {(size: Size) => Game} */
export const ordinaryGame = (size) => ({
  ...emptyGame(size, [seatOf(BLACK, 0, 1), seatOf(WHITE, 0, 1)]),
  takesTurns: true,
  bansRepeats: true,
});

/**
 * With no players, it is ordinary Go.
 * @type {(side: number, players: number, takesTurns?: boolean) => Game}
 */
export function newGame(side, players, takesTurns = false) {
  const seconds = takesTurns ? [COLOURS[2], COLOURS[4]] : COLOURS.slice(2, 2 + players / 2);
  const seats = [BLACK, WHITE].flatMap((team) => seconds.map((second) => seatOf(team, second)));
  const size = sizeOf(side, side);
  if (takesTurns) return { ...emptyGame(size, seats), takesTurns, komi: 6 };
  return players ? emptyGame(size, seats) : { ...ordinaryGame(size), komi: 7.5 };
}

/** @type {(points: number, written: unknown) => number} */
export function komiOf(points, written) {
  if (Math.abs(points) <= MOST_KOMI && Number.isInteger(points * 2)) return points;
  throw new Problem(`Its komi, ${quoted(written)}, can't be read. Write it like 6.5.`);
}

/**
 * How many stones Black plays before White's first.
 * @param {Game} game
 */
export function blackOpening({ rounds }) {
  const stones = rounds.flatMap((moves) => [...moves]).filter(([, point]) => point !== PASS);
  const white = stones.findIndex(([{ team }]) => team === WHITE);
  return white < 0 ? stones.length : white;
}

/**
 * Its stones are set up, or played as Black's first moves, or else go on the usual points.
 * @type {(game: Game, written: unknown) => void}
 */
export function takeHandicap(game, written) {
  const { size, start, seats } = game;
  const [stones, opening] = [Number(written ?? 0), blackOpening(game)];
  if (stones === 0 || stones === 1) return;
  const sides = [size.width, size.height];
  const most = Math.min(...sides.map((side) => (side < 7 ? 0 : side > 8 && side % 2 ? 9 : 4)));
  const setUp = start.filter(Boolean).length;
  const isThere =
    game.first || start.includes(WHITE) || (stones >= setUp && stones <= (setUp + opening || most));
  const fits = isThere && !seats[0].second;
  if (!fits || !Number.isInteger(stones) || stones < 0) {
    throw new Problem(`Its handicap, ${quoted(written)}, doesn't fit its stones. Correct it.`);
  }
  game.komi = Math.min(game.komi + stones, MOST_KOMI);
  if (game.first && !game.rounds.length) game.toMove ||= game.first % 2 ? BLACK : WHITE;
  if (setUp || opening) return;
  const [columns, rows] = sides.map((side) => {
    const margin = side < 12 ? 2 : 3;
    return [margin, side >> 1, side - 1 - margin];
  });
  // Each digit pair is a column's place and a row's.
  const places = `${stones > 4 && stones % 2 ? "11 " : ""}22 00 20 02 01 21 12 10`.split(" ");
  for (const [x, y] of places.slice(0, stones)) start[columns[+x] * size.height + rows[+y]] = BLACK;
}

/**
 * A letter takes up to four bytes.
 * @type {(value: unknown) => string}
 */
export const nameOf = (value) =>
  typeof value === "string" ? [...value].slice(0, MOST_NAME_BYTES / 4).join("") : "";
