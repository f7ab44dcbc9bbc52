// The ways in which a game gets onto the page.

/** @import { Game } from "./game.js" */
/** @import { Moves } from "./rules.js" */
/** @import { View } from "./view.js" */
import { Desk } from "./desk.js";
import { byId, inputById } from "./dom.js";
import { newGame } from "./game.js";
import { readLink } from "./link.js";
import { recall, remember } from "./memory.js";
import { messageOf, quoted } from "./problem.js";
import { MOST_RECORD_BYTES, readRecord } from "./record.js";

/**
 * A teammate's variation on the position that is open joins the reader's own.
 * @type {(fragment: string, open?: Desk) => Desk}
 */
function deskOfLink(fragment, open) {
  const { game, variation } = readLink(fragment);
  const fresh = new Desk(game);
  if (!variation) return fresh;
  const desk = open && continues(open, fresh, variation.from) ? open : fresh;
  /** @type {(moves: Moves) => Moves} */
  const seated = (moves) =>
    new Map([...moves].map(([seat, move]) => [desk.game.seats[game.seats.indexOf(seat)], move]));
  const { rounds, draft, dead } = variation;
  desk.goTo(desk.tree.graft({ ...variation, rounds: rounds.map(seated), draft: seated(draft) }));
  desk.open(dead ? "count" : rounds.length || draft.size ? "plan" : "rounds");
  return desk;
}

/** @type {(open: Desk, linked: Desk, round: number) => boolean} */
function continues(open, linked, round) {
  /** @type {(desk: Desk) => string} */
  const facts = ({ game, tree }) => {
    const { number, size, seats, takesTurns, first } = game;
    const fork = tree.lineTo(tree.present)[round - first];
    return JSON.stringify([
      number,
      size.width,
      seats,
      takesTurns,
      tree.present.number,
      tree.present.key,
      fork?.key,
    ]);
  };
  return facts(open) === facts(linked);
}

/**
 * It goes through the address, so that the browser's Back leads to the game that was open.
 * @param {string} fragment
 */
export function followPasted(fragment) {
  // Throws if the link is bad, so that the open game stays.
  deskOfLink(fragment);
  if (location.hash === `#${fragment}`) dispatchEvent(new Event("hashchange"));
  else location.hash = fragment;
}

/** @type {(view: View, game: Game) => void} */
function showNew(view, game) {
  view.show(new Desk(game));
  view.current?.board.focus();
}

/** @type {(view: View, file: File | undefined) => Promise<void>} */
async function openFile(view, file) {
  if (!file) return;
  const preface = `${quoted(file.name)} can't be opened. `;
  if (file.size > MOST_RECORD_BYTES)
    return view.complain(`${preface}It is over 4 MiB, which no record is.`);
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return view.complain(`${preface}The browser can't read it. Choose it again.`);
  try {
    showNew(view, readRecord(new Uint8Array(bytes)));
  } catch (error) {
    view.complain(preface + messageOf(error));
  }
}

/** @param {View} view */
export function listenForGames(view) {
  let source = "";
  const follow = () => {
    const open = view.current?.desk;
    if (open) remember(source, open);
    const last = source;
    source = location.hash.slice(1) || (view.given.game ?? "");
    const kept = open && source === last ? null : recall(source);
    try {
      view.show(kept ?? (source ? deskOfLink(source, open) : null));
    } catch (error) {
      view.show(null);
      view.complain(messageOf(error));
    }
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
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/^\s*(\{|\(;|\d+\s*[x×]\s*\d+:?\s)/i.test(text)) return;
    event.preventDefault();
    openFile(view, new File([text], "What you pasted"));
  });
  byId("empty-board").addEventListener("click", () => {
    const kind = inputById("players").value;
    showNew(view, newGame(Number(inputById("side").value), Number(kind), kind === "turns"));
  });
  follow();
}
