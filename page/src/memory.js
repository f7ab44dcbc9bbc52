// A phone may reload a tab while its owner is in the chat. So their work is kept, in this tab only.
// It is kept out of the address, which people share without thinking.

/** @import { Moves } from "./rules.js" */
/** @import { Tab } from "./desk.js" */
import { checksum } from "./bits.js";
import { Desk } from "./desk.js";
import { readLink, writeLink } from "./link.js";

/** @typedef {[seat: number, move: number][]} KeptMoves */
/** @typedef {{ from: number, rounds: KeptMoves[], draft: KeptMoves, dead: number[] | null }} KeptVariation */
/** @typedef {{ game: string, tab: Tab, pick: number | null, variations: KeptVariation[] }} Kept */

/** @type {(source: string) => string} */
const storageKey = (source) => `arbiter-board-1-${checksum(source)}`;

/**
 * @param {string} source The link that the page was opened with.
 * @param {Desk} desk
 */
export function remember(source, { game, tree, round, tab, pick }) {
  /** @type {(moves: Moves) => KeptMoves} */
  const plain = (moves) => [...moves].map(([seat, move]) => [game.seats.indexOf(seat), move]);
  const worked = tree
    .rounds()
    .filter((it) => it.draft.size || it.dead || (!it.isReal && !it.children.length));
  const variations = [...worked, round]
    .map((it) => tree.variationTo(it))
    .map((it) => ({ ...it, rounds: it.rounds.map(plain), draft: plain(it.draft) }));
  try {
    sessionStorage.setItem(
      storageKey(source),
      JSON.stringify({ game: writeLink(game), tab, pick, variations }),
    );
  } catch {
    // The browser allows no storage, and the page works without.
  }
}

/** @type {(source: string) => Desk | null} */
export function recall(source) {
  try {
    /** @type {Kept | null} */
    const kept = JSON.parse(sessionStorage.getItem(storageKey(source)) ?? "null");
    if (!kept) return null;
    const desk = new Desk(readLink(kept.game).game);
    /** @type {(moves: KeptMoves) => Moves} */
    const seated = (moves) => new Map(moves.map(([seat, move]) => [desk.game.seats[seat], move]));
    for (const it of kept.variations) {
      desk.goTo(desk.tree.graft({ ...it, rounds: it.rounds.map(seated), draft: seated(it.draft) }));
    }
    desk.open(kept.tab);
    desk.pick = kept.pick;
    return desk;
  } catch {
    return null;
  }
}
