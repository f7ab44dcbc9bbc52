/** @import { Size } from "./points.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Board, Moves } from "./rules.js" */
/** @import { Repeat } from "./repetition.js" */
import { BLACK, COLOURS, WHITE, seatOf } from "./colours.js";
import { sizeOf } from "./points.js";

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
 * @property {boolean} bansRepeats Suicide is banned too, as in ordinary Go.
 * @property {number} stopsAt Play stops when a position has stood so often. It is 0 if unknown.
 * @property {number} komi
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
 * @type {(side: number, players: number) => Game}
 */
export function newGame(side, players) {
  const seconds = COLOURS.slice(2, 2 + players / 2);
  const seats = [BLACK, WHITE].flatMap((team) => seconds.map((second) => seatOf(team, second)));
  const size = sizeOf(side, side);
  return players ? emptyGame(size, seats) : { ...ordinaryGame(size), komi: 7.5 };
}

/**
 * It is 0 unless the value is a komi that a game can have.
 * @type {(value: unknown) => number}
 */
export function komiOf(value) {
  const komi = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
  return Math.abs(komi) <= MOST_KOMI && Number.isInteger(komi * 2) ? komi : 0;
}

/**
 * A letter takes up to four bytes.
 * @type {(value: unknown) => string}
 */
export const nameOf = (value) =>
  typeof value === "string" ? [...value].slice(0, MOST_NAME_BYTES / 4).join("") : "";
