/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Board, Moves } from "./rules.js" */
import { BOTH } from "./colours.js";
import { MOST_IN_A_CROWD } from "./game.js";
import { capture } from "./rules.js";

/** @typedef {{ round: number, time: number }} Repeat When it first stood, and its new count. */
/** @typedef {Map<string, Repeat & { board: Board }>} History Each position so far, by its key. */
/**
 * @typedef {object} Threat Moves that would bring back a position if the other seats passed.
 * @property {Repeat} repeat
 * @property {Moves} moves One way to do it.
 * @property {[Seat, number][]} parts Every move that is part of some way.
 */

/** @type {(board: Board) => string} */
export const keyOf = (board) => Reflect.apply(String.fromCharCode, null, board);

/**
 * The earlier positions that the next round could bring back, with all its stones left standing.
 * @type {(game: Game, history: History, present: Board) => Threat[]}
 */
export function threatsOf(game, history, present) {
  const { size, seats, collision } = game;
  const threats = [];
  for (const [key, { round, time, board }] of history) {
    const missing = missingStones(present, board, collision ? MOST_IN_A_CROWD : seats.length);
    if (!missing || key === keyOf(present)) continue;
    const placed = present.slice();
    for (const point of missing) placed[point] = board[point];
    if (keyOf(capture(size, present, placed).boards[2]) !== key) continue;
    const ways = collision ? wayByTeams(missing, board, game) : waysToPlace(missing, board, seats);
    if (ways) threats.push({ repeat: { round, time }, ...ways });
  }
  return threats.sort((one, other) => one.repeat.round - other.repeat.round);
}

/**
 * Where `target` has a stone that `present` lacks, if one round could place them all.
 * @type {(present: Board, target: Board, most: number) => number[] | null}
 */
function missingStones(present, target, most) {
  const missing = [];
  for (let point = 0; point < target.length; point++) {
    if (!target[point] || target[point] === present[point]) continue;
    if (present[point] || missing.length === most) return null;
    missing.push(point);
  }
  return missing;
}

/**
 * How a crowd's teams could make the target's stones at these points.
 * @param {number[]} points
 * @param {Board} target
 * @param {Game} game
 */
function wayByTeams(points, target, { seats, collision }) {
  if (collision === "cancel" && points.some((point) => target[point] === BOTH)) return null;
  /** @type {[Seat, number][]} */
  const parts = points.flatMap((point) =>
    seats.filter(({ team }) => target[point] & team).map((seat) => [{ ...seat }, point]),
  );
  return { moves: new Map(parts), parts };
}

/**
 * How the seats could make exactly the target's stones at these points.
 * @param {number[]} points
 * @param {Board} target
 * @param {Seat[]} table
 */
function waysToPlace(points, target, table) {
  // Sorting similar seats together lets a dead end be dropped early.
  const seats = [...table].sort((one, other) => one.stone - other.stone);
  /** @type {Map<string, [Seat, number]>} */
  const parts = new Map();
  /** @type {Map<string, Moves | null>} */
  const known = new Map();

  /** @type {(next: number, lacking: number[]) => Moves | null} */
  function finish(next, lacking) {
    const givable = seats.slice(next).reduce((all, seat) => all | seat.stone, 0);
    if (lacking.some((colours) => colours & ~givable)) return null;
    if (next === seats.length) return new Map();
    const [seat, key] = [seats[next], `${next} ${lacking}`];
    if (known.has(key)) return known.get(key) ?? null;
    let way = finish(next + 1, lacking);
    points.forEach((point, at) => {
      if (seat.stone & ~target[point]) return;
      const left = lacking.map((colours, index) =>
        index === at ? colours & ~seat.stone : colours,
      );
      const rest = finish(next + 1, left);
      if (!rest) return;
      parts.set(`${next} ${point}`, [seat, point]);
      way ??= new Map([[seat, point], ...rest]);
    });
    known.set(key, way);
    return way;
  }

  const moves = finish(
    0,
    points.map((point) => target[point]),
  );
  return moves && { moves, parts: [...parts.values()] };
}
