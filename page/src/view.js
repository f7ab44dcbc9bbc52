// One game at a time in the document, and what is said about it.

/** @import { Bot } from "./chat.js" */
/** @import { Answer, Desk } from "./desk.js" */
import { BoardView } from "./board.js";
import { byId, element, setText } from "./dom.js";
import { Panels } from "./panels.js";
import { moveName } from "./points.js";
import { messageOf } from "./problem.js";
import { sceneOf } from "./scene.js";

/**
 * What the host's arbiter wrote into the page.
 * @typedef {object} Given
 * @property {Bot[]} bots
 * @property {string | null} address Where the page is published.
 * @property {string | null} game A link's fragment.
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
  /** @type {{ desk: Desk, board: BoardView, panels: Panels } | null} */
  current = null;

  /** @param {Given} given */
  constructor(given) {
    this.given = given;
  }

  /** @param {Desk | null} desk */
  show(desk) {
    byId("game").hidden = !desk;
    byId("trouble").replaceChildren();
    byId("opening").toggleAttribute("open", !desk);
    this.current = null;
    if (!desk) {
      setText(byId("title"), (document.title = "Fractional Go board"));
      return setText(byId("standing"), "Open a link from a round's post, or a game's record.");
    }
    const { size } = desk.game;
    const panels = new Panels(desk, this.given.bots, (action) => this.act(action));
    const board = new BoardView(byId("board"), size, {
      touch: (point) => this.act(() => desk.touch(point)),
      aim: (point) => say([`${moveName(size, point)}? Touch it again, or choose in the close-up.`]),
    });
    this.current = { desk, board, panels };
    this.act(() => {
      const [name, ...rest] = desk.describe();
      return [`${name} ${hintFor(desk)}`, ...rest];
    });
  }

  /**
   * Says whether it worked.
   * @param {(desk: Desk) => Answer} action
   */
  act(action) {
    if (!this.current) return false;
    let worked = true;
    byId("trouble").replaceChildren();
    const { desk, board, panels } = this.current;
    byId("copied").hidden = true;
    try {
      say(action(desk));
    } catch (error) {
      say([messageOf(error)], true);
      worked = false;
    }
    board.show(sceneOf(desk));
    panels.update();
    return worked;
  }

  /** @param {string} message */
  complain(message) {
    byId("trouble").replaceChildren(element("p", {}, message));
    byId("trouble").scrollIntoView({ block: "nearest" });
  }
}

/** @type {(desk: Desk) => string} */
export const hintFor = (desk) =>
  ({
    rounds: "Touch a stone for its chains, or an empty point to try a move.",
    plan: `Choose a point for ${desk.seat.name}.`,
    count: "Touch the stones that are dead.",
    move: desk.whyNoMove ?? "Touch an empty point to pick your move.",
  })[desk.tab];
