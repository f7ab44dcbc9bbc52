// One game at a time in the document, and what is said about it.

/** @import { Bot } from "./chat.js" */
/** @import { Answer, Desk } from "./desk.js" */
/** @import { Memory } from "./memory.js" */
import { BoardView } from "./board.js";
import { countLine } from "./counting.js";
import { byId, element, setText } from "./dom.js";
import { layOut, uncoverControls } from "./layout.js";
import { standingLine } from "./orders.js";
import { Panels } from "./panels.js";
import { moveName } from "./points.js";
import { Doubt, messageOf } from "./problem.js";
import { sceneOf } from "./scene.js";
import { touch } from "./touching.js";
import { capitalised, seatName } from "./words.js";

/**
 * What the host's arbiter wrote into the page.
 * @typedef {object} Given
 * @property {Bot[]} bots
 * @property {string | null} address Where the page is published.
 * @property {string | null} game A link's fragment.
 * @property {boolean} [live] Whether the game comes from the arbiter.
 */

const MOST_SPOKEN = 10;

/**
 * The nodes are new each time, so that a screen reader says the same words twice if need be.
 * @type {(answer: Answer, isProblem?: boolean) => void}
 */
export function say([shown = "", ...spoken], isProblem = false) {
  const rest = spoken.length - MOST_SPOKEN;
  if (rest > 1) spoken = [...spoken.slice(0, MOST_SPOKEN), `${rest} more lines are in the panel.`];
  byId("status").classList.toggle("problem", isProblem);
  byId("status").replaceChildren(
    element("span", {}, shown),
    element("span", { class: "spoken" }, ` ${spoken.join(" ")}`),
  );
}

export class View {
  /** @type {{ desk: Desk, memory: Memory, board: BoardView, panels: Panels } | null} */
  current = null;
  /** @type {(() => Answer) | null} The action that a warning has just held back. */
  heldBack = null;

  /** @param {Given} given */
  constructor(given) {
    this.given = given;
  }

  showNothing() {
    this.#prepare(false);
    setText(byId("title"), (document.title = "Fractional Go board"));
    setText(byId("standing"), "Open a link from a round's post, or a game's record.");
  }

  /** @type {(desk: Desk, memory: Memory, hasOtherMarks: boolean) => void} */
  show(desk, memory, hasOtherMarks) {
    this.#prepare(true);
    const { size } = desk.game;
    const panels = this.#panelsFor(desk);
    const board = new BoardView(byId("board"), size, {
      touch: (point) => this.act((shown) => touch(shown, point)),
      aim: (point) =>
        this.#remark([
          point === null
            ? hintFor(this.current?.desk ?? desk)
            : `${moveName(size, point)}? Touch it again, or choose in the close-up.`,
        ]),
    });
    this.current = { desk, memory, board, panels };
    say([""]);
    layOut(board);
    scrollTo(0, 0);
    this.act(() => {
      const [name, ...rest] = desk.describe();
      if (hasOtherMarks)
        return [`These are the link's marks, not yours. ${countLine(desk.tree, desk.round)}`];
      return desk.tab === "count" ? [hintFor(desk), name] : [`${name} ${hintFor(desk)}`, ...rest];
    });
    if (hasOtherMarks) this.#offerToBringBack(true);
  }

  /** @param {Desk} desk */
  #panelsFor(desk) {
    return new Panels(desk, this.given.bots, (action) => this.act(action));
  }

  /**
   * Shows a later state of the same game, and leaves the scrolling and the focus as they are.
   * @type {(desk: Desk, memory: Memory) => void}
   */
  replace(desk, memory) {
    const [old, { width, height }] = [this.current, desk.game.size];
    // A lobby's board can change its size.
    if (old?.desk.game.size.width !== width || old.desk.game.size.height !== height)
      return this.show(desk, memory, false);
    this.#keepingFocus(() => {
      this.current = { desk, memory, board: old.board, panels: this.#panelsFor(desk) };
      this.refresh();
    });
    // If the close-up vanished, a finger that was bound for it would land on a button.
    old.board.aimAgain();
  }

  /**
   * Says something that no touch has just asked for.
   * @type {(answer: Answer, isProblem?: boolean) => void}
   */
  tell(answer, isProblem = false) {
    // An answer and an update may bring the same news, which is said once.
    if (byId("status").firstChild?.textContent !== answer[0]) this.#remark(answer, isProblem);
    this.refresh();
  }

  /** Shows and saves what has changed on the desk with no touch. */
  refresh() {
    this.#keepingFocus(() => this.draw());
    if (!this.current) return;
    this.current.memory.save();
    notePlace(this.current.memory);
  }

  /**
   * If the control in focus goes, the focus moves to the vote of that name, or else to the open tab.
   * @param {() => void} change
   */
  #keepingFocus(change) {
    const focused = document.activeElement;
    change();
    if (!focused || (focused.getClientRects().length && focused.role !== "tab")) return;
    const vote = [...byId("votes").children].find((it) => it.textContent === focused.textContent);
    const next = vote instanceof HTMLElement ? vote : byId(`tab-${this.current?.desk.tab}`);
    next.focus({ preventScroll: true });
  }

  /** @type {(answer: Answer, isProblem?: boolean) => void} */
  #remark(answer, isProblem) {
    byId("anyway").hidden = true;
    this.#offerToBringBack(false);
    say(answer, isProblem);
  }

  /**
   * Shows Bring back: beside the answer just after a removal, later among the controls.
   * @param {boolean} isFresh
   */
  #offerToBringBack(isFresh) {
    const { tab, removed = [] } = this.current?.desk ?? {};
    const isOnThisTab = removed.length > 0 && [removed.at(-1)?.tab, "plan"].includes(tab);
    byId("bring-back").hidden = !isFresh;
    byId("bring-back-later").hidden = isFresh || !isOnThisTab;
  }

  /** Shows what another tab has done, so that no old answer stays beside a new board. */
  catchUp() {
    if (!this.current?.memory.refresh()) return;
    this.current.board.stopAiming();
    this.#remark([`Another tab has changed your work. ${hintFor(this.current.desk)}`]);
    this.draw();
  }

  /** @param {boolean} hasGame */
  #prepare(hasGame) {
    byId("game").hidden = !hasGame;
    document.body.classList.toggle("has-game", hasGame);
    byId("trouble").replaceChildren();
    byId("opening").toggleAttribute("open", !hasGame);
    this.current = null;
  }

  /**
   * Runs an action, and says whether it worked.
   * @param {(desk: Desk) => Answer} action
   */
  act(action) {
    if (!this.current) return false;
    const { desk, memory, board } = this.current;
    board.stopAiming();
    memory.refresh();
    const { tab, drawer, removed } = desk;
    let worked = true;
    byId("trouble").replaceChildren();
    byId("copied").hidden = true;
    this.heldBack = null;
    try {
      const answer = action(desk);
      say(desk.tab === tab ? answer : [...answer, `${capitalised(desk.tab)} tab.`]);
    } catch (error) {
      if (error instanceof Doubt) this.heldBack = error.insist;
      say([messageOf(error), ...(this.heldBack ? ["To share it, type anyway."] : [])], true);
      worked = false;
    }
    byId("anyway").hidden = !this.heldBack;
    this.#offerToBringBack(desk.removed !== removed && desk.removed.length > 0);
    this.draw();
    const isTyping = document.activeElement === byId("typed");
    if ((desk.tab !== tab || desk.drawer !== drawer) && !isTyping) uncoverControls();
    memory.save();
    notePlace(memory);
    return worked;
  }

  draw() {
    this.current?.board.show(sceneOf(this.current.desk));
    this.current?.panels.update();
  }

  /** @param {string} message */
  complain(message) {
    byId("trouble").replaceChildren(element("p", {}, message));
    byId("trouble").scrollIntoView({ block: "nearest" });
  }
}

/**
 * Saves the reader's place in the history entry, for a reload or Back but not for a link.
 * @param {Memory} memory
 */
function notePlace({ place }) {
  if (JSON.stringify(place) === JSON.stringify(history.state?.place)) return;
  try {
    history.replaceState({ ...history.state, place }, "");
  } catch {
    // A browser refuses this if it comes too often, as from a slider.
  }
}

/** @type {(desk: Desk) => string} */
export function hintFor(desk) {
  if (desk.tab === "rounds")
    return "Touch a stone for its chains, or an empty point to try a move.";
  if (desk.tab === "plan") return `Choose a point for ${seatName(desk.game, desk.seat)}.`;
  if (desk.tab === "move") return desk.whyNoMove ?? moveHint(desk);
  const task = desk.game.stage === "over" ? "" : " Touch the stones that are dead.";
  return countLine(desk.tree, desk.round) + task;
}

/** @type {(desk: Desk) => string} */
function moveHint(desk) {
  const { me, standing, game, pick, isCutOff } = desk;
  if (!me) return "Touch an empty point to pick your move.";
  if (isCutOff && pick !== null) return `${moveName(game.size, pick)} isn't in yet. Send it again.`;
  return standing === null ? "Touch an empty point to move there." : standingLine(desk, standing);
}
