// Making variations. Whatever is taken back or deleted can be brought back.

/** @import { Seat } from "./colours.js" */
/** @import { Answer, Desk } from "./desk.js" */
/** @import { Round } from "./tree.js" */
import { countLine } from "./counting.js";
import { MOST_IN_A_CROWD, moverFor, seatIndex } from "./game.js";
import { PASS, moveName } from "./points.js";
import { Problem } from "./problem.js";
import { includesMoves } from "./tree.js";
import { capitalised, moveList, seatName } from "./words.js";

/** @type {(desk: Desk, seat: Seat) => Answer} */
export function selectSeat(desk, seat) {
  desk.open("plan");
  desk.seat = seat;
  return [`Choose a point for ${seatName(desk.game, seat)}.`];
}

/**
 * Where seats take turns, the move is played at once. Otherwise it waits for the rest.
 * @type {(desk: Desk, seat: Seat, move: number) => Answer}
 */
export function place(desk, seat, move) {
  const { round, tree, game } = desk;
  const lock = tree.locksAfter(round).get(seat) ?? move;
  if (lock !== move)
    throw new Problem(`A substitute has locked ${moveName(game.size, lock)} for ${seat.name}.`);
  if (round.draft.size >= MOST_IN_A_CROWD && game.collision)
    throw new Problem(`A round has at most ${MOST_IN_A_CROWD} moves. Resolve it.`);
  tree.check(round, seat, move);
  desk.open("plan");
  desk.drawer = "stones";
  if (game.takesTurns) {
    const [name, ...rest] = desk.goTo(tree.play(round, new Map([[seat, move]])));
    return [`${name} ${rest.shift()}`, ...rest, `${capitalised(desk.seat.name)} to play.`];
  }
  round.draft.delete(seat);
  const collides =
    move !== PASS &&
    [...tree.planAfter(round)].some(([other, at]) => other !== seat && at === move);
  round.draft.set(moverFor(game, seat), move);
  desk.seat = desk.nextSeat(seat);
  const more = game.collision ? "Place more stones" : `Next is ${seatName(game, desk.seat)}`;
  const next = tree.planAfter(round).has(desk.seat)
    ? "Now resolve the round."
    : `${more}, or resolve.`;
  const placed = `${capitalised(seat.name)} ${moveName(game.size, move)}`;
  return [`${placed}${collides ? ", a collision" : ""}. ${next}`];
}

/** @type {(desk: Desk) => Answer} */
export function resolvePlan(desk) {
  const { round, tree } = desk;
  const plan = tree.planAfter(round);
  if (!plan.size) throw new Problem("Place a stone first, or pass.");
  const next = tree.play(round, plan);
  round.draft = new Map();
  desk.open("plan");
  return desk.goTo(next);
}

/**
 * Takes back the last stone. With none placed, it reopens the variation's last round.
 * @type {(desk: Desk) => Answer}
 */
export function takeBack(desk) {
  const { round, tree, game } = desk;
  const [seat, move] = [...round.draft].at(-1) ?? [];
  const parent = round.isReal ? null : round.parent;
  if (!seat && !parent) throw new Problem("There is nothing of yours to take back.");
  desk.open("plan");
  desk.keepAside([
    { ...tree.variationTo(round), dead: seat ? null : round.dead && [...round.dead] },
  ]);
  if (seat && move !== undefined) {
    round.draft.delete(seat);
    desk.seat = game.seats[seatIndex(game, seat)];
    return [`Took back ${seat.name} ${moveName(game.size, move)}.`];
  }
  return parent ? reopen(desk, round, parent) : [];
}

/** @type {(desk: Desk, round: Round, parent: Round) => Answer} */
function reopen(desk, round, parent) {
  const { tree, game } = desk;
  const locks = tree.locksAfter(parent);
  if (!round.children.length) tree.remove(round);
  const stones = new Map([...round.moves].filter(([seat]) => !locks.has(seat)));
  const hadOthers = !game.takesTurns && tree.replaceDraft(parent, stones);
  desk.goTo(parent);
  if (game.takesTurns) return [`Took back ${moveList(game.size, round.moves)}.`];
  const kept = hadOthers ? " Your other stones are kept as a variation." : "";
  return [`Round ${round.number} is open again.${kept}`];
}

/**
 * The first round that only this variation has.
 * @param {Round} end
 */
export function forkOf(end) {
  let first = end;
  while (first.parent && !first.parent.isReal && first.parent.children.length === 1)
    first = first.parent;
  return first;
}

/** @type {(desk: Desk, end: Round) => Answer} */
export function deleteVariation(desk, end) {
  const { tree } = desk;
  const first = forkOf(end);
  const wasOnIt = tree.lineTo(desk.round).includes(first);
  desk.keepAside(tree.workFrom(first));
  tree.remove(first);
  if (wasOnIt && first.parent) desk.goTo(first.parent);
  return ["The variation is deleted."];
}

/** @type {(desk: Desk) => Answer} */
export function bringBack(desk) {
  const { tab, variations = [], marks = [] } = desk.removed.at(-1) ?? {};
  if (!tab) throw new Problem("There is nothing to bring back.");
  desk.removed = desk.removed.slice(0, -1);
  const round = variations.map((it) => desk.tree.graft(it)).at(-1) ?? desk.round;
  desk.open(tab);
  const [name, ...rest] = desk.goTo(round);
  if (marks.length) {
    desk.tree.mark(round, marks);
    return [`Your marks are back. ${countLine(desk.tree, round)}`];
  }
  const { parent } = round;
  if (parent && !round.isReal && includesMoves(round.moves, parent.draft)) parent.draft = new Map();
  return [`Brought back. ${name}`, ...rest];
}
