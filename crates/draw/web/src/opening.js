// The ways in which a game gets onto the page. Each is an entry in the browser's history, so that
// Back and a reload show what was open there.

/** @import { Game } from "./game.js" */
/** @import { Variation } from "./link.js" */
/** @import { Place } from "./memory.js" */
/** @import { View } from "./view.js" */
import { Desk } from "./desk.js";
import { addressOfPage, byId, inputById } from "./dom.js";
import { newGame } from "./game.js";
import { fragmentIn, readLink, writeLink } from "./link.js";
import { keepMarksAside, replaceMarks } from "./marking.js";
import { Memory, isSamePosition, plainVariation, seatedVariation } from "./memory.js";
import { messageOf, quoted } from "./problem.js";
import { MOST_RECORD_BYTES, readRecord } from "./record.js";

/**
 * @typedef {object} Visit What the browser keeps with an entry.
 * @property {string} [game] A link's fragment, for a game that isn't in the address.
 * @property {Place} [place]
 */

/**
 * Throws if the link is invalid.
 * @param {string} fragment
 */
function checkedLink(fragment) {
  const { game, variation } = readLink(fragment);
  const desk = new Desk(game);
  if (variation) desk.tree.graft(variation);
  desk.tree.clear();
  return { desk, variation };
}

/**
 * Whether a link shows the open position with fewer rounds. If so, the open game is kept.
 * @type {(linked: Desk, open: Desk | undefined) => boolean}
 */
const addsNothing = (linked, open) =>
  open !== undefined &&
  isSamePosition(open, linked) &&
  open.game.first < linked.game.first &&
  open.game.stage === linked.game.stage &&
  open.game.markedAt === linked.game.markedAt &&
  open.game.locks.size === linked.game.locks.size;

/** @type {(desk: Desk, variation: Variation) => void} */
function showVariation(desk, variation) {
  const { tree } = desk;
  const { rounds, draft, dead } = variation;
  const round = tree.graft({ ...variation, dead: null });
  desk.goTo(round);
  desk.open(dead ? "count" : rounds.length || draft.size ? "plan" : "rounds");
  if (dead && round.dead) replaceMarks(desk, dead);
  else tree.graft(variation);
}

/** @type {(view: View) => void} */
function showVisit(view) {
  /** @type {Visit} */
  const visit = history.state ?? {};
  const inAddress = fragmentIn(location.href) ?? location.hash.slice(1);
  const fragment = visit.game ?? (inAddress || view.given.game);
  if (!fragment) return view.showNothing();
  try {
    const [linked, open] = [checkedLink(fragment), view.current?.desk];
    const keepsOpen = open && linked.variation && addsNothing(linked.desk, open);
    const desk = keepsOpen ? new Desk(open.game) : linked.desk;
    const memory = new Memory(desk);
    const { removed } = desk;
    const hasReturned = visit.place && memory.returnTo(visit.place);
    if (!hasReturned && linked.variation) {
      const plain = plainVariation(linked.desk.game, linked.variation);
      showVariation(desk, seatedVariation(desk.game, plain));
    } else if (!visit.place && desk.tab === "count") keepMarksAside(desk, memory.takeUnsentMarks());
    view.show(desk, memory, desk.removed !== removed);
  } catch (error) {
    view.showNothing();
    view.complain(messageOf(error));
  }
}

/**
 * Throws if the link is bad, so that the open game stays.
 * @type {(view: View, fragment: string) => void}
 */
export function openLink(view, fragment) {
  checkedLink(fragment);
  // The live board shows only its own game.
  if (view.given.live) return location.assign(`/board#${fragment}`);
  history.pushState(null, "", `${addressOfPage()}#${fragment}`);
  showVisit(view);
}

/**
 * Drops any link from the address, so that following it again reopens its game.
 * @type {(view: View, game: Game) => void}
 */
function openGame(view, game) {
  const fragment = writeLink(new Desk(game).game);
  history.pushState({ game: fragment }, "", addressOfPage());
  showVisit(view);
  view.current?.board.focus();
}

/** @type {(view: View, file: File | undefined) => Promise<void>} */
async function openFile(view, file) {
  if (!file) return;
  const preface = `${file.name ? quoted(file.name) : "What you pasted"} can't be opened. `;
  if (file.size > MOST_RECORD_BYTES)
    return view.complain(`${preface}It is over 4 MiB, which no record is.`);
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return view.complain(`${preface}The browser can't read it. Choose it again.`);
  try {
    openGame(view, readRecord(new Uint8Array(bytes)));
  } catch (error) {
    view.complain(preface + messageOf(error));
  }
}

/**
 * A link or a record, perhaps with the rest of its post around it.
 * @type {(view: View, text: string) => void}
 */
function openPasted(view, text) {
  const start = text.search(/\{\s*"/);
  const record = start < 0 ? text : text.slice(start, text.lastIndexOf("}") + 1 || undefined);
  const fragment = start < 0 && fragmentIn(text);
  if (!fragment) return void openFile(view, new File([record], ""));
  try {
    openLink(view, fragment);
  } catch (error) {
    view.complain(messageOf(error));
  }
}

/** @param {View} view */
export function listenForGames(view) {
  addEventListener("popstate", () => showVisit(view));
  const [chooser, field] = ["file", "pasted"].map(inputById);
  chooser.addEventListener("change", () =>
    openFile(view, chooser.files?.[0]).then(() => (chooser.value = "")),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const { files, types } = event.dataTransfer ?? {};
    if (files?.length) openFile(view, files[0]);
    else if (types?.length) openPasted(view, event.dataTransfer?.getData("text") ?? "");
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const isCommand = event.target === byId("typed") && !/[{[]/.test(text) && !fragmentIn(text);
    if (isCommand || !text.trim()) return;
    event.preventDefault();
    openPasted(view, text);
  });
  // A phone's keyboard may paste by typing.
  byId("open-pasted").addEventListener("click", () => openPasted(view, field.value));
  byId("empty-board").addEventListener("click", () => {
    const kind = inputById("players").value;
    openGame(view, newGame(Number(inputById("side").value), Number(kind), kind === "turns"));
  });
  showVisit(view);
}
