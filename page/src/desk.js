// What the reader is looking at, and all that they can do. Nothing here touches the document.

/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Moves } from "./rules.js" */
/** @import { Round } from "./tree.js" */
import { BOTH, coloursOf, stoneName } from "./colours.js";
import { PASS, moveName } from "./points.js";
import { Problem } from "./problem.js";
import { chainAt, chainsOf, inAtari, stonesIn } from "./rules.js";
import { Tree } from "./tree.js";
import {
  atariLines,
  capitalised,
  chainLine,
  countLine,
  counted,
  moveList,
  pointList,
  repeatLines,
  roundName,
  stepStories,
  story,
  unitOf,
} from "./words.js";

/** @typedef {"rounds" | "plan" | "count" | "move"} Tab */
/** @typedef {string[]} Answer All of it is spoken, and its first line is shown under the board. */

export const ONLY_THE_BOT = "Only the bot's confirmation counts.";
export const STEP_NAMES = ["Stones land", "Step 1", "Step 2"];

export class Desk {
  /** @type {Tab} */
  tab = "rounds";
  /** @type {number | null} One step of the round's captures, or none for the whole round. */
  step = null;
  /** @type {number | null} The stone whose chains are shown. */
  touched = null;
  /** One of that stone's colours, to show that chain alone, or 0. */
  touchedColour = 0;
  /** The only colour that is shown, or 0. */
  colour = 0;
  showsAtari = false;
  showsRepeats = false;
  marksGroups = true;
  /** @type {number | null} The move to send. No link can hold it. */
  pick = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.tree = new Tree(game);
    this.round = this.tree.present;
    this.seat = this.#nextSeat();
    if (game.stage === "counting") this.tab = "count";
  }

  /** A move is picked on the latest position, wherever the reader has been. */
  get shown() {
    return this.tab === "move" ? this.tree.present : this.round;
  }

  get board() {
    const { outcome, board } = this.shown;
    return outcome && this.step !== null ? outcome.boards[this.step] : board;
  }

  /** The chains that are brought out: those of a stone, or of a colour. */
  get chains() {
    const { touched, board, colour } = this;
    const { size } = this.game;
    if (touched !== null)
      return coloursOf(this.touchedColour || board[touched]).map((it) =>
        chainAt(size, board, touched, it),
      );
    return colour ? chainsOf(size, board, [colour]) : [];
  }

  /**
   * The next round's stones that are on the board: locked ones, and the reader's while they plan.
   * @returns {Moves}
   */
  get planned() {
    if (this.tab === "count" || this.step !== null) return new Map();
    return this.tab === "plan" ? this.tree.planAfter(this.shown) : this.tree.locksAfter(this.shown);
  }

  /** What there is to share: no more than the board shows. */
  get variation() {
    const { from, rounds, draft, dead } = this.tree.variationTo(this.shown);
    const showsDraft = this.tab === "plan" && this.step === null;
    return {
      from,
      rounds,
      draft: showsDraft ? draft : new Map(),
      dead: this.tab === "count" ? dead : null,
    };
  }

  /** Why no move can be sent, if none can. */
  get whyNoMove() {
    if (!this.game.number)
      return "This board isn't one of the bot's games, so there is no move to send.";
    return {
      lobby: "The game hasn't begun, so there is no move to send.",
      counting: "Play has stopped for the count, so there is no move to send.",
      over: "The game is over, so there is no move to send.",
      part: "This link leaves out the latest rounds. Open the newest link in the game's thread.",
    }[this.game.stage];
  }

  /** @type {(after?: Seat) => Seat} */
  #nextSeat(after) {
    const { seats, takesTurns } = this.game;
    if (takesTurns) return this.tree.toMove(this.round);
    const from = after ? seats.indexOf(after) + 1 : 0;
    const inTurn = [...seats.slice(from), ...seats.slice(0, from)];
    const plan = this.tree.planAfter(this.round);
    return inTurn.find((seat) => !plan.has(seat)) ?? after ?? seats[0];
  }

  /** @type {(tab: Tab) => void} */
  open(tab) {
    this.tab = tab;
    this.step = this.touched = null;
    if (tab !== "plan" && this.shown.isReal) this.tree.followGame();
  }

  /**
   * If the action fails, all that it did is undone.
   * @type {(action: () => Answer) => Answer}
   */
  attempt(action) {
    const before = { ...this };
    const rounds = new Map(
      this.tree
        .rounds()
        .map((it) => [it, { next: it.next, children: [...it.children], draft: new Map(it.draft) }]),
    );
    try {
      return action();
    } catch (error) {
      Object.assign(this, before);
      for (const [round, was] of rounds) Object.assign(round, was);
      throw error;
    }
  }

  /** @type {(round: Round) => Answer} */
  goTo(round) {
    for (let child = round; child.parent; child = child.parent) child.parent.next = child;
    this.round = round;
    this.open(this.tab === "move" ? "rounds" : this.tab);
    this.seat = this.#nextSeat();
    return this.describe();
  }

  /** @returns {Answer} */
  describe() {
    const { game, shown } = this;
    const name = roundName(game, shown);
    const moves = shown.parent ? moveList(game.size, shown.moves) || "nobody moved" : "";
    const taken = stonesIn(shown.outcome?.captures.flat() ?? []).length;
    const captures = taken ? ` ${counted(taken, "stone")} captured.` : "";
    const missed = game.seats.filter((seat) => !shown.moves.has(seat)).map((seat) => seat.name);
    const tellsMisses = shown.isReal && shown.moves.size && !game.takesTurns && missed.length;
    return [
      `${name}.${captures}`,
      ...(moves ? [`${capitalised(moves)}.`] : []),
      ...(tellsMisses ? [`Missed: ${missed.join(", ")}.`] : []),
      ...story(this.tree, shown),
      ...(shown.next?.isReal === false && shown.isReal ? ["Next leads into your variation."] : []),
    ];
  }

  /** @type {(by: number) => Answer} */
  go(by) {
    const line = this.tree.lineThrough(this.shown);
    const round = line[Math.min(Math.max(line.indexOf(this.shown) + by, 0), line.length - 1)];
    if (round !== this.shown) return this.goTo(round);
    return [
      `${roundName(this.game, round)}. Nothing comes ${by < 0 ? "before" : "after"} it here.`,
    ];
  }

  /** @type {(number: number) => Answer} */
  goToNumber(number) {
    const line = this.tree.lineThrough(this.shown);
    const { present } = this.tree;
    const round = [line, this.tree.lineTo(present)]
      .map((it) => it[number - this.game.first])
      .find(Boolean);
    if (round) return this.goTo(round);
    const last = Math.max(this.game.first + line.length - 1, present.number);
    throw new Problem(`This page has ${unitOf(this.game)}s ${this.game.first} to ${last}.`);
  }

  /** @type {(step: number | null) => Answer} */
  showStep(step) {
    if (!this.shown.outcome?.captures.flat().length)
      throw new Problem("This round captured nothing.");
    this.open(this.tab === "plan" ? "plan" : "rounds");
    this.step = step;
    if (step === null) return this.describe();
    const lines = stepStories(this.game, this.shown)[step];
    if (!step) return ["All the round's stones land at once.", ...lines];
    return lines.length ? lines : [`Step ${step}: no ${step === 1 ? "old" : "new"} chain goes.`];
  }

  /**
   * A click, or Enter, or a typed point.
   * @type {(point: number) => Answer}
   */
  touch(point) {
    if (this.tab === "count") return this.mark([point], !this.tree.deadIn(this.round).has(point));
    if (point === this.touched) return this.#nextChain(point);
    if (this.board[point]) return this.inspect(point);
    if (this.touched !== null && this.tab === "rounds") return this.inspect(null);
    return this.play(point);
  }

  /** @type {(move: number) => Answer} */
  play(move) {
    return this.tab === "move" ? this.choose(move) : this.place(this.seat, move);
  }

  /** @type {(point: number | null) => Answer} */
  inspect(point) {
    if (this.tab === "count") this.open("rounds");
    this.touched = point !== null && this.board[point] ? point : null;
    this.touchedColour = 0;
    if (point === null) return ["The whole board is shown."];
    const { size } = this.game;
    if (this.touched === null) {
      const planned = moveList(
        size,
        new Map([...this.planned].filter(([, move]) => move === point)),
      );
      return [`${moveName(size, point)} is empty.${planned && ` Planned: ${planned}.`}`];
    }
    const chains = this.chains;
    const brief = chains.map((it) => `${stoneName(it.colour)} ${it.liberties.length}`).join(", ");
    return [
      `${moveName(size, point)} is ${stoneName(this.board[point])}. Liberties: ${brief}.`,
      ...chains.map((chain) => chainLine(size, chain)),
    ];
  }

  /**
   * Touching a stone again shows each of its chains alone, and at last the whole board.
   * @type {(point: number) => Answer}
   */
  #nextChain(point) {
    const colours = coloursOf(this.board[point]);
    const next = colours.length > 1 && colours.find((colour) => colour > this.touchedColour);
    if (!next) return this.inspect(null);
    this.touchedColour = next;
    return [chainLine(this.game.size, this.chains[0])];
  }

  /** @type {(seat: Seat) => Answer} */
  select(seat) {
    this.open("plan");
    this.seat = seat;
    return [`Choose a point for ${seat.name}.`];
  }

  /**
   * Where seats take turns it is played at once. Otherwise it waits for the other seats.
   * @type {(seat: Seat, move: number) => Answer}
   */
  place(seat, move) {
    const { round, tree, game } = this;
    const lock = tree.locksAfter(round).get(seat) ?? move;
    if (lock !== move)
      throw new Problem(`A substitute has locked ${moveName(game.size, lock)} for ${seat.name}.`);
    tree.check(round, seat, move);
    this.open("plan");
    if (game.takesTurns) {
      const [name, ...rest] = this.goTo(tree.play(round, new Map([[seat, move]])));
      return [`${name} ${rest.shift()}`, ...rest, `${capitalised(this.seat.name)} to play.`];
    }
    round.draft.delete(seat);
    const collides =
      move !== PASS &&
      [...tree.planAfter(round)].some(([other, at]) => other !== seat && at === move);
    round.draft.set(seat, move);
    this.seat = this.#nextSeat(seat);
    const next = tree.planAfter(round).has(this.seat)
      ? "Now resolve the round."
      : `Next is ${this.seat.name}, or resolve.`;
    const placed = `${capitalised(seat.name)} ${moveName(game.size, move)}`;
    return [`${placed}${collides ? ", a collision" : ""}. ${next}`];
  }

  /** @returns {Answer} */
  resolve() {
    const { round } = this;
    const plan = this.tree.planAfter(round);
    if (!plan.size) throw new Problem("Place a stone first, or pass.");
    const next = this.tree.play(round, plan);
    round.draft = new Map();
    this.open("plan");
    return this.goTo(next);
  }

  /**
   * Takes back the last stone. With none placed, it reopens the variation's last round.
   * @returns {Answer}
   */
  takeBack() {
    const { round, tree, game } = this;
    const [seat, move] = [...round.draft].at(-1) ?? [];
    this.open("plan");
    if (seat && move !== undefined) {
      round.draft.delete(seat);
      this.seat = seat;
      return [`Took back ${seat.name} ${moveName(game.size, move)}.`];
    }
    if (round.isReal || !round.parent) throw new Problem("There is nothing of yours to take back.");
    if (!round.children.length) tree.remove(round);
    const locks = tree.locksAfter(round.parent);
    if (!game.takesTurns)
      round.parent.draft = new Map([...round.moves].filter(([it]) => !locks.has(it)));
    this.goTo(round.parent);
    if (game.takesTurns) return [`Took back ${moveList(game.size, round.moves)}.`];
    return [`Round ${round.number} is open again, with its stones placed.`];
  }

  /**
   * Deletes a variation, back to where it forks.
   * @type {(end: Round) => Answer}
   */
  drop(end) {
    let first = end;
    while (first.parent && !first.parent.isReal && first.parent.children.length === 1)
      first = first.parent;
    const wasOnIt = this.tree.lineTo(this.round).includes(first);
    this.tree.remove(first);
    if (wasOnIt && first.parent) this.goTo(first.parent);
    return ["The variation is deleted."];
  }

  /** @returns {Answer} */
  showAll() {
    this.open(this.tab);
    this.colour = 0;
    return ["The whole board is shown."];
  }

  /** @type {(colour: number) => Answer} */
  showColour(colour) {
    this.open(this.tab === "count" ? "rounds" : this.tab);
    this.colour = colour;
    if (!colour) return ["All colours are shown."];
    const lines = this.chains.map((chain) => chainLine(this.game.size, chain));
    return [`Only ${stoneName(colour)} is shown: ${counted(lines.length, "chain")}.`, ...lines];
  }

  /** @type {(shows: boolean) => Answer} */
  showAtari(shows) {
    this.showsAtari = shows;
    if (!shows) return ["Atari is no longer marked."];
    const chains = inAtari(this.game.size, this.board).length;
    const lines = atariLines(this.game.size, this.board);
    return chains > 1 ? [`${chains} chains are in atari.`, ...lines] : lines;
  }

  /** @type {(shows: boolean) => Answer} */
  showRepeats(shows) {
    this.showsRepeats = shows;
    return shows ? repeatLines(this.tree, this.shown) : ["Repeats are no longer marked."];
  }

  /**
   * A group is the chain of its team's colour, as it is for the bot.
   * @type {(points: number[], isDead: boolean, groups?: boolean) => Answer}
   */
  mark(points, isDead, groups = this.marksGroups) {
    const { round, tree, game } = this;
    const stones = points.flatMap((point) => {
      const team = round.board[point] & BOTH;
      if (!team) throw new Problem(`${moveName(game.size, point)} has no stone to mark.`);
      const alone = team === BOTH || (!groups && round.board[point] !== team);
      return alone ? [point] : chainAt(game.size, round.board, point, team).stones;
    });
    this.open("count");
    const dead = (round.dead = tree.deadIn(round));
    for (const point of stones) {
      if (isDead) dead.add(point);
      else dead.delete(point);
    }
    const marked = pointList(game.size, [...new Set(stones)], 3);
    return [`Marked ${isDead ? "dead" : "alive"}: ${marked}. ${countLine(tree, round)}`];
  }

  /** @type {(move: number) => Answer} */
  choose(move) {
    if (this.whyNoMove) throw new Problem(this.whyNoMove);
    const { present } = this.tree;
    this.tree.check(present, this.tree.toMove(present), move);
    this.open("move");
    this.pick = move;
    const locked = [...this.game.locks].find(([, at]) => at === move && at !== PASS)?.[0];
    const collides = locked ? ` It would collide with ${locked.name}'s locked move.` : "";
    return [
      `You have picked ${moveName(this.game.size, move)}. It isn't sent yet.${collides}`,
      ONLY_THE_BOT,
    ];
  }
}
