// The buttons that copy something for the chat.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Given } from "./view.js" */
import { linkTo, markCommands, tryCommand } from "./chat.js";
import { ONLY_THE_BOT } from "./desk.js";
import { byId, inputById } from "./dom.js";
import { Problem } from "./problem.js";
import { say } from "./view.js";

/** @typedef {(desk: Desk, given: Given) => Answer} Share */

/**
 * The text is shown as well, as a page that isn't served over HTTPS has no clipboard.
 * @type {(field: HTMLInputElement, answer: Answer) => Answer}
 */
function copy(field, answer) {
  const byHand = () => {
    field.focus();
    field.select();
    say(["This browser won't let me copy. The text is selected, so copy it from there."], true);
  };
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(field.value))
    .catch(byHand);
  return answer;
}

/** @type {(text: string, answer: string) => Answer} */
function copyForThread(text, answer) {
  inputById("copied-text").value = text;
  byId("copied").hidden = false;
  return copy(inputById("copied-text"), [answer]);
}

/**
 * A variation is shared as it is, but its sharer may have forgotten what is in it.
 * @type {(desk: Desk) => void}
 */
function requireNoPick({ tree, variation: { from, rounds, draft }, pick }) {
  // A locked move is public already.
  const first = [...(rounds[0] ?? draft)].filter(
    ([seat, move]) => tree.game.locks.get(seat) !== move,
  );
  if (from === tree.present.number && first.some(([, move]) => move === pick)) {
    throw new Problem(
      "This variation starts with the move that you picked. To share it, clear your pick under Move.",
    );
  }
}

/** @type {(word: "dead" | "alive") => Share} */
const marks =
  (word) =>
  ({ tree, shown, game }, { bots }) => {
    if (shown !== tree.present || game.stage === "part") {
      throw new Problem(
        "The bot takes marks on the latest position only. Go back to the game first.",
      );
    }
    if (game.stage === "over")
      throw new Problem("The game is over, so the bot takes no more marks.");
    const { [word]: command, alive } = markCommands(tree, bots);
    if (!command && alive)
      throw new Problem("You have only taken marks off, so copy the alive command.");
    if (!command) throw new Problem("You have no new marks. Touch the stones that are dead.");
    const when = game.stage === "counting" ? "" : ", once play has stopped";
    return copyForThread(command, `Copied. Paste it in the game's thread${when}.`);
  };

/** @type {Record<string, Share>} */
const SHARES = {
  link(desk, { address }) {
    requireNoPick(desk);
    const page = address ?? location.href.replace(/#.*/, "");
    if (/^https?:/.test(page))
      return copyForThread(
        linkTo(desk.tree, desk.variation, page),
        "Copied a link to this position.",
      );
    // A file's path is of no use to anyone else, and may hold its owner's name.
    return copyForThread(
      linkTo(desk.tree, desk.variation, ""),
      "Copied. This page is a file, so others paste the link into the typing box of their own copy.",
    );
  },
  try(desk, { bots }) {
    requireNoPick(desk);
    return copyForThread(
      tryCommand(desk.tree, desk.variation, bots),
      "Copied. Paste it in the game's thread.",
    );
  },
  dead: marks("dead"),
  alive: marks("alive"),
  move(desk) {
    if (desk.pick === null) throw new Problem("Pick a move first, as in move D4.");
    desk.open("move");
    return copy(inputById("move-line"), [
      "Copied. Send it to the bot in private, and never in the thread.",
      ONLY_THE_BOT,
    ]);
  },
};

export const SHARE_NAMES = Object.keys(SHARES);
let lastCopied = "";

/** @type {(name: string, desk: Desk, given: Given) => Answer} */
export function share(name, desk, given) {
  try {
    const answer = SHARES[name](desk, given);
    lastCopied = name;
    return answer;
  } catch (error) {
    // Whoever misses the refusal must not paste their secret move in the thread.
    if (lastCopied === "move") navigator.clipboard?.writeText("").catch(() => {});
    throw error;
  }
}
