// The buttons that copy something for the chat.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Given } from "./view.js" */
import { linkTo, markCommands, tryCommand } from "./chat.js";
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
function requireNoPick({ tree, shown, pick }) {
  const { from, rounds, draft } = tree.variationTo(shown);
  const first = [...(rounds[0] ?? draft)].filter(([seat]) => !tree.game.locks.has(seat));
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
    const command = markCommands(tree, bots)[word];
    if (!command) throw new Problem("You have no new marks. Touch the stones that are dead.");
    const when = game.stage === "counting" ? "" : ", once play has stopped";
    return copyForThread(command, `Copied. Paste it in the game's thread${when}.`);
  };

/** @type {Record<string, Share>} */
export const SHARES = {
  link(desk, { address }) {
    requireNoPick(desk);
    const page = address ?? location.href.replace(/#.*/, "");
    if (/^https?:/.test(page))
      return copyForThread(linkTo(desk.tree, desk.shown, page), "Copied a link to this position.");
    // A file's path is of no use to anyone else, and may hold its owner's name.
    return copyForThread(
      linkTo(desk.tree, desk.shown, ""),
      "Copied. This page is a file, so others paste the link into the typing box of their own copy.",
    );
  },
  try(desk, { bots }) {
    requireNoPick(desk);
    return copyForThread(
      tryCommand(desk.tree, desk.shown, bots),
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
    ]);
  },
};
