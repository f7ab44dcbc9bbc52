// A game's rounds, and the variations that branch from them.

/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Board, Moves, Outcome } from "./rules.js" */
/** @import { History, Repeat, Threat } from "./repetition.js" */
/** @import { Variation } from "./link.js" */
import { MOST_ROUNDS, usualTeam } from "./game.js";
import { PASS, moveName } from "./points.js";
import { Problem, within } from "./problem.js";
import { keyOf, threatsOf } from "./repetition.js";
import { countOf, requireEmpty, resolve, stoneCount, without } from "./rules.js";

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

    // A link's counts include its own rounds, which are counted again later, so subtract them.
    const held = this.lineTo(this.present);
    this.older = game.older.map(({ repeat, moves }) => {
      const board = resolve(game.size, this.present.board, moves, game.collision).boards[2];
      const key = keyOf(board);
      const time = repeat.time - held.filter((round) => round.key === key).length;
      return { round: repeat.round, time: Math.max(time, 2), board, key };
    });
  }

  /** @type {(parent: Round, moves: Moves, isReal: boolean) => Round} */
  #add(parent, moves, isReal) {
    const outcome = resolve(this.game.size, parent.board, moves, this.game.collision);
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
    const same = childWith(parent, moves);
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
    const [name, repeated] = [moveName(size, move), this.#bansAfter(round).get(keyOf(boards[2]))];
    if (bansRepeats && captures[1].length) {
      throw new Problem(`${name} is suicide, which ordinary Go bans.`);
    } else if (repeated !== undefined) {
      throw new Problem(`${name} is banned by ko: it repeats the position after move ${repeated}.`);
    }
  }

  /**
   * Where seats take turns, the positions that the next move can't leave, and when each stood.
   * @type {(last: Round) => Map<string, number>}
   */
  #bansAfter(last) {
    const { bansRepeats, seats } = this.game;
    const held = this.lineTo(last).map(({ key, number }) => ({ key, round: number }));
    const all = [...this.older, ...held];
    // As the bot does, ordinary Go names the first time that it stood, and other games the last.
    const banned = bansRepeats
      ? all.reverse()
      : all.filter(({ round }) => (last.number + 1 - round) % seats.length === 0);
    return new Map(banned.map(({ key, round }) => [key, round]));
  }

  /**
   * Whether the page can be sure what a round repeats, though the link lacks earlier rounds.
   * @param {Round} round
   */
  canTellRepeat({ isReal, parent, moves, board }) {
    const { first, stonesBelow, takesTurns } = this.game;
    if (isReal || !first || (stonesBelow && stoneCount(board) >= stonesBelow)) return true;
    // Where all move at once, the bot lists only the ways in which every new stone stays.
    const allStay = [...moves].every(([{ team }, move]) => move === PASS || board[move] & team);
    const isInTurn = parent !== null && moves.has(this.toMove(parent));
    return parent !== null && this.knowsThreatsAfter(parent) && (takesTurns ? isInTurn : allStay);
  }

  /**
   * Whether the page knows every move that would repeat a position after a round.
   * @param {Round} round
   */
  knowsThreatsAfter(round) {
    const { first, stonesBelow, hasAllRepeats } = this.game;
    return !first || stonesBelow === 1 || (round === this.present && hasAllRepeats);
  }

  /**
   * The moves that substitutes have locked for the round after this one.
   * @type {(round: Round) => Moves}
   */
  locksAfter(round) {
    return round === this.present ? this.game.locks : new Map();
  }

  /**
   * The locked moves and the reader's draft.
   * @type {(round: Round) => Moves}
   */
  planAfter(round) {
    return new Map([...round.draft, ...this.locksAfter(round)]);
  }

  /**
   * Gives a round a new draft. Returns whether the old one had to be kept as a variation.
   * @type {(round: Round, draft: Moves) => boolean}
   */
  replaceDraft(round, draft) {
    const wouldBeLost = !includesMoves(draft, round.draft);
    if (wouldBeLost) this.play(round, this.planAfter(round));
    round.draft = new Map(draft);
    return wouldBeLost;
  }

  /** Takes away all of the reader's work. */
  clear() {
    for (const round of this.lineTo(this.present)) {
      const children = round.children.filter((child) => child.isReal);
      Object.assign(round, { children, next: children[0] ?? null, draft: new Map(), dead: null });
    }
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

  /** A round and all that follow it. The game's own come first at each fork. */
  rounds(first = this.root) {
    const all = [];
    const waiting = [first];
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
    const history = new Map(
      this.older.map((it) => [it.key, { round: it.round, time: it.time, board: it.board }]),
    );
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

  /** @type {(round: Round) => Threat[]} */
  threats(round) {
    const { size, takesTurns, bansRepeats } = this.game;
    if (!takesTurns) return threatsOf(this.game, this.history(round), round.board);
    const [seat, bans] = [this.toMove(round), this.#bansAfter(round)];
    return [...round.board.keys()].flatMap((point) => {
      if (round.board[point]) return [];
      const moves = new Map([[seat, point]]);
      const { boards, captures } = resolve(size, round.board, moves);
      const stood = bans.get(keyOf(boards[2]));
      if (stood === undefined || (bansRepeats && captures[1].length)) return [];
      return { repeat: { round: stood, time: 2 }, moves, parts: [...moves] };
    });
  }

  /**
   * Where seats take turns, whose turn follows a round. Teammates go round in order.
   * @type {(round: Round) => Seat}
   */
  toMove(round) {
    const [played] = round.children.find((child) => child.isReal)?.moves.keys() ?? [];
    const team =
      (round === this.present && this.game.toMove) || usualTeam(round.moves, round.board);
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

  /** @type {(round: Round, marks: [point: number, isDead: boolean][]) => void} */
  mark(round, marks) {
    round.dead = this.deadIn(round);
    for (const [point, isDead] of marks) round.dead[isDead ? "add" : "delete"](point);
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
      draft: new Map(round.draft),
      dead: round.dead && [...round.dead],
    };
  }

  /**
   * All that the reader has done from a round on, as variations that would bring it back.
   * @type {(first?: Round) => Variation[]}
   */
  workFrom(first) {
    return this.rounds(first)
      .filter((it) => it.draft.size || it.dead || (!it.isReal && !it.children.length))
      .map((it) => this.variationTo(it));
  }

  /**
   * The last of a variation's rounds that the tree has.
   * @type {(variation: Variation) => Round}
   */
  follow({ from, rounds }) {
    let round = this.lineTo(this.present)[from - this.game.first] ?? this.present;
    for (const moves of rounds) {
      const child = childWith(round, moves);
      if (!child) break;
      round = child;
    }
    return round;
  }

  /**
   * Plays a variation, and gives its last round.
   * @type {(variation: Variation) => Round}
   */
  graft({ from, rounds, draft, dead }) {
    let round = this.lineTo(this.present)[from - this.game.first];
    for (const moves of rounds) round = this.play(round, moves);
    for (const move of draft.values()) requireEmpty(this.game.size, round.board, move);
    if (draft.size && !this.game.takesTurns) this.replaceDraft(round, draft);
    if (dead) round.dead = new Set(dead.filter((point) => round.board[point]));
    return round;
  }
}

/** @type {(all: Moves, some: Moves) => boolean} */
export function includesMoves(all, some) {
  // By name, and each move once, as a crowd's team may play on one point several times.
  const left = [...all];
  return [...some].every(([{ name }, move]) => {
    const at = left.findIndex(([seat, played]) => seat.name === name && played === move);
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}

/** @type {(parent: Round, moves: Moves) => Round | undefined} */
const childWith = (parent, moves) =>
  parent.children.find((it) => it.moves.size === moves.size && includesMoves(it.moves, moves));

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
