// The buttons that copy something for the chat.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Given } from "./view.js" */
import { linkTo, markCommand, moveLine, tryCommand } from "./chat.js";
import { marksToSend } from "./counting.js";
import { addressOfPage, byId, inputById } from "./dom.js";
import { PASS } from "./points.js";
import { Doubt, Problem } from "./problem.js";
import { isMoveCopied, noteCopied } from "./storage.js";
import { ONLY_THE_BOT } from "./touching.js";
import { say } from "./view.js";

/** @typedef {(desk: Desk, given: Given) => Answer} Share */

/**
 * The text is shown as well, as a page that isn't served over HTTPS has no clipboard.
 * @type {(text: string, select: () => void) => void}
 */
function copy(text, select) {
  const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
  written.catch(() => {
    select();
    say(["This browser won't let me copy. The text is selected, so copy it from there."], true);
  });
}

/** @type {(text: string, answer: string) => Answer} */
function copyForThread(text, answer) {
  const field = inputById("copied-text");
  field.value = text;
  byId("copied").hidden = false;
  copy(text, () => {
    field.focus();
    field.select();
  });
  noteCopied(false);
  return [answer];
}

/**
 * Whether the variation has the reader's secret move in its round. Unless they have said which seat
 * is theirs, any seat's stone on that point may be it.
 * @type {(desk: Desk) => boolean}
 */
function mayShowPick(desk) {
  const { tree, variation, pickingSeat, ownSeat } = desk;
  const { number } = tree.present;
  const picks = [
    { after: number, moves: [desk.pick, desk.copiedPick, desk.standing] },
    ...desk.laterPicks,
  ];
  return picks.some(({ after, moves }) => {
    const played = [...variation.rounds, variation.draft][after - variation.from] ?? [];
    const own = after === number ? pickingSeat : ownSeat;
    return [...played].some(
      ([seat, move]) =>
        moves.includes(move) &&
        // A locked move is public already.
        tree.game.locks.get(seat) !== move &&
        (own ? seat.name === own.name : move !== PASS),
    );
  });
}

/** @type {(unguarded: Share) => Share} */
const guarded = (unguarded) => (desk, given) => {
  if (!mayShowPick(desk)) return unguarded(desk, given);
  const warning = desk.pickingSeat
    ? "This variation has the move that you picked."
    : "This variation has the point that you picked, so it may show your move.";
  throw new Doubt(warning, () => unguarded(desk, given));
};

/** @type {(word: "dead" | "alive") => Share} */
const marks = (word) => (desk, given) => {
  const { tree, game } = desk;
  if (desk.shown !== tree.present || game.stage === "part") {
    throw new Problem(
      "The bot takes marks on the latest position only. Go back to the game first.",
    );
  }
  if (game.stage === "over") throw new Problem("The game is over, so the bot takes no more marks.");
  const [needed, other] = [marksToSend(tree, desk.copiedMarks), word === "dead" ? "alive" : "dead"];
  const [points, others] =
    word === "dead" ? [needed.dead, needed.alive] : [needed.alive, needed.dead];
  if (!points.length && others.length) throw new Problem(`Only the ${other} command is needed.`);
  if (!points.length) throw new Problem("You have no new marks. Touch the stones that are dead.");
  desk.copiedMarks = [...new Set([...desk.copiedMarks, ...points])];
  const when = game.stage === "counting" ? "" : ", once play has stopped";
  const also = others.length ? ` Send the ${other} command too.` : "";
  const command = markCommand(game, given.bots, word, points);
  return copyForThread(command, `Copied. Paste it in the game's thread${when}.${also}`);
};

/** @type {Record<string, Share>} */
const SHARES = {
  link: guarded((desk, { address }) => {
    const page = address ?? addressOfPage();
    if (/^https?:/.test(page))
      return copyForThread(
        linkTo(desk.tree, desk.variation, page),
        "Copied a link to this position.",
      );
    // A file's path is of no use to anyone else, and may hold its owner's name.
    return copyForThread(
      linkTo(desk.tree, desk.variation, ""),
      "Copied. This page is a file, so others paste the link into their own copy.",
    );
  }),
  try: guarded((desk, { bots }) =>
    copyForThread(
      tryCommand(desk.tree, desk.variation, bots),
      "Copied. Paste it in the game's thread.",
    ),
  ),
  dead: marks("dead"),
  alive: marks("alive"),
  move(desk) {
    if (desk.whyNoMove) throw new Problem(desk.whyNoMove);
    if (desk.pick === null) throw new Problem("Pick a move first, as in move D4.");
    desk.open("move");
    desk.copiedPick = desk.pick;
    copy(moveLine(desk.tree, desk.pick), () =>
      getSelection()?.selectAllChildren(byId("move-line")),
    );
    noteCopied(true);
    return ["Copied. Send it to the bot in private, and never in the thread.", ONLY_THE_BOT];
  },
};

export const SHARE_NAMES = Object.keys(SHARES);

/** @type {(name: string, desk: Desk, given: Given) => Answer} */
export function share(name, desk, given) {
  try {
    return SHARES[name](desk, given);
  } catch (error) {
    // Clear the clipboard, or a reader who misses the error may paste their secret move.
    if (isMoveCopied()) navigator.clipboard?.writeText("").catch(() => {});
    throw error;
  }
}
