// Connects the page's buttons to the desk.

/** @import { Answer, Desk, Tab } from "./desk.js" */
/** @import { Figure } from "./scene.js" */
import { byId, inputById } from "./dom.js";
import { icon } from "./figures.js";
import { listenToKeys } from "./keyboard.js";
import { listenForGames } from "./opening.js";
import { PASS } from "./points.js";
import { SHARE_NAMES, share } from "./sharing.js";
import { View, hintFor } from "./view.js";
import { countLine } from "./words.js";

/** @type {Tab[]} */
const TABS = ["rounds", "plan", "count", "move"];

/** @type {Record<string, (desk: Desk) => Answer>} */
const BUTTONS = {
  first: (desk) => desk.go(-Infinity),
  back: (desk) => desk.go(-1),
  next: (desk) => desk.go(1),
  last: (desk) => desk.go(Infinity),
  resolve: (desk) => desk.resolve(),
  pass: (desk) => desk.play(PASS),
  "take-back": (desk) => desk.takeBack(),
  "pick-pass": (desk) => desk.choose(PASS),
  atari: (desk) => desk.showAtari(!desk.showsAtari),
  repeats: (desk) => desk.showRepeats(!desk.showsRepeats),
  "to-game"(desk) {
    byId("slider").focus();
    return desk.goTo(desk.tree.present);
  },
  "clear-pick"(desk) {
    byId("pick-pass").focus();
    desk.pick = null;
    return ["Your pick is cleared. A move that you have sent still stands."];
  },
  "clear-marks"(desk) {
    desk.round.dead = new Set();
    return [`All stones are alive. ${countLine(desk.tree, desk.round)}`];
  },
};

/** @type {(view: View, tab: Tab) => void} */
function openTab(view, tab) {
  view.act((desk) => {
    desk.open(tab);
    return [
      tab === "count" ? `${countLine(desk.tree, desk.round)} ${hintFor(desk)}` : hintFor(desk),
    ];
  });
  byId(`tab-${tab}`).focus();
}

/** @param {View} view */
function listenToButtons(view) {
  for (const [id, action] of Object.entries(BUTTONS)) {
    byId(id).addEventListener("click", () => view.act(action));
  }
  for (const name of SHARE_NAMES) {
    byId(`copy-${name}`).addEventListener("click", () =>
      view.act((desk) => share(name, desk, view.given)),
    );
  }
  for (const id of ["to-discord", "to-forum"]) {
    byId(id).addEventListener("click", () => view.act((desk) => share("move", desk, view.given)));
  }
  TABS.forEach((tab, at) => {
    byId(`tab-${tab}`).addEventListener("click", () => openTab(view, tab));
    byId(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
      const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key];
      if (by) openTab(view, TABS[(at + by) % TABS.length]);
    });
  });
  const [slider, colour, groups] = ["slider", "colour", "groups"].map(inputById);
  slider.addEventListener("input", () => view.act((desk) => desk.goToNumber(Number(slider.value))));
  colour.addEventListener("change", () =>
    view.act((desk) => desk.showColour(Number(colour.value))),
  );
  groups.addEventListener(
    "change",
    () => view.current && (view.current.desk.marksGroups = groups.checked),
  );
}

function start() {
  const view = new View(JSON.parse(byId("given").textContent ?? ""));
  for (const entry of document.querySelectorAll("[data-figure]")) {
    const [figure, colours] = (entry.getAttribute("data-figure") ?? "").split(" ");
    entry.prepend(icon(/** @type {Figure} */ (figure), Number(colours ?? 0)));
  }
  listenToButtons(view);
  listenToKeys(view);
  addEventListener("resize", () => view.current?.board.fit());
  addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(byId("board"))) view.current?.board.stopAiming();
  });
  byId("page").hidden = false;
  listenForGames(view);
}

start();
