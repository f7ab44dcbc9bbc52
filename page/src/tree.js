// A game's rounds, and the variations that branch from them.

/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Board, Moves, Outcome } from "./rules.js" */
/** @import { History, Repeat } from "./repetition.js" */
/** @import { Variation } from "./link.js" */
import { BLACK, BOTH, WHITE } from "./colours.js";
import { MOST_ROUNDS } from "./game.js";
import { PASS, moveName } from "./points.js";
import { Problem, within } from "./problem.js";
import { keyOf, threatsOf } from "./repetition.js";
import { countOf, requireEmpty, resolve, without } from "./rules.js";

/**
 * A round, and the position after it.
 * @typedef {object} Round
 * @property {number} number
 * @property {Board} board
 * @property {string} key
 * @property {Moves} moves
 * @property {Outcome | null} outcome The first position has none.
 * @property {boolean} isReal Whether it was played in the game.
 * @property {Round | null} parent
 * @property {Round[]} children The game's own comes first.
 * @property {Round | null} next The child that was last visited.
 * @property {Moves} draft The stones that the reader has placed for the next round.
 * @property {Set<number> | null} dead The reader's marks, if they have made any.
 */

export class Tree {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.root = roundOf(game.first, game.start);
    /** @type {Round} The latest round of the game itself. */
    this.present = this.root;
    for (const moves of game.rounds) {
      const place = `${game.takesTurns ? "Move" : "Round"} ${this.present.number + 1}`;
      this.present = within(place, () => this.#add(this.present, moves, true));
    }
    for (const move of game.locks.values()) requireEmpty(game.size, this.present.board, move);

    // A link tells how often these have stood in all, and the rounds that it holds are counted anew.
    const held = this.lineTo(this.present);
    this.older = game.older.map(({ repeat, moves }) => {
      const board = resolve(game.size, this.present.board, moves).boards[2];
      const key = keyOf(board);
      const time = repeat.time - held.filter((round) => round.key === key).length;
      return { round: repeat.round, time: Math.max(time, 2), board };
    });
  }

  /** @type {(parent: Round, moves: Moves, isReal: boolean) => Round} */
  #add(parent, moves, isReal) {
    const outcome = resolve(this.game.size, parent.board, moves);
    const child = {
      ...roundOf(parent.number + 1, outcome.boards[2]),
      moves,
      outcome,
      isReal,
      parent,
    };
    const edits = isReal && this.game.edits.get(child.number);
    if (edits) child.board = child.board.map((stone, point) => edits.get(point) ?? stone);
    parent.children.push(child);
    return (parent.next = child);
  }

  /**
   * Plays a round, unless the tree has it already.
   * @type {(parent: Round, moves: Moves) => Round}
   */
  play(parent, moves) {
    const same = parent.children.find(
      (child) =>
        child.moves.size === moves.size &&
        [...moves].every(([seat, move]) => child.moves.get(seat) === move),
    );
    if (same) return (parent.next = same);
    if (parent.number >= MOST_ROUNDS) throw new Problem(`No game goes past ${MOST_ROUNDS} rounds.`);
    return this.#add(parent, new Map(moves), false);
  }

  /**
   * Throws if the move can't be played after that round.
   * @type {(round: Round, seat: Seat, move: number) => void}
   */
  check(round, seat, move) {
    const { size, bansRepeats, takesTurns } = this.game;
    requireEmpty(size, round.board, move);
    if (!takesTurns || move === PASS) return;
    const { captures, boards } = resolve(size, round.board, new Map([[seat, move]]));
    const [name, repeated] = [moveName(size, move), this.#banning(round, keyOf(boards[2]))];
    if (bansRepeats && captures[1].length) {
      throw new Problem(`${name} is suicide, which ordinary Go bans.`);
    } else if (repeated) {
      throw new Problem(
        `${name} is banned by ko: it repeats the position after move ${repeated.number}.`,
      );
    }
  }

  /**
   * Where seats take turns, the round that bans the next from leaving that position.
   * @type {(last: Round, key: string) => Round | undefined}
   */
  #banning(last, key) {
    const period = this.game.bansRepeats ? 1 : this.game.seats.length;
    return this.lineTo(last).find(
      (it) => it.key === key && !((last.number + 1 - it.number) % period),
    );
  }

  /**
   * The moves that substitutes have locked for the round after this one.
   * @type {(round: Round) => Moves}
   */
  locksAfter(round) {
    return round === this.present ? this.game.locks : new Map();
  }

  /**
   * Those, and the reader's own stones.
   * @type {(round: Round) => Moves}
   */
  planAfter(round) {
    return new Map([...round.draft, ...this.locksAfter(round)]);
  }

  /** @param {Round} round */
  remove(round) {
    const { parent } = round;
    if (!parent || round.isReal) return;
    parent.children = parent.children.filter((child) => child !== round);
    parent.next = parent.children[0] ?? null;
  }

  /**
   * From the first position up to a round.
   * @param {Round} last
   */
  lineTo(last) {
    const line = [last];
    for (let round = last.parent; round; round = round.parent) line.push(round);
    return line.reverse();
  }

  /**
   * The same, and on from there as the reader last went.
   * @param {Round} round
   */
  lineThrough(round) {
    while (round.next) round = round.next;
    return this.lineTo(round);
  }

  /** From now on each of the game's rounds leads to the next, and not into a variation. */
  followGame() {
    for (const round of this.lineTo(this.present))
      round.next = round.children.find((it) => it.isReal) ?? null;
  }

  /** Every round. The game's own come first at each fork. */
  rounds() {
    const all = [];
    const waiting = [this.root];
    for (let round; (round = waiting.pop());) {
      all.push(round);
      waiting.push(...[...round.children].reverse());
    }
    return all;
  }

  /** The last round of each variation. */
  ends() {
    return this.rounds().filter((round) => !round.isReal && !round.children.length);
  }

  /**
   * The positions up to and including a round's.
   * @type {(last: Round) => History}
   */
  history(last) {
    const history = new Map(this.older.map((it) => [keyOf(it.board), { ...it }]));
    for (const { key, number, board, outcome } of this.lineTo(last)) {
      const known = history.get(key);
      if (known) known.time++;
      else history.set(key, { round: number, time: 2, board: outcome?.boards[2] ?? board });
    }
    return history;
  }

  /** @type {(round: Round) => Repeat | undefined} */
  repeatOf(round) {
    return round.parent ? this.history(round.parent).get(round.key) : undefined;
  }

  /** @param {Round} round */
  threats(round) {
    const { size, seats, takesTurns } = this.game;
    const history = this.history(round);
    const all = threatsOf(size, history, round.board, takesTurns ? [this.toMove(round)] : seats);
    /** @type {(moves: Moves) => string} */
    const after = (moves) => keyOf(resolve(size, round.board, moves).boards[2]);
    return all.filter((it) => !takesTurns || this.#banning(round, after(it.moves)));
  }

  /**
   * Where seats take turns, whose turn follows a round. Teammates go round in order.
   * @type {(round: Round) => Seat}
   */
  toMove(round) {
    const [played] = round.children.find((child) => child.isReal)?.moves.keys() ?? [];
    const [last] = round.moves.keys();
    const isHandicap = round.board.reduce((all, stone) => all | stone, 0) === BLACK;
    const usual = last ? BOTH ^ last.team : isHandicap ? WHITE : BLACK;
    const team = (round === this.present && this.game.toMove) || usual;
    const seats = this.game.seats.filter((seat) => seat.team === team);
    return played ?? seats[Math.floor(round.number / 2) % seats.length] ?? this.game.seats[0];
  }

  /**
   * The stones that are marked dead after a round: by the reader, or else in the game.
   * @type {(round: Round) => Set<number>}
   */
  deadIn(round) {
    const agreed = round === this.present ? this.game.dead : [];
    return round.dead ?? new Set(agreed.filter((point) => round.board[point]));
  }

  /**
   * Without its dead stones.
   * @param {Round} round
   */
  countAfter(round) {
    return countOf(this.game.size, without(round.board, this.deadIn(round)));
  }

  /** @type {(round: Round) => Variation} */
  variationTo(round) {
    const rounds = this.lineTo(round).filter((it) => !it.isReal);
    return {
      from: round.number - rounds.length,
      rounds: rounds.map((it) => it.moves),
      draft: round.draft,
      dead: round.dead && [...round.dead],
    };
  }

  /**
   * Plays a variation, and gives its last round.
   * @type {(variation: Variation) => Round}
   */
  graft({ from, rounds, draft, dead }) {
    let round = this.lineTo(this.present)[from - this.game.first];
    for (const moves of rounds) round = this.play(round, moves);
    for (const move of draft.values()) requireEmpty(this.game.size, round.board, move);
    if (draft.size && !this.game.takesTurns) round.draft = new Map(draft);
    if (dead) round.dead = new Set(dead.filter((point) => round.board[point]));
    return round;
  }
}

/** @type {(number: number, board: Board) => Round} */
const roundOf = (number, board) => ({
  number,
  board,
  key: keyOf(board),
  moves: new Map(),
  outcome: null,
  isReal: true,
  parent: null,
  children: [],
  next: null,
  draft: new Map(),
  dead: null,
});
