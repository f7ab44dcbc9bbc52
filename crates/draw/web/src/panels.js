// Brings the words and buttons around the board up to date with the desk.

/** @import { Bot } from "./chat.js" */
/** @import { Answer, Desk } from "./desk.js" */
import { botsFor, moveLine } from "./chat.js";
import { coloursOf, stoneName } from "./colours.js";
import { countLine, marksLine, marksToSend, tallyOf } from "./counting.js";
import { button, byId, element, inputById, setLines, setText } from "./dom.js";
import { updateLivePanel } from "./livepanel.js";
import { STEP_NAMES, showStep } from "./looking.js";
import { moveName } from "./points.js";
import { Seats } from "./seats.js";
import { Variations } from "./variations.js";
import {
  atariLines,
  capitalised,
  chainLine,
  repeatLine,
  repeatLines,
  roundName,
  seatName,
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
  #seats;
  #variations;

  /**
   * @param {Desk} desk
   * @param {Bot[]} bots
   * @param {Act} act
   */
  constructor(desk, bots, act) {
    const { game, tree } = desk;
    this.#desk = desk;
    this.#act = act;
    this.#bots = botsFor(game, bots);
    this.#seats = new Seats(desk, act);
    this.#variations = new Variations(desk, act);
    document.title = titleOf(game);
    byId("title").replaceChildren(
      titleOf(game),
      ...(game.name ? [" · ", element("bdi", {}, game.name)] : []),
    );
    setText(byId("standing"), standing(tree, Date.now()));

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
        button(name, () => act(() => showStep(desk, desk.step === step ? null : step))),
      ),
    );
    byId("resolve").hidden = game.takesTurns;
    byId("final").hidden = !game.takesTurns;
    byId("groups-label").hidden = game.seats.every((seat) => !seat.second);
  }

  update() {
    const { tab, drawer } = this.#desk;
    for (const it of byId("tabs").children) {
      it.setAttribute("aria-selected", `${it.id === `tab-${tab}`}`);
      it.setAttribute("tabindex", it.id === `tab-${tab}` ? "0" : "-1");
    }
    byId("panel").setAttribute("aria-labelledby", `tab-${tab}`);
    byId("panel").className = tab;
    for (const part of document.querySelectorAll("[data-tabs]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-tabs")?.includes(tab));
    }
    for (const it of byId("drawers").children) {
      it.setAttribute("aria-pressed", `${it.id === `drawer-${drawer}`}`);
    }
    for (const part of document.querySelectorAll("[data-drawer]")) {
      part.classList.toggle("shut", tab === "plan" && part.getAttribute("data-drawer") !== drawer);
    }
    this.#updateRound();
    this.#updateViews();
    this.#seats.update();
    if (tab === "plan") this.#variations.update();
    if (tab === "count") this.#updateCount();
    this.#updateMove();
    updateLivePanel(this.#desk, this.#act);
  }

  #updateRound() {
    const { game, tree, shown, step } = this.#desk;
    const line = tree.lineThrough(shown);
    const name = roundName(game, shown);
    const slider = inputById("slider");
    Object.assign(slider, {
      min: game.first,
      max: game.first + line.length - 1,
      value: shown.number,
    });
    slider.setAttribute("aria-valuetext", name);
    setText(byId("round-name"), name);
    byId("back").ariaDisabled = byId("first").ariaDisabled = String(!shown.parent);
    byId("next").ariaDisabled = byId("last").ariaDisabled = String(!shown.next);
    byId("to-game").hidden = shown === tree.present;

    byId("steps").hidden = !shown.outcome?.captures.flat().length || game.bansRepeats;
    [...byId("steps").children].forEach((it, at) => (it.ariaPressed = String(at === step)));
    setLines(byId("story"), [repeatLine(tree, shown), ...story(tree, shown)].filter(Boolean));
  }

  #updateViews() {
    const desk = this.#desk;
    const { game, tree, shown, chains, colour, showsAtari, showsRepeats } = desk;
    inputById("colour").value = `${colour}`;
    byId("atari").ariaPressed = String(showsAtari);
    byId("repeats").ariaPressed = String(showsRepeats);
    setLines(byId("notes"), [
      ...chains.map((chain) => chainLine(game.size, chain)),
      ...(desk.touched !== null && chains.length > 1
        ? ["Touch the stone again to see each chain alone."]
        : []),
      ...(showsAtari ? atariLines(game.size, desk.chainsInAtari, desk.showsAll) : []),
      ...(showsRepeats && desk.step === null ? repeatLines(tree, shown) : []),
    ]);
  }

  #updateCount() {
    const { tree, round, marksGroups, copiedMarks, me, isCutOff } = this.#desk;
    byId("tally").replaceChildren(
      ...tallyOf(tree, round).map(([part, ...points]) =>
        element(
          "tr",
          {},
          element("th", { scope: "row" }, part),
          ...points.map((it) => element("td", {}, `${it}`)),
        ),
      ),
    );
    const { stones, territory } = tree.countAfter(round).shared;
    setText(byId("whose-marks"), marksLine(this.#desk));
    setLines(byId("verdict"), [
      countLine(tree, round),
      ...(stones + territory ? [`Points that score for both teams: ${stones + territory}.`] : []),
    ]);
    inputById("groups").checked = marksGroups;
    const { dead, alive } = marksToSend(tree, copiedMarks);
    const isByChat = !me || isCutOff;
    const takesMarks =
      isByChat && round === tree.present && !["over", "part"].includes(tree.game.stage);
    byId("copy-dead").hidden = !takesMarks || (!dead.length && alive.length > 0);
    byId("copy-alive").hidden = !takesMarks || !alive.length;
  }

  /** Outside its own tab the pick is nowhere in the document, so no screenshot shows it. */
  #updateMove() {
    const { game, tree, tab, whyNoMove, me, isCutOff } = this.#desk;
    const isByChat = !me || isCutOff;
    const pick = tab === "move" && isByChat ? this.#desk.pick : null;
    const move = tab === "move" ? this.#desk.standing : null;
    const open = `${capitalised(unitOf(game))} ${tree.present.number + 1}`;
    const turn = game.takesTurns ? `, ${seatName(game, tree.toMove(tree.present))} to play` : "";
    const picked = pick === null ? "no pick yet" : `your pick is ${moveName(game.size, pick)}`;
    const made = move === null ? "no move yet" : `your move is ${moveName(game.size, move)}`;
    const own = me?.seat && !game.takesTurns ? `, ${me.seat}` : turn;
    setText(byId("picked"), whyNoMove ?? `${open}${own}: ${me ? made : picked}.`);
    setText(byId("pick-pass"), me ? "Pass" : "Pick a pass");
    byId("picking").hidden = Boolean(whyNoMove);
    byId("sending").hidden = pick === null;
    byId("by-chat").hidden = !isByChat;
    setText(byId("move-line"), pick === null ? "" : moveLine(tree, pick));
    byId("no-bot").hidden = this.#bots.length > 0;
    for (const platform of ["discourse", "discord"]) {
      const link = byId(`to-${platform}`);
      const address = this.#bots.find((bot) => bot.platform === platform)?.address;
      link.hidden = !address;
      if (address) link.setAttribute("href", address);
      else link.removeAttribute("href");
    }
    byId("on-a-forum").hidden = byId("to-discourse").hidden;
  }
}
