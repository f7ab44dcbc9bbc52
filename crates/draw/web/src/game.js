/** @import { Size } from "./points.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Board, Moves } from "./rules.js" */
/** @import { Repeat } from "./repetition.js" */
import { BLACK, BOTH, COLOURS, WHITE, seatOf } from "./colours.js";
import { sizeOf } from "./points.js";

/** A link stores an index into each list, so new entries must go at the end. */
export const PLATFORMS = ["", "discord", "discourse"];
export const STAGES = ["", "lobby", "playing", "counting", "over", "part"];
export const ENDINGS = ["", "count", "resignation", "time", "tie", "void"];
export const COLLISIONS = ["", "merge", "cancel", "majority"];

export const MOST_ROUNDS = 5000;
export const MOST_IN_A_CROWD = 100;
export const MOST_KOMI = 625;
export const MOST_NAME_BYTES = 240;
/** The year 10000, in minutes. */
export const LAST_DEADLINE = 4_223_371_680;

/**
 * What a link or a record says. It is all public, and anyone may have written it.
 * @typedef {object} Game
 * @property {Size} size
 * @property {Seat[]} seats A crowd has one for each team.
 * @property {string} collision A crowd's rule for a point that both teams chose. Empty if the game
 *   isn't Community Go.
 * @property {string[]} players A name for each seat, which may be empty.
 * @property {string} name
 * @property {number} number 0 if unknown.
 * @property {string} platform Chooses among the host's own addresses.
 * @property {boolean} takesTurns
 * @property {boolean} bansRepeats Suicide is banned too, as in ordinary Go. Other games of turns
 *   ban a repeat only with the same seat to move.
 * @property {number} toMove A team, if the last move or the stones don't tell. Otherwise 0.
 * @property {number} stopsAt Play stops when a position has stood this many times. 0 if unknown.
 * @property {number} komi With a point for each handicap stone.
 * @property {number} handicap How much of `komi` is for those stones.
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
 * @property {number} markedAt When `dead` last changed, in minutes since 1970, or 0.
 * @property {{ repeat: Repeat, moves: Moves }[]} older Repeats of positions before `start`.
 * @property {boolean} hasAllRepeats Whether `older` lists every repeat open to this round.
 * @property {number} stonesBelow Each position before `start` has fewer stones. 0 if unknown.
 */

/** @type {(size: Size, seats: Seat[]) => Game} */
export const emptyGame = (size, seats) => ({
  size,
  seats,
  collision: "",
  players: seats.map(() => ""),
  name: "",
  number: 0,
  platform: "",
  takesTurns: false,
  bansRepeats: false,
  toMove: 0,
  stopsAt: 0,
  komi: 0,
  handicap: 0,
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
  markedAt: 0,
  older: [],
  hasAllRepeats: false,
  stonesBelow: 0,
});

/**
 * Whether each seat has one move in each round, which it can miss.
 * @param {Game} game
 */
export const hasMisses = ({ takesTurns, collision }) => !takesTurns && !collision;

export const plainSeats = () => [seatOf(BLACK, 0, 1), seatOf(WHITE, 0, 1)];

/**
 * The key for a seat's move among a round's. A crowd's team plays many stones, so each has its own.
 * @type {(game: Game, seat: Seat) => Seat}
 */
export const moverFor = (game, seat) => (game.collision ? { ...seat } : seat);

/**
 * The place in the game's seats of the one that made a move.
 * @type {(game: Game, mover: Seat) => number}
 */
export const seatIndex = ({ seats }, mover) => seats.findIndex(({ name }) => name === mover.name);

/**
 * With no players, it is ordinary Go.
 * @type {(side: number, players: number, takesTurns?: boolean) => Game}
 */
export function newGame(side, players, takesTurns = false) {
  const seconds = takesTurns ? [COLOURS[2], COLOURS[4]] : COLOURS.slice(2, 2 + players / 2);
  const seats = [BLACK, WHITE].flatMap((team) => seconds.map((second) => seatOf(team, second)));
  const size = sizeOf(side, side);
  if (takesTurns) return { ...emptyGame(size, seats), takesTurns, komi: 6 };
  if (players) return emptyGame(size, seats);
  return { ...emptyGame(size, plainSeats()), takesTurns: true, bansRepeats: true, komi: 7.5 };
}

/**
 * Where seats take turns, the team that moves next unless the game says otherwise.
 * @type {(last: Moves | undefined, board: Board) => number}
 */
export function usualTeam(last, board) {
  const [seat] = last?.keys() ?? [];
  if (seat) return BOTH ^ seat.team;
  const isHandicap = (board.reduce((all, stone) => all | stone, 0) & BOTH) === BLACK;
  return isHandicap ? WHITE : BLACK;
}
