// A desk is what the reader is looking at and working on. Neither this module nor those that act
// on a desk touch the document.

/** @import { Game } from "./game.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Me } from "./connection.js" */
/** @import { LiveGame } from "./live.js" */
/** @import { Variation } from "./link.js" */
/** @import { Moves } from "./rules.js" */
/** @import { Round } from "./tree.js" */
import { coloursOf } from "./colours.js";
import { hasMisses } from "./game.js";
import { readMove } from "./points.js";
import { Problem } from "./problem.js";
import { chainAt, chainsOf, inAtari, stonesIn } from "./rules.js";
import { Tree } from "./tree.js";
import {
  capitalised,
  counted,
  lockLine,
  moveList,
  repeatLine,
  roundName,
  story,
  unitOf,
} from "./words.js";

/** @typedef {"rounds" | "plan" | "count" | "move"} Tab */
/** @typedef {"stones" | "variations" | "look" | "share"} Drawer The part of Plan a phone shows. */
/** @typedef {string[]} Answer All of it is spoken, and its first line is shown under the board. */
/** @typedef {[point: number, isDead: boolean]} MarkChange */
/**
 * Work that can be brought back. The marks are for the end of the last variation.
 * @typedef {{ tab: Tab, variations: Variation[], marks: MarkChange[] }} Removed
 */

export const MOST_REMOVED = 50;

export class Desk {
  /** @type {Tab} */
  tab = "rounds";
  /** @type {Drawer} */
  drawer = "stones";
  /** @type {number | null} One step of the round's captures, or none for the whole round. */
  step = null;
  /** @type {number | null} The stone whose chains are shown. */
  touched = null;
  /** One of that stone's colours, to show that chain alone, or 0. */
  touchedColour = 0;
  /** @type {number | null} The crossed-out stone that has just been explained. */
  explained = null;
  /** The only colour that is shown, or 0. */
  colour = 0;
  showsAtari = false;
  showsRepeats = false;
  marksGroups = true;
  /** @type {number[]} The stones that a copied `dead` or `alive` command has named. */
  copiedMarks = [];
  /** @type {number | null} The move to send. No link can hold it. */
  pick = null;
  /** @type {number | null} The last pick copied, which may have been sent. */
  copiedPick = null;
  /** @type {{ after: number, moves: (number | null)[] }[]} Picks made in later rounds. */
  laterPicks = [];
  /** @type {Seat | null} The reader's seat, if they have said. */
  ownSeat = null;
  /** @type {Removed[]} The latest is last. */
  removed = [];
  /** @type {LiveGame | null} Only the live board has this. */
  live = null;
  /** @type {Me | null} Only a browser that is signed in there has this. */
  me = null;
  /** @type {string | null} The line that waits for a confirming touch. */
  awaited = null;
  /** Whether the last order didn't get through, so that its line for the chat is offered. */
  isCutOff = false;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.tree = new Tree(game);
    this.round = this.tree.present;
    this.seat = this.nextSeat();
    this.tab = this.mainTab;
  }

  /** @param {Me | null} me */
  signIn(me) {
    if (this.me && !me && !this.isCutOff) this.pick = null;
    this.me = me;
    const seat = this.game.seats.find((it) => it.name === me?.seat);
    if (seat && seat !== this.ownSeat) {
      this.ownSeat = seat;
      this.seat = this.nextSeat();
    }
    if (this.pick !== null && this.pick === this.standing)
      [this.pick, this.isCutOff] = [null, false];
  }

  /** The move that the arbiter holds for a signed-in player. */
  get standing() {
    return this.me?.standing ? readMove(this.game.size, this.me.standing) : null;
  }

  /**
   * Where the reader most likely wants to be.
   * @returns {Tab}
   */
  get mainTab() {
    if (this.game.stage === "counting" || this.game.ending === "count") return "count";
    return this.me?.seat && this.game.stage === "playing" ? "move" : "rounds";
  }

  /** @param {Desk} other */
  keepLookOf({ drawer, colour, showsAtari, showsRepeats, marksGroups }) {
    Object.assign(this, { drawer, colour, showsAtari, showsRepeats, marksGroups });
  }

  /** A move is picked on the latest position, wherever the reader has been. */
  get shown() {
    return this.tab === "move" ? this.tree.present : this.round;
  }

  get board() {
    const { outcome, board } = this.shown;
    return outcome && this.step !== null ? outcome.boards[this.step] : board;
  }

  get showsAll() {
    return this.touched === null && !this.colour;
  }

  /** The highlighted chains: those of a stone, or of a colour. */
  get chains() {
    const { touched, board, colour } = this;
    const { size } = this.game;
    if (touched !== null)
      return coloursOf(this.touchedColour || board[touched]).map((it) =>
        chainAt(size, board, touched, it),
      );
    return colour ? chainsOf(size, board, [colour]) : [];
  }

  /** Only among the shown chains. */
  get chainsInAtari() {
    if (this.showsAll) return inAtari(this.game.size, this.board);
    return this.chains.filter((chain) => chain.liberties.length === 1);
  }

  /** The stones that the round, or its step, takes. */
  get captured() {
    const { step, shown } = this;
    const captures = shown.outcome?.captures ?? [[], []];
    return stonesIn(step === null ? captures.flat() : captures[Math.max(step - 1, 0)]);
  }

  /**
   * The next round's stones that are on the board: locked ones, and the reader's while they plan.
   * @returns {Moves}
   */
  get planned() {
    if (this.tab === "count" || this.step !== null) return new Map();
    return this.tab === "plan" ? this.tree.planAfter(this.shown) : this.tree.locksAfter(this.shown);
  }

  /** The variation to share: only what the board shows. */
  get variation() {
    const { from, rounds, draft } = this.tree.variationTo(this.shown);
    const showsDraft = this.tab === "plan" && this.step === null;
    return {
      from,
      rounds,
      draft: showsDraft ? draft : new Map(),
      dead: this.tab === "count" ? [...this.tree.deadIn(this.shown)] : null,
    };
  }

  /** The seat that the pick is for, if that is known. */
  get pickingSeat() {
    return this.game.takesTurns ? this.tree.toMove(this.tree.present) : this.ownSeat;
  }

  /** Why no move can be sent, if none can. */
  get whyNoMove() {
    if (!this.game.number)
      return "This board isn't one of the bot's games, so there is no move to send.";
    if (this.me?.whyNoMove) return this.me.whyNoMove;
    return {
      lobby: "The game hasn't begun, so there is no move to send.",
      counting: "Play has stopped for the count, so there is no move to send.",
      over: "The game is over, so there is no move to send.",
      part: "This link leaves out the latest rounds. Open the newest link in the game's thread.",
    }[this.game.stage];
  }

  /**
   * The next seat that has no stone planned. The reader's own comes first. A crowd's team can
   * always play again.
   * @type {(after?: Seat) => Seat}
   */
  nextSeat(after) {
    const { seats, takesTurns, collision } = this.game;
    if (takesTurns) return this.tree.toMove(this.round);
    if (collision) return after ?? this.ownSeat ?? seats[0];
    const from = after ? seats.indexOf(after) + 1 : seats.indexOf(this.ownSeat ?? seats[0]);
    const inTurn = [...seats.slice(from), ...seats.slice(0, from)];
    const plan = this.tree.planAfter(this.round);
    return inTurn.find((seat) => !plan.has(seat)) ?? after ?? seats[0];
  }

  /** @type {(tab: Tab) => void} */
  open(tab) {
    if (tab !== this.tab) this.awaited = null;
    this.tab = tab;
    this.step = this.touched = this.explained = null;
    if (tab !== "plan" && this.shown.isReal) this.tree.followGame();
  }

  /**
   * Keeps work that is about to go, so that it can be brought back.
   * @type {(variations: Variation[], marks?: MarkChange[]) => void}
   */
  keepAside(variations, marks = []) {
    this.removed = [...this.removed, { tab: this.tab, variations, marks }].slice(-MOST_REMOVED);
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
    this.seat = this.nextSeat();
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
    const tellsMisses = shown.isReal && shown.moves.size && hasMisses(game) && missed.length;
    return [
      [`${name}.${captures}`, repeatLine(this.tree, shown), lockLine(this.tree, shown)]
        .filter(Boolean)
        .join(" "),
      ...(moves ? [`${capitalised(moves)}.`] : []),
      ...(tellsMisses ? [`Missed: ${missed.join(", ")}.`] : []),
      ...story(this.tree, shown),
      ...(shown.next?.isReal === false && shown.isReal ? ["Next leads into your variation."] : []),
    ];
  }

  /** @type {(by: number) => Answer} */
  go(by) {
    if (this.tab === "move")
      throw new Problem("Move shows the latest position. To step through the game, open Rounds.");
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
}
