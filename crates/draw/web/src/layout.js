// Shares the window between the board and the controls. The style sheet puts the board beside them
// in a wide window. Otherwise it is above them, and stays there while they scroll if there is room.

/** @import { BoardView } from "./board.js" */
import { byId } from "./dom.js";

/** In rem: the answer, the tabs and four rows of controls. */
const UNDER_THE_BOARD = 16.9;
/** In rem: a board that would have to be smaller scrolls with the page instead. */
const SMALLEST_PINNED = 13;

/** @param {BoardView} board */
export function layOut(board) {
  const [root, holder] = [document.documentElement, byId("board")];
  const rem = parseFloat(getComputedStyle(root).fontSize);
  const isBeside = getComputedStyle(holder).position === "fixed";
  const room = root.clientHeight - byId("heading").offsetHeight - UNDER_THE_BOARD * rem;
  const isPinned = !isBeside && room >= SMALLEST_PINNED * rem;
  const height = isBeside ? holder.clientHeight : isPinned ? room : root.clientHeight;
  board.fit(holder.clientWidth, height);
  root.classList.toggle("pinned", isPinned);
  root.style.setProperty("--covered", `${isPinned || isBeside ? byId("table").offsetHeight : 0}px`);
}

/** Scrolls the controls out from under a pinned board, which stays put. */
export function uncoverControls() {
  const top = byId("heading").offsetHeight;
  if (document.documentElement.classList.contains("pinned") && scrollY > top) scrollTo(0, top);
}
