// The reader's work is kept in their browser, by the position that it is about. So every link to
// that position finds it, in any tab. None of it goes in the address, which people share.

/** @import { Seat } from "./colours.js" */
/** @import { Desk, Removed, Tab } from "./desk.js" */
/** @import { Variation } from "./link.js" */
/** @import { Moves } from "./rules.js" */
import { checksum } from "./bits.js";

/** @typedef {[seat: number, move: number][]} KeptMoves */
/** @typedef {{ from: number, rounds: KeptMoves[], draft: KeptMoves, dead: number[] | null }} KeptVariation */
/**
 * @typedef {object} Work
 * @property {KeptVariation[]} variations
 * @property {{ tab: Tab, variations: KeptVariation[] }[]} removed
 * @property {number | null} pick
 * @property {Record<string, { dead: number[] | null, copied: number[] }>} marks By the bot's marks
 *   that they started from, so that a later link shows the bot's count and not an earlier guess.
 */
/** @typedef {{ tab: Tab, at: KeptVariation }} Place Where the reader was. */

const KEY_PREFIX = "arbiter-board-2 ";
/** In milliseconds: 90 days. */
const KEPT_FOR = 90 * 86_400_000;

/** @type {Map<string, string>} For a browser that allows no storage, or has no room. */
const unsaved = new Map();

/** @type {(key: string) => string} */
function readText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(KEY_PREFIX + key)?.replace(/^\d+ /, "") ?? "";
  } catch {
    return "";
  }
}

/** @type {(key: string, text: string) => void} */
function writeText(key, text) {
  try {
    if (text) localStorage.setItem(KEY_PREFIX + key, `${Date.now()} ${text}`);
    else localStorage.removeItem(KEY_PREFIX + key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

export function forgetOldWork() {
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(KEY_PREFIX) && parseInt(text) < Date.now() - KEPT_FOR)
        localStorage.removeItem(key);
    }
  } catch {
    // Nothing was stored.
  }
}

/** Whether the last thing that any tab copied was a secret move. */
export const isMoveCopied = () => readText("copied") !== "";

/** @type {(isMove: boolean) => void} */
export const noteCopied = (isMove) => writeText("copied", isMove ? "move" : "");

/** @type {(desk: Desk) => string} */
function gameKey({ game: { number, size, seats, takesTurns } }) {
  const table = `${size.width} ${size.height} ${takesTurns} ${seats.map((seat) => seat.name)}`;
  return `${number} ${checksum(table)}`;
}

/**
 * The same for all links to a game's latest position.
 * @type {(desk: Desk) => string}
 */
export const positionKey = (desk) =>
  `${gameKey(desk)} ${desk.tree.present.number} ${checksum(`${desk.tree.present.board}`)}`;

export class Memory {
  #desk;
  #key;
  /** @type {Work} */
  #work = { variations: [], removed: [], pick: null, marks: {} };
  /** What was last read or written, to tell whether another tab has written since. */
  #text = "";

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#key = positionKey(desk);
    this.refresh();
    desk.seat = desk.nextSeat();
  }

  get #marksKey() {
    return `${this.#desk.game.markedAt} ${checksum(`${this.#desk.game.dead}`)}`;
  }

  /** @returns {Place} */
  get place() {
    const { tab, tree, round } = this.#desk;
    return { tab, at: { ...this.#plain(tree.variationTo(round)), draft: [], dead: null } };
  }

  set place({ tab, at }) {
    const desk = this.#desk;
    if (at.from >= desk.game.first) desk.goTo(desk.tree.graft(this.#seated(at)));
    desk.open(tab);
  }

  /** Takes in what other tabs have done. */
  refresh() {
    const [desk, text] = [this.#desk, readText(this.#key)];
    desk.ownSeat = desk.game.seats.find((it) => it.name === readText(gameKey(desk))) ?? null;
    if (text === this.#text) return;
    const { place } = this;
    this.#text = text;
    desk.tree.clear();
    try {
      this.#load(text ? JSON.parse(text) : { variations: [], removed: [], pick: null, marks: {} });
    } catch {
      // Something else has written over it. The game itself must still open.
      desk.tree.clear();
    }
    this.place = place;
  }

  /** @param {Work} work */
  #load(work) {
    const [desk, marks] = [this.#desk, work.marks[this.#marksKey]];
    for (const it of work.variations) {
      if (it.from >= desk.game.first) desk.tree.graft(this.#seated(it));
    }
    desk.removed = work.removed.map(({ tab, variations }) => ({
      tab,
      variations: variations.map((it) => this.#seated(it)),
    }));
    desk.pick = work.pick;
    desk.tree.present.dead = marks?.dead ? new Set(marks.dead) : null;
    desk.copiedMarks = marks?.copied ?? [];
    this.#work = work;
  }

  save() {
    const { game, tree, pick, removed, copiedMarks, ownSeat } = this.#desk;
    const { dead, number } = tree.present;
    const own = tree.workFrom().map((it) => this.#plain(it));
    for (const it of own) if (it.from === number && !it.rounds.length) it.dead = null;
    const marks = { ...this.#work.marks };
    if (dead) marks[this.#marksKey] = { dead: [...dead], copied: copiedMarks };
    this.#work = {
      // A longer link may have had rounds that this one lacks.
      variations: [...this.#work.variations.filter((it) => it.from < game.first), ...own],
      removed: removed.map((it) => this.#plainRemoved(it)),
      pick,
      marks,
    };
    const isEmpty =
      !this.#work.variations.length &&
      !removed.length &&
      pick === null &&
      !Object.keys(marks).length;
    const text = isEmpty ? "" : JSON.stringify(this.#work);
    if (text !== this.#text) writeText(this.#key, (this.#text = text));
    writeText(gameKey(this.#desk), ownSeat?.name ?? "");
  }

  /** @param {Removed} removed */
  #plainRemoved({ tab, variations }) {
    return { tab, variations: variations.map((it) => this.#plain(it)) };
  }

  /** @type {(variation: Variation) => KeptVariation} */
  #plain(variation) {
    return plainVariation(this.#desk.game.seats, variation);
  }

  /** @type {(kept: KeptVariation) => Variation} */
  #seated(kept) {
    return seatedVariation(this.#desk.game.seats, kept);
  }
}

/**
 * With each seat as its place among the game's.
 * @type {(seats: Seat[], variation: Variation) => KeptVariation}
 */
export function plainVariation(seats, { from, rounds, draft, dead }) {
  /** @type {(moves: Moves) => KeptMoves} */
  const plain = (moves) => [...moves].map(([seat, move]) => [seats.indexOf(seat), move]);
  return { from, rounds: rounds.map(plain), draft: plain(draft), dead };
}

/** @type {(seats: Seat[], kept: KeptVariation) => Variation} */
export function seatedVariation(seats, { from, rounds, draft, dead }) {
  /** @type {(moves: KeptMoves) => Moves} */
  const seated = (moves) => new Map(moves.map(([seat, move]) => [seats[seat], move]));
  return { from, rounds: rounds.map(seated), draft: seated(draft), dead };
}
