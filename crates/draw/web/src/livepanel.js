// The controls that only the live board has: sending, votes and the account.

/** @import { Desk } from "./desk.js" */
/** @import { Act } from "./panels.js" */
import { changedMarks } from "./counting.js";
import { button, byId, element, setLines, setText } from "./dom.js";
import { castVote } from "./orders.js";
import { moveName } from "./points.js";
import { ignoreSecondTap } from "./taps.js";

/**
 * Rebuilds a list only if it has changed, so that it keeps the keyboard's focus.
 * @template T
 * @param {HTMLElement} holder
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} make
 */
function setItems(holder, items, make) {
  if (holder.dataset.items === JSON.stringify(items)) return;
  holder.dataset.items = JSON.stringify(items);
  holder.replaceChildren(...items.map(make));
}

/** @type {(desk: Desk, act: Act) => void} */
export function updateLivePanel(desk, act) {
  const { me, live, game, tree, tab, pick } = desk;
  const hasPick = Boolean(me) && tab === "move" && pick !== null && !live?.sending;
  const hasMarks = Boolean(me?.mayMark) && changedMarks(tree).length > 0;
  byId("send-pick").hidden = !hasPick;
  setText(byId("send-pick"), hasPick ? `Send ${moveName(game.size, pick ?? 0)}` : "");
  // It keeps its place, or a second touch on it would land on Pass.
  byId("withdraw").hidden = !me || game.takesTurns;
  byId("withdraw").ariaDisabled = String(tab !== "move" || desk.standing === null);
  setLines(byId("caution"), tab === "move" && me?.caution ? me.caution.split("\n") : []);
  byId("send-marks").hidden = byId("drop-marks").hidden = !hasMarks;
  for (const part of document.querySelectorAll("[data-signed]"))
    part.toggleAttribute("hidden", (part.getAttribute("data-signed") === "in") !== Boolean(me));
  byId("how-to-sign-in").hidden = !live || Boolean(me) || game.stage === "over";

  setLines(byId("news"), live?.shown?.notes ?? []);
  setItems(byId("votes"), me?.votes ?? [], (vote) =>
    button(
      vote.label,
      () => {
        ignoreSecondTap();
        act((current) => castVote(current, vote));
      },
      vote.line === "accept" ? { class: "main" } : {},
    ),
  );
  setItems(byId("others"), me?.others ?? [], ({ address, need }) =>
    element("li", {}, element("a", { href: `/g/${address}` }, need)),
  );
  setText(byId("own-name"), me?.name ?? "");
}
