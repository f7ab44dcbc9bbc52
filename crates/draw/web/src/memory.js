// The reader's work is kept in their browser for each game, so later links find it in any tab.
// None of it goes in the address, which people share.

/** @import { Game } from "./game.js" */
/** @import { Desk, MarkChange, Tab } from "./desk.js" */
/** @import { Variation } from "./link.js" */
/** @import { Moves } from "./rules.js" */
/** @import { Round } from "./tree.js" */
import { checksum } from "./bits.js";
import { changedMarks } from "./counting.js";
import { MOST_REMOVED } from "./desk.js";
import { moverFor, seatIndex } from "./game.js";
import { readText, writeText } from "./storage.js";

/** @typedef {[seat: number, move: number][]} KeptMoves */
/** @typedef {{ from: number, rounds: KeptMoves[], draft: KeptMoves, dead: number[] | null }} KeptVariation */
/** @typedef {KeptVariation & { position: string }} Anchored With its starting position. */
/** @typedef {{ dead: number[] | null, copied: number[], unsent: MarkChange[] }} KeptMarks */
/**
 * @typedef {object} Work
 * @property {string} seat The reader's own.
 * @property {Anchored[]} variations
 * @property {{ tab: Tab, variations: Anchored[], marks: MarkChange[] }[]} removed
 * @property {Record<string, { pick: number | null, copied: number | null }>} picks By position.
 * @property {Record<string, KeptMarks>} marks By position and by the bot's marks that they started
 *   from, so that a later link shows the bot's count and not an earlier guess.
 */
/** @typedef {{ tab: Tab, at: KeptVariation }} Place Where the reader was. */

/** @type {() => Work} */
const noWork = () => ({ seat: "", variations: [], removed: [], picks: {}, marks: {} });

/** @type {(round: Round) => string} */
const positionOf = ({ number, board }) => `${number} ${checksum(`${board}`)}`;

/**
 * A game with no number is known by its position.
 * @type {(desk: Desk) => string}
 */
function gameKey({ game: { number, size, seats, takesTurns }, tree }) {
  const table = `${size.width} ${size.height} ${takesTurns} ${seats.map((seat) => seat.name)}`;
  return `${number || positionOf(tree.present)} ${checksum(table)}`;
}

/** @type {(one: Desk, other: Desk) => boolean} */
export const isSamePosition = (one, other) =>
  gameKey(one) === gameKey(other) &&
  positionOf(one.tree.present) === positionOf(other.tree.present);

export class Memory {
  #desk;
  #key;
  #position;
  #marksKey;
  #realRounds;
  #work = noWork();
  /** What was last read or written, to tell whether another tab has written since. */
  #text = "";

  /** @param {Desk} desk */
  constructor(desk) {
    const { game, tree } = desk;
    this.#desk = desk;
    this.#key = gameKey(desk);
    this.#position = positionOf(tree.present);
    this.#marksKey = `${this.#position} ${game.markedAt} ${checksum(`${game.dead}`)}`;
    this.#realRounds = tree.lineTo(tree.present);
    this.refresh();
    desk.seat = desk.nextSeat();
  }

  /** @returns {Place} */
  get place() {
    const { tab, tree, round, game } = this.#desk;
    return {
      tab,
      at: { ...plainVariation(game, tree.variationTo(round)), draft: [], dead: null },
    };
  }

  /**
   * Goes as near to a place as still exists, and says whether it got there.
   * @param {Place} place
   */
  returnTo({ tab, at }) {
    const desk = this.#desk;
    const round = desk.tree.follow(seatedVariation(desk.game, at));
    desk.goTo(round);
    desk.open(tab);
    return round.number === at.from + at.rounds.length;
  }

  /** Takes the marks that the reader made on an earlier link to this position and never copied. */
  takeUnsentMarks() {
    const others = Object.entries(this.#work.marks).filter(
      ([key]) => key.startsWith(this.#position) && key !== this.#marksKey,
    );
    return others.flatMap(([, marks]) => marks.unsent.splice(0));
  }

  /** Takes in what other tabs have done, and says whether there was anything. */
  refresh() {
    const [desk, text] = [this.#desk, readText(this.#key)];
    if (text === this.#text) return false;
    const { place } = this;
    this.#text = text;
    desk.tree.clear();
    try {
      this.#load(text ? JSON.parse(text) : noWork());
    } catch {
      // The stored work is damaged, but the game must still open.
      desk.tree.clear();
    }
    this.returnTo(place);
    return true;
  }

  /** @param {Work} work */
  #load(work) {
    const [desk, marks] = [this.#desk, work.marks[this.#marksKey]];
    for (const it of work.variations.filter(this.#fits))
      desk.tree.graft(seatedVariation(desk.game, it));
    desk.removed = work.removed
      .filter(({ variations }) => variations.every(this.#fits))
      .map((it) => ({
        ...it,
        variations: it.variations.map((kept) => seatedVariation(desk.game, kept)),
      }));
    desk.ownSeat = desk.game.seats.find((seat) => seat.name === work.seat) ?? null;
    desk.pick = work.picks[this.#position]?.pick ?? null;
    desk.copiedPick = work.picks[this.#position]?.copied ?? null;
    desk.laterPicks = Object.entries(work.picks)
      .map(([position, it]) => ({ after: parseInt(position), moves: [it.pick, it.copied] }))
      .filter(({ after }) => after > desk.tree.present.number);
    if (marks?.dead) desk.tree.present.dead = new Set(marks.dead);
    desk.copiedMarks = marks?.copied ?? [];
    this.#work = work;
  }

  /** Work on positions that this link lacks is left as it is. */
  save() {
    const { tree, pick, copiedPick, removed, copiedMarks, ownSeat } = this.#desk;
    const [work, { dead, number }] = [this.#work, tree.present];
    const own = tree
      .workFrom()
      .map((it) => (it.from === number && !it.rounds.length ? { ...it, dead: null } : it));
    work.seat = ownSeat?.name ?? "";
    work.variations = [
      ...work.variations.filter((it) => !this.#fits(it)),
      ...own.map(this.#anchored),
    ];
    work.removed = [
      ...work.removed.filter(({ variations }) => !variations.every(this.#fits)),
      ...removed.map((it) => ({ ...it, variations: it.variations.map(this.#anchored) })),
    ].slice(-MOST_REMOVED);
    if ((pick ?? copiedPick) === null) delete work.picks[this.#position];
    else work.picks[this.#position] = { pick, copied: copiedPick };
    if (dead) {
      const unsent = changedMarks(tree).filter((point) => !copiedMarks.includes(point));
      work.marks[this.#marksKey] = {
        dead: [...dead],
        copied: copiedMarks,
        unsent: unsent.map((point) => [point, dead.has(point)]),
      };
    }
    const isEmpty = JSON.stringify(work) === JSON.stringify(noWork());
    const text = isEmpty ? "" : JSON.stringify(work);
    if (text !== this.#text) writeText(this.#key, (this.#text = text));
  }

  /** @type {(number: number) => string | undefined} */
  #positionAfter(number) {
    const round = this.#realRounds[number - this.#desk.game.first];
    return round && positionOf(round);
  }

  /** @type {(kept: Anchored) => boolean} */
  #fits = ({ from, position }) => position === this.#positionAfter(from);

  /** @type {(variation: Variation) => Anchored} */
  #anchored = (variation) => ({
    ...plainVariation(this.#desk.game, variation),
    position: this.#positionAfter(variation.from) ?? "",
  });
}

/**
 * A variation with each seat as its index.
 * @type {(game: Game, variation: Variation) => KeptVariation}
 */
export function plainVariation(game, { from, rounds, draft, dead }) {
  /** @type {(moves: Moves) => KeptMoves} */
  const plain = (moves) => [...moves].map(([seat, move]) => [seatIndex(game, seat), move]);
  return { from, rounds: rounds.map(plain), draft: plain(draft), dead };
}

/** @type {(game: Game, kept: KeptVariation) => Variation} */
export function seatedVariation(game, { from, rounds, draft, dead }) {
  /** @type {(moves: KeptMoves) => Moves} */
  const seated = (moves) =>
    new Map(moves.map(([seat, move]) => [moverFor(game, game.seats[seat]), move]));
  return { from, rounds: rounds.map(seated), draft: seated(draft), dead };
}
