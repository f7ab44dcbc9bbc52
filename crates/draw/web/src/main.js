// Connects the page's buttons to the desk.

/** @import { Answer, Desk, Drawer, Tab } from "./desk.js" */
/** @import { Figure } from "./scene.js" */
import { byId, inputById } from "./dom.js";
import { icon } from "./figures.js";
import { listenToKeys } from "./keyboard.js";
import { layOut } from "./layout.js";
import { LiveGame } from "./live.js";
import { showAtari, showColour, showRepeats } from "./looking.js";
import { clearMarks, dropMarks } from "./marking.js";
import { listenForGames } from "./opening.js";
import { sendWork, withdraw } from "./orders.js";
import { bringBack, resolvePlan, takeBack } from "./planning.js";
import { PASS } from "./points.js";
import { SHARE_NAMES, share } from "./sharing.js";
import { forgetOldWork } from "./storage.js";
import { ignoreSecondTap, listenForTaps } from "./taps.js";
import { pickMove, play } from "./touching.js";
import { View, hintFor } from "./view.js";
import { seatName } from "./words.js";

/** @type {Tab[]} */
const TABS = ["rounds", "plan", "count", "move"];

/** @type {Record<Drawer, string>} */
const DRAWERS = {
  stones: "",
  variations: "Choose a variation to see it.",
  look: "Choose what the board shows.",
  share: "A link or a command holds what the board shows.",
};

/** @type {(action: (desk: Desk) => Answer) => (desk: Desk) => Answer} */
const oncePerDoubleTap = (action) => (desk) => {
  ignoreSecondTap();
  return action(desk);
};

/**
 * For a button that vanishes when used, so that the keyboard's focus isn't lost.
 * @type {typeof oncePerDoubleTap}
 */
const vanishing = (action) =>
  oncePerDoubleTap((desk) => {
    byId(`tab-${desk.tab}`).focus({ preventScroll: true });
    return action(desk);
  });

/** @type {Record<string, (desk: Desk) => Answer>} */
const BUTTONS = {
  first: (desk) => desk.go(-Infinity),
  back: (desk) => desk.go(-1),
  next: (desk) => desk.go(1),
  last: (desk) => desk.go(Infinity),
  resolve: oncePerDoubleTap(resolvePlan),
  pass: oncePerDoubleTap((desk) => play(desk, PASS)),
  "take-back": takeBack,
  "bring-back": vanishing(bringBack),
  "bring-back-later": vanishing(bringBack),
  "pick-pass": (desk) => (desk.me ? oncePerDoubleTap : vanishing)((it) => pickMove(it, PASS))(desk),
  atari: (desk) => showAtari(desk, !desk.showsAtari),
  repeats: (desk) => showRepeats(desk, !desk.showsRepeats),
  "clear-marks": oncePerDoubleTap(clearMarks),
  "send-pick": vanishing(sendWork),
  "send-marks": vanishing(sendWork),
  "drop-marks": vanishing(dropMarks),
  withdraw: oncePerDoubleTap(withdraw),
  "to-game": vanishing((desk) => desk.goTo(desk.tree.present)),
  "clear-pick": vanishing((desk) => {
    desk.pick = null;
    return ["Your pick is cleared. A move that you have sent still stands."];
  }),
};

/** @type {(view: View, tab: Tab) => void} */
function openTab(view, tab) {
  view.act((desk) => {
    desk.open(tab);
    return [hintFor(desk)];
  });
  byId(`tab-${tab}`).focus({ preventScroll: true });
}

/** @type {(id: string, listener: () => void) => void} */
const onClick = (id, listener) => byId(id).addEventListener("click", listener);

/** @param {View} view */
function listenToButtons(view) {
  /** @type {(name: string) => () => void} */
  const sharing = (name) => () => view.act((desk) => share(name, desk, view.given));
  for (const [id, action] of Object.entries(BUTTONS)) onClick(id, () => view.act(action));
  for (const name of SHARE_NAMES) onClick(`copy-${name}`, sharing(name));
  for (const id of ["to-discord", "to-discourse"]) onClick(id, sharing("move"));
  onClick("anyway", () => view.heldBack && view.act(vanishing(view.heldBack)));
  for (const [drawer, hint] of Object.entries(DRAWERS)) {
    onClick(`drawer-${drawer}`, () =>
      view.act((desk) => {
        desk.drawer = /** @type {Drawer} */ (drawer);
        return [hint || hintFor(desk)];
      }),
    );
  }
  TABS.forEach((tab, at) => {
    onClick(`tab-${tab}`, () => openTab(view, tab));
    byId(`tab-${tab}`).addEventListener("keydown", ({ key }) => {
      const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[key];
      if (by) openTab(view, TABS[(at + by) % TABS.length]);
    });
  });
}

/** @param {View} view */
function listenToFields(view) {
  /** @type {(id: string, kind: string, action: (desk: Desk, value: number) => Answer) => void} */
  const on = (id, kind, action) =>
    byId(id).addEventListener(kind, () =>
      view.act((desk) => action(desk, Number(inputById(id).value))),
    );
  on("slider", "input", (desk, number) => desk.goToNumber(number));
  on("colour", "change", showColour);
  on("groups", "change", (desk) => {
    desk.marksGroups = inputById("groups").checked;
    return [`A touch now marks ${desk.marksGroups ? "a whole group" : "one stone"}.`];
  });
  on("own-seat", "change", (desk, at) => {
    const seat = (desk.ownSeat = desk.game.seats[at] ?? null);
    desk.seat = desk.nextSeat();
    const whose = seat ? `${seatName(desk.game, seat)} plays` : "any seat plays";
    return [`I will warn you before you share a variation in which ${whose} your pick.`];
  });
}

function start() {
  const view = new View(JSON.parse(byId("given").textContent ?? ""));
  for (const entry of document.querySelectorAll("[data-figure]")) {
    const [figure, colours] = (entry.getAttribute("data-figure") ?? "").split(" ");
    entry.prepend(icon(/** @type {Figure} */ (figure), Number(colours ?? 0)));
  }
  listenToButtons(view);
  listenToFields(view);
  listenToKeys(view);
  listenForTaps((x, y) => {
    // Where a button sends something, a touch that dismisses the close-up must do no more.
    const onlyDismisses = Boolean(view.current?.desk.me && view.current.board.isAiming);
    return Boolean(view.current?.board.tap(x, y)) || onlyDismisses;
  });
  addEventListener("resize", () => view.current && layOut(view.current.board));
  addEventListener("storage", () => view.catchUp());
  byId("page").hidden = false;
  forgetOldWork();
  if (view.given.live) new LiveGame(view);
  else listenForGames(view);
}

start();
