// The page's own resolver. Tests compare it with the arbiter's.

/** @import { Size } from "./points.js" */
/** @import { Seat } from "./colours.js" */
import { BLACK, BOTH, COLOURS, WHITE, coloursOf } from "./colours.js";
import { PASS, inOrder, moveName } from "./points.js";
import { Problem } from "./problem.js";

/** @typedef {Uint16Array} Board The stone at each point. */
/** @typedef {Map<Seat, number>} Moves A seat that is left out plays nothing. */
/** @typedef {{ colour: number, stones: number[], liberties: number[] }} Chain */
/**
 * @typedef {object} Outcome
 * @property {[Board, Board, Board]} boards With the stones placed, and after each step.
 * @property {[Chain[], Chain[]]} captures The old chains, and the new.
 * @property {Chain[]} saved New chains that had no liberty until the old ones went.
 */
/** @typedef {{ stones: number, territory: number }} Tally */

/**
 * The connected points that `belong`, which are marked as `seen`, and the points next to them.
 * @param {Size} size
 * @param {number} start
 * @param {(point: number) => boolean} belongs
 * @param {Uint8Array} seen
 */
function regionAt(size, start, belongs, seen) {
  const inside = [start];
  /** @type {number[]} */
  const border = [];
  seen[start] = 1;
  for (const point of inside) {
    for (const next of size.around[point]) {
      if (seen[next]) continue;
      if (belongs(next)) {
        seen[next] = 1;
        inside.push(next);
      } else border.push(next);
    }
  }
  return { inside, border };
}

/** @type {(size: Size, board: Board, point: number, colour: number, seen?: Uint8Array) => Chain} */
export function chainAt(size, board, point, colour, seen = new Uint8Array(size.area)) {
  const { inside, border } = regionAt(size, point, (next) => (board[next] & colour) > 0, seen);
  const liberties = new Set(border.filter((next) => !board[next]));
  return { colour, stones: inOrder(inside), liberties: inOrder(liberties) };
}

/**
 * Every chain of these colours, by colour and then by point.
 * @type {(size: Size, board: Board, colours?: number[]) => Chain[]}
 */
export function chainsOf(size, board, colours = COLOURS) {
  return colours.flatMap((colour) => {
    const seen = new Uint8Array(size.area);
    const chains = [];
    for (let point = 0; point < size.area; point++) {
      if (board[point] & colour && !seen[point]) {
        chains.push(chainAt(size, board, point, colour, seen));
      }
    }
    return chains;
  });
}

/** @type {(size: Size, board: Board) => Chain[]} */
export const inAtari = (size, board) =>
  chainsOf(size, board).filter((chain) => chain.liberties.length === 1);

/**
 * The chains with no liberty. Liberties spread through all colours at once, which is much quicker
 * than listing every chain in every round.
 * @type {(size: Size, board: Board) => Chain[]}
 */
function breathless(size, board) {
  const breathing = new Uint16Array(size.area);
  const waiting = [];
  for (let point = 0; point < size.area; point++) {
    if (!board[point]) waiting.push(point);
  }
  for (const point of waiting) {
    const gives = board[point] ? breathing[point] : ~0;
    for (const next of size.around[point]) {
      if (board[next] & gives & ~breathing[next]) {
        breathing[next] |= board[next] & gives;
        waiting.push(next);
      }
    }
  }
  const chains = [];
  for (let point = 0; point < size.area; point++) {
    if (board[point] === breathing[point]) continue;
    for (const colour of coloursOf(board[point] & ~breathing[point])) {
      const chain = chainAt(size, board, point, colour);
      // So that it isn't listed again at its next stone.
      for (const stone of chain.stones) breathing[stone] |= colour;
      chains.push(chain);
    }
  }
  return chains.sort((one, other) => one.colour - other.colour);
}

/** @type {(board: Board, points: Iterable<number>) => Board} */
export function without(board, points) {
  const rest = board.slice();
  for (const point of points) rest[point] = 0;
  return rest;
}

/** @type {(board: Board) => number} */
export const stoneCount = (board) => board.reduce((count, stone) => count + Number(stone > 0), 0);

/** @type {(chains: Chain[]) => number[]} */
export const stonesIn = (chains) => inOrder(new Set(chains.flatMap((chain) => chain.stones)));

/** @type {(size: Size, board: Board, move: number) => void} */
export function requireEmpty(size, board, move) {
  if (move !== PASS && board[move])
    throw new Problem(`${moveName(size, move)} already has a stone.`);
}

/**
 * How many of Black's moves, and how many of White's, are on a point.
 * @type {(moves: Moves, point: number) => number[]}
 */
export const movesOn = (moves, point) =>
  [BLACK, WHITE].map(
    (team) => [...moves].filter(([seat, move]) => move === point && seat.team === team).length,
  );

/** @type {(size: Size, before: Board, moves: Moves, collision?: string) => Outcome} */
export function resolve(size, before, moves, collision = "") {
  const placed = before.slice();
  for (const [seat, move] of moves) {
    requireEmpty(size, before, move);
    if (move !== PASS) placed[move] |= seat.stone;
  }
  for (const point of moves.values()) {
    if (placed[point] !== BOTH) continue;
    const [black, white] = movesOn(moves, point);
    if (collision === "cancel") placed[point] = 0;
    if (collision === "majority" && black !== white) placed[point] = black > white ? BLACK : WHITE;
  }
  return capture(size, before, placed);
}

/**
 * Old chains with no liberty go, and then new chains that still have none.
 * @type {(size: Size, before: Board, placed: Board) => Outcome}
 */
export function capture(size, before, placed) {
  const doomed = breathless(size, placed);
  const old = doomed.filter((chain) => chain.stones.every((point) => before[point]));
  const fresh = doomed.filter((chain) => !old.includes(chain));
  const between = old.length ? without(placed, stonesIn(old)) : placed;
  /** @type {(point: number) => boolean} */
  const breathes = (point) => [point, ...size.around[point]].some((next) => !between[next]);
  const lost = fresh.filter((chain) => !chain.stones.some(breathes));
  const after = lost.length ? without(between, stonesIn(lost)) : between;
  const saved = fresh
    .map((chain) => ({ ...chain, stones: chain.stones.filter((point) => after[point]) }))
    .filter((chain) => chain.stones.length);
  return { boards: [placed, between, after], captures: [old, lost], saved };
}

/**
 * Counts a board with every stone alive. `owners` has the teams that each empty point scores for.
 * @param {Size} size
 * @param {Board} board
 */
export function countOf(size, board) {
  const owners = new Uint8Array(size.area);
  const seen = new Uint8Array(size.area);
  for (let start = 0; start < size.area; start++) {
    if (board[start] || seen[start]) continue;
    const { inside, border } = regionAt(size, start, (point) => !board[point], seen);
    const teams = border.reduce((common, point) => common & board[point], BOTH);
    for (const point of inside) owners[point] = teams;
  }
  /** @type {(teams: number) => Tally} */
  const tally = (teams) => ({
    stones: board.filter((stone) => (stone & teams) === teams).length,
    territory: owners.filter((owner) => (owner & teams) === teams).length,
  });
  return { owners, black: tally(BLACK), white: tally(WHITE), shared: tally(BOTH) };
}
