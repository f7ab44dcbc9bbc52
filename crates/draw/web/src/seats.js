// The seats in the document: buttons to choose one, and the list of who plays what.

/** @import { Seat } from "./colours.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Moves } from "./rules.js" */
/** @import { Act } from "./panels.js" */
import { BLACK, WHITE } from "./colours.js";
import { byId, element, inputById, setText } from "./dom.js";
import { icon } from "./figures.js";
import { hasMisses } from "./game.js";
import { selectSeat } from "./planning.js";
import { moveName } from "./points.js";
import { counted, movesBy, seatName } from "./words.js";

/** On a phone: the most buttons that can show names, and the most in a row. */
const [MOST_NAMED, MOST_IN_A_ROW] = [4, 8];

export class Seats {
  #desk;
  /** @type {Map<Seat, { radio: HTMLInputElement, planned: HTMLElement, played: HTMLElement }>} */
  #parts = new Map();

  /**
   * @param {Desk} desk
   * @param {Act} act
   */
  constructor(desk, act) {
    const { game } = desk;
    const [chips, roster] = [byId("seats"), byId("roster")];
    this.#desk = desk;
    chips.replaceChildren();
    roster.replaceChildren();
    chips.classList.toggle("unnamed", game.seats.length > MOST_NAMED);
    chips.classList.toggle("one-row", game.seats.length <= MOST_IN_A_ROW);
    for (const team of [BLACK, WHITE]) {
      const [teamChips, teamRoster] = [element("div"), element("div")];
      for (const seat of game.seats.filter((it) => it.team === team)) {
        const player = game.players[game.seats.indexOf(seat)];
        const radio = element("input", { type: "radio", name: "seat" });
        const [planned, played] = [element("b"), element("b")];
        /** @type {(move: HTMLElement) => (Node | string)[]} */
        const parts = (move) => [
          icon("stone", seat.stone),
          element("span", {}, seat.name),
          " ",
          element("bdi", {}, player),
          " ",
          move,
        ];
        radio.addEventListener("change", () => act(() => selectSeat(desk, seat)));
        teamChips.append(element("label", { class: "seat" }, radio, ...parts(planned)));
        teamRoster.append(element("p", { class: "seat" }, ...parts(played)));
        this.#parts.set(seat, { radio, planned, played });
      }
      chips.append(teamChips);
      roster.append(teamRoster);
    }
    byId("own-seat").replaceChildren(
      element("option", { value: "-1" }, game.collision ? "My team is…" : "My seat is…"),
      ...game.seats.map((seat, at) => element("option", { value: `${at}` }, seatName(game, seat))),
    );
  }

  update() {
    const { game, tree, tab, shown, round, seat: chosen, ownSeat, me } = this.#desk;
    const [plan, locks] = [tree.planAfter(round), tree.locksAfter(round)];
    const missed = shown.parent && shown.isReal && hasMisses(game) ? "missed" : "";
    for (const [seat, { radio, planned, played }] of this.#parts) {
      /** @type {(moves: Moves, otherwise: string) => string} */
      const named = (moves, otherwise) => {
        const [first, ...more] = movesBy(moves, seat.name);
        if (first === undefined) return otherwise;
        return more.length ? counted(more.length + 1, "move") : moveName(game.size, first);
      };
      radio.checked = seat === chosen;
      setText(planned, named(plan, seat.turn > 1 ? `${seat.turn}` : ""));
      const inPlan = named(plan, "") + (locks.has(seat) ? " locked" : "");
      setText(played, tab === "plan" ? inPlan : named(shown.moves, missed));
    }
    byId("own-seat").hidden = game.takesTurns || Boolean(me);
    inputById("own-seat").value = `${ownSeat ? game.seats.indexOf(ownSeat) : -1}`;
  }
}
