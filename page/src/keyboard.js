// The typing box, and the keys that lead to it and back.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Given, View } from "./view.js" */
import { byId, inputById } from "./dom.js";
import { followPasted } from "./opening.js";
import { Problem } from "./problem.js";
import { SHARE_NAMES, share } from "./sharing.js";
import { obey } from "./typed.js";

/** @type {(desk: Desk, given: Given, line: string) => Answer} */
function enter(desk, given, line) {
  const [, fragment] = /#(\d+\.\S*)/.exec(line) ?? [];
  const [first, second] = line.trim().toLowerCase().split(/\s+/);
  if (fragment) {
    followPasted(fragment);
    return [];
  } else if (first === "copy") {
    if (SHARE_NAMES.includes(second)) return share(second, desk, given);
    throw new Problem(`Say what to copy: ${SHARE_NAMES.join(", ")}.`);
  } else if (first === "help" || first === "?") {
    byId("help").toggleAttribute("open", true);
    return ["The list of keys and commands is open, after the typing box."];
  }
  return obey(desk, line);
}

/** @param {View} view */
export function listenToKeys(view) {
  const box = inputById("typed");
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // A line that failed stays, to be mended or typed over.
    if (view.act((desk) => enter(desk, view.given, box.value))) box.value = "";
    else box.select();
  });
  byId("board").addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const by = { PageUp: -1, PageDown: 1 }[event.key];
    if (by) {
      event.preventDefault();
      view.act((desk) => desk.go(by));
    } else if (/^[a-z?]$/i.test(event.key)) {
      box.value = "";
      box.focus();
    }
  });
  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape") return;
    if (target === box) view.current?.board.focus();
    else view.act((desk) => desk.showAll());
  });
}
