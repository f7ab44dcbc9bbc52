// Brings the words and buttons around the board up to date with the desk.

/** @import { Bot } from "./chat.js" */
/** @import { Seat } from "./colours.js" */
/** @import { Answer, Desk } from "./desk.js" */
/** @import { Round } from "./tree.js" */
import { botsFor, markCommands, messageAddress, moveLine } from "./chat.js";
import { BLACK, WHITE, coloursOf, stoneName } from "./colours.js";
import { STEP_NAMES } from "./desk.js";
import { button, byId, element, inputById, setLines, setText } from "./dom.js";
import { icon } from "./figures.js";
import { moveName } from "./points.js";
import {
  atariLines,
  capitalised,
  chainLine,
  countLine,
  repeatLines,
  roundName,
  standing,
  story,
  titleOf,
  unitOf,
} from "./words.js";

/** @typedef {(action: (desk: Desk) => Answer) => void} Act */

export class Panels {
  #desk;
  #bots;
  #act;
  /** @type {Map<Seat, { radio: HTMLInputElement, planned: HTMLElement, played: HTMLElement }>} */
  #seats = new Map();
  /** @type {Round[]} */
  #ends = [];

  /**
   * @param {Desk} desk
   * @param {Bot[]} bots
   * @param {Act} act
   */
  constructor(desk, bots, act) {
    const { game, tree } = desk;
    this.#desk = desk;
    this.#bots = bots;
    this.#act = act;
    document.title = titleOf(game);
    byId("title").replaceChildren(
      titleOf(game),
      ...(game.name ? [" · ", element("bdi", {}, game.name)] : []),
    );
    setText(byId("standing"), standing(tree, Date.now()));
    byId("variations").replaceChildren();
    this.#addSeats();

    const stones = [...game.seats.map((seat) => seat.stone), ...game.start];
    const colours = coloursOf(stones.reduce((all, stone) => all | stone));
    byId("colour").replaceChildren(
      element("option", { value: "0" }, "All colours"),
      ...colours.map((colour) =>
        element("option", { value: `${colour}` }, `Only ${stoneName(colour)}`),
      ),
    );
    byId("steps").replaceChildren(
      ...STEP_NAMES.map((name, step) =>
        button(name, () => act(() => desk.showStep(desk.step === step ? null : step))),
      ),
    );
    byId("resolve").hidden = game.takesTurns;
    byId("groups-label").hidden = game.seats.every((seat) => !seat.second);
  }

  #addSeats() {
    const { game } = this.#desk;
    const [chips, roster] = [byId("seats"), byId("roster")];
    chips.replaceChildren();
    roster.replaceChildren();
    for (const team of [BLACK, WHITE]) {
      const [teamChips, teamRoster] = [element("div"), element("div")];
      for (const seat of game.seats.filter((it) => it.team === team)) {
        const player = game.players[game.seats.indexOf(seat)];
        const who = () => [
          icon("stone", seat.stone),
          element("span", {}, seat.name, " ", element("bdi", {}, player)),
          " ",
        ];
        const radio = element("input", { type: "radio", name: "seat" });
        const [planned, played] = [element("b"), element("b")];
        radio.addEventListener("change", () => this.#act((desk) => desk.select(seat)));
        teamChips.append(element("label", { class: "seat" }, radio, ...who(), planned));
        teamRoster.append(element("p", { class: "seat" }, ...who(), played));
        this.#seats.set(seat, { radio, planned, played });
      }
      chips.append(teamChips);
      roster.append(teamRoster);
    }
  }

  update() {
    const { tab } = this.#desk;
    for (const it of byId("tabs").children) {
      it.ariaSelected = String(it.id === `tab-${tab}`);
      it.setAttribute("tabindex", it.id === `tab-${tab}` ? "0" : "-1");
    }
    byId("panel").setAttribute("aria-labelledby", `tab-${tab}`);
    for (const part of document.querySelectorAll("[data-tabs]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-tabs")?.includes(tab));
    }
    this.#updateRound();
    this.#updateViews();
    if (tab === "plan") this.#updateVariations();
    if (tab === "count") this.#updateCount();
    this.#updateMove();
  }

  #updateRound() {
    const { game, tree, shown, round, seat: chosen, step } = this.#desk;
    const line = tree.lineThrough(shown);
    const name = roundName(game, shown);
    const slider = inputById("slider");
    Object.assign(slider, {
      min: game.first,
      max: game.first + line.length - 1,
      value: shown.number,
    });
    slider.ariaValueText = name;
    setText(byId("round-name"), name);
    byId("back").ariaDisabled = byId("first").ariaDisabled = String(!shown.parent);
    byId("next").ariaDisabled = byId("last").ariaDisabled = String(!shown.next);
    byId("to-game").hidden = shown === tree.present;

    for (const [seat, { radio, planned, played }] of this.#seats) {
      const [draft, move] = [tree.planAfter(round).get(seat), shown.moves.get(seat)];
      const missed = shown.parent && shown.isReal && !game.takesTurns ? "missed" : "";
      const lock = tree.locksAfter(round).has(seat) ? "locked " : "";
      radio.checked = seat === chosen;
      setText(planned, draft === undefined ? "" : lock + moveName(game.size, draft));
      setText(played, move === undefined ? missed : moveName(game.size, move));
    }
    byId("steps").hidden = !shown.outcome?.captures.flat().length || game.bansRepeats;
    [...byId("steps").children].forEach((it, at) => (it.ariaPressed = String(at === step)));
    setLines(byId("story"), story(tree, shown));
  }

  #updateViews() {
    const { game, tree, shown, board, chains, colour, showsAtari, showsRepeats } = this.#desk;
    inputById("colour").value = `${colour}`;
    byId("atari").ariaPressed = String(showsAtari);
    byId("repeats").ariaPressed = String(showsRepeats);
    setLines(byId("notes"), [
      ...chains.map((chain) => chainLine(game.size, chain)),
      ...(this.#desk.touched !== null && chains.length > 1
        ? ["Touch the stone again to see each chain alone."]
        : []),
      ...(showsAtari ? atariLines(game.size, board) : []),
      ...(showsRepeats ? repeatLines(tree, shown) : []),
    ]);
  }

  #updateVariations() {
    const { game, tree, round } = this.#desk;
    const ends = tree.ends();
    // The buttons stay while they can, so that the one in use keeps the keyboard's focus.
    if (ends.length !== this.#ends.length || ends.some((end, at) => end !== this.#ends[at])) {
      const rows = ends.map((end, at) => {
        const { from, rounds } = tree.variationTo(end);
        const moves = rounds.map((it) =>
          [...it.values()].map((move) => moveName(game.size, move)).join(" "),
        );
        const after = from ? `After ${unitOf(game)} ${from}` : "From the start";
        const drop = () => {
          this.#act((desk) => desk.drop(end));
          byId("tab-plan").focus();
        };
        return element(
          "li",
          {},
          button(`${after}: ${moves.join(", then ")}`, () => this.#act((desk) => desk.goTo(end))),
          button("Delete", drop, { "aria-label": `Delete variation ${at + 1}` }),
        );
      });
      byId("variations").replaceChildren(...rows);
      this.#ends = ends;
    }
    const current = round.isReal ? null : tree.lineThrough(round).at(-1);
    ends.forEach(
      (end, at) =>
        (byId("variations").children[at].children[0].ariaCurrent = String(end === current)),
    );
    byId("your-variations").hidden = !ends.length;
  }

  #updateCount() {
    const { game, tree, round, marksGroups } = this.#desk;
    const count = tree.countAfter(round);
    const teams = [
      { ...count.black, komi: 0 },
      { ...count.white, komi: game.komi },
    ];
    byId("tally").replaceChildren(
      ...teams.map(({ stones, territory, komi }, at) =>
        element(
          "tr",
          {},
          element("th", { scope: "row" }, capitalised(stoneName([BLACK, WHITE][at]))),
          ...[stones, territory, komi, stones + territory + komi].map((points) =>
            element("td", {}, `${points}`),
          ),
        ),
      ),
    );
    const shared = count.shared.stones + count.shared.territory;
    setLines(byId("verdict"), [
      countLine(tree, round),
      ...(shared ? [`Points that score for both teams: ${shared}.`] : []),
    ]);
    inputById("groups").checked = marksGroups;
    byId("copy-alive").hidden = round !== tree.present || !markCommands(tree, this.#bots).alive;
  }

  /** Outside its own tab the pick is nowhere in the document, so no screenshot shows it. */
  #updateMove() {
    const { game, tree, tab, whyNoMove } = this.#desk;
    const pick = tab === "move" ? this.#desk.pick : null;
    const bots = botsFor(game, this.#bots);
    const [forum, discord] = ["discourse", "discord"].map((name) =>
      bots.find((bot) => bot.platform === name),
    );
    const open = `${unitOf(game)} ${tree.present.number + 1}`;
    const picked =
      pick === null
        ? `Touch an empty point to pick your move for ${open}.`
        : `Your pick for ${open} is ${moveName(game.size, pick)}.`;
    setText(byId("picked"), whyNoMove ?? picked);
    byId("picking").hidden = Boolean(whyNoMove);
    byId("sending").hidden = pick === null;
    inputById("move-line").value = pick === null ? "" : moveLine(tree, pick);
    byId("no-bot").hidden = bots.length > 0;
    /** @type {[string, string | undefined][]} */
    const links = [
      ["to-forum", forum && messageAddress(forum, tree)],
      ["to-discord", discord?.address],
    ];
    for (const [id, address] of links) {
      byId(id).hidden = !address;
      if (address) byId(id).setAttribute("href", address);
      else byId(id).removeAttribute("href");
    }
  }
}
