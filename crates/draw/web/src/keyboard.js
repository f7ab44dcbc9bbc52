// The typing box, and the keys that lead to it and back.

/** @import { Answer, Desk } from "./desk.js" */
/** @import { Given, View } from "./view.js" */
import { byId, inputById } from "./dom.js";
import { fragmentIn } from "./link.js";
import { showWholeBoard } from "./looking.js";
import { openLink } from "./opening.js";
import { Problem, messageOf } from "./problem.js";
import { SHARE_NAMES, share } from "./sharing.js";
import { obey } from "./typed.js";
import { say } from "./view.js";

/** @type {(desk: Desk, given: Given, line: string) => Answer} */
function carryOut(desk, given, line) {
  const [first, second] = line.trim().toLowerCase().split(/\s+/);
  if (first === "copy") {
    if (SHARE_NAMES.includes(second)) return share(second, desk, given);
    throw new Problem(`Say what to copy: ${SHARE_NAMES.join(", ")}.`);
  } else if (first === "help" || first === "?") {
    byId("help").toggleAttribute("open", true);
    return ["The list of keys and commands is open, after the typing box."];
  }
  return obey(desk, line);
}

/**
 * Runs a line, and says whether it worked.
 * @type {(view: View, line: string) => boolean}
 */
function enter(view, line) {
  const [fragment, { heldBack }] = [fragmentIn(line), view];
  if (heldBack && /^\s*(share )?anyway\s*$/i.test(line)) return view.act(heldBack);
  if (!fragment) return view.act((desk) => carryOut(desk, view.given, line));
  try {
    openLink(view, fragment);
    return true;
  } catch (error) {
    say([messageOf(error)], true);
    return false;
  }
}

/** @param {View} view */
export function listenToKeys(view) {
  const box = inputById("typed");
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // A line that failed stays, to be mended or typed over.
    if (enter(view, box.value)) box.value = "";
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
    else view.act(showWholeBoard);
  });
}
