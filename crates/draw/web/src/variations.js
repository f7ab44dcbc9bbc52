// The list of the reader's variations.

/** @import { Desk } from "./desk.js" */
/** @import { Act } from "./panels.js" */
/** @import { Round } from "./tree.js" */
import { button, byId, element } from "./dom.js";
import { deleteVariation, forkOf } from "./planning.js";
import { moveName } from "./points.js";
import { ignoreSecondTap } from "./taps.js";
import { capitalised, counted, moveList, unitOf } from "./words.js";

/**
 * Names each variation by the round where it forks, with seats if two names would be alike.
 * @type {(desk: Desk, ends: Round[]) => string[]}
 */
function labelsOf({ game }, ends) {
  const forks = ends.map(forkOf);
  const brief = forks.map(({ moves }) =>
    [...moves.values()].map((move) => moveName(game.size, move)).join(" "),
  );
  return forks.map((fork, at) => {
    const isAlike = brief.indexOf(brief[at]) !== brief.lastIndexOf(brief[at]);
    const moves = isAlike ? moveList(game.size, fork.moves) : brief[at];
    const later = ends[at].number - fork.number;
    const rest = later ? `, and ${counted(later, `more ${unitOf(game)}`)}` : "";
    return `${at + 1}. ${capitalised(unitOf(game))} ${fork.number}: ${moves}${rest}`;
  });
}

export class Variations {
  #desk;
  #act;
  /** @type {Round[]} */
  #ends = [];

  /**
   * @param {Desk} desk
   * @param {Act} act
   */
  constructor(desk, act) {
    this.#desk = desk;
    this.#act = act;
    byId("variations").replaceChildren();
  }

  update() {
    const { tree, round } = this.#desk;
    const [ends, list] = [tree.ends(), byId("variations")];
    // The buttons stay while they can, so that the one in use keeps the keyboard's focus.
    if (ends.length !== this.#ends.length || ends.some((end, at) => end !== this.#ends[at])) {
      const labels = labelsOf(this.#desk, ends);
      list.replaceChildren(...ends.map((end, at) => this.#row(end, labels[at], at + 1)));
      this.#ends = ends;
    }
    const current = round.isReal ? null : tree.lineThrough(round).at(-1);
    ends.forEach((end, at) =>
      list.children[at].children[0].setAttribute("aria-current", `${end === current}`),
    );
    byId("no-variations").hidden = ends.length > 0;
  }

  /** @type {(end: Round, label: string, number: number) => HTMLElement} */
  #row(end, label, number) {
    const remove = () => {
      ignoreSecondTap();
      this.#act((desk) => deleteVariation(desk, end));
      byId("bring-back").focus({ preventScroll: true });
    };
    return element(
      "li",
      {},
      button(label, () => this.#act((desk) => desk.goTo(end))),
      button("Delete", remove, { "aria-label": `Delete variation ${number}` }),
    );
  }
}
