// The ways in which a game gets onto the page.

/** @import { View } from "./view.js" */
import { Desk } from "./desk.js";
import { byId, inputById } from "./dom.js";
import { newGame } from "./game.js";
import { readLink } from "./link.js";
import { recall, remember } from "./memory.js";
import { Problem, quoted } from "./problem.js";
import { MOST_RECORD_BYTES, readRecord } from "./record.js";

/** @type {(fragment: string) => Desk} */
export function deskOfLink(fragment) {
  const { game, variation } = readLink(fragment);
  const desk = new Desk(game);
  if (variation) {
    desk.goTo(desk.tree.graft(variation));
    desk.open(
      variation.dead
        ? "count"
        : variation.rounds.length || variation.draft.size
          ? "plan"
          : "rounds",
    );
  }
  return desk;
}

/**
 * If it fails, the game that was open stays.
 * @type {(view: View, preface: string, make: () => Desk | null) => void}
 */
export function openGame(view, preface, make) {
  try {
    view.show(make());
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    view.complain(preface + error.message);
  }
}

/** @type {(view: View, file: File | undefined) => Promise<void>} */
async function openFile(view, file) {
  if (!file) return;
  const preface = `${quoted(file.name)} can't be opened. `;
  if (file.size > MOST_RECORD_BYTES)
    return view.complain(`${preface}It is over 4 MiB, which no record is.`);
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return view.complain(`${preface}The browser can't read it. Choose it again.`);
  openGame(view, preface, () => new Desk(readRecord(new Uint8Array(bytes))));
}

/** @param {View} view */
export function listenForGames(view) {
  let source = "";
  const follow = () => {
    source = location.hash.slice(1) || (view.given.game ?? "");
    view.show(null);
    openGame(view, "", () => recall(source) ?? (source ? deskOfLink(source) : null));
  };
  addEventListener("hashchange", follow);
  document.addEventListener(
    "visibilitychange",
    () => view.current && remember(source, view.current.desk),
  );

  const chooser = inputById("file");
  chooser.addEventListener("change", () =>
    openFile(view, chooser.files?.[0]).then(() => (chooser.value = "")),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(view, event.dataTransfer?.files[0]);
  });
  byId("empty-board").addEventListener("click", () => {
    view.show(
      new Desk(newGame(Number(inputById("side").value), Number(inputById("players").value))),
    );
    byId("tab-rounds").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  follow();
}
