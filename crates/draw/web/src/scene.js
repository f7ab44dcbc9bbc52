// What stands on each point, to draw and to read aloud.

/** @import { Desk } from "./desk.js" */
/** @import { Chain } from "./rules.js" */
import { BOTH, stoneName } from "./colours.js";
import { PASS } from "./points.js";
import { stonesIn } from "./rules.js";
import { listed } from "./words.js";

/** @typedef {"stone" | "chained" | "dimmed" | "struck" | "draft" | "liberty" | "territory" | "halo" | "tile" | "atari" | "repeat" | "pick" | "corner"} Figure */
/**
 * @typedef {object} Spot
 * @property {Figure | null} backing
 * @property {[Figure, number][]} figures From the bottom up, each with its colours.
 * @property {string[]} words
 */
/** @typedef {{ spots: Spot[], chains: Chain[] }} Scene */

/** @type {(desk: Desk) => Scene} */
export function sceneOf(desk) {
  /** @type {Spot[]} */
  const spots = Array.from(desk.board, (stone) => ({
    backing: null,
    figures: stone ? [["stone", stone]] : [],
    words: [stone ? stoneName(stone) : "empty"],
  }));
  if (desk.tab === "count") {
    addCount(desk, spots);
    return { spots, chains: [] };
  }
  const chains = desk.chains;
  if (desk.showsAll) addLastMoves(desk, spots);
  else dimAllBut(spots, chains);
  addCaptures(desk, spots);
  if (!desk.showsAll) addLiberties(spots, chains, "liberty");
  if (desk.touched !== null) spots[desk.touched].backing = "halo";
  if (desk.showsAtari) addAtari(desk, spots);
  if (desk.showsRepeats && desk.step === null) addRepeats(desk, spots);
  addPlanned(desk, spots);
  if (desk.tab === "move") addOwnMove(desk, spots);
  return { spots, chains };
}

/** @type {(spot: Spot, figure: Figure, colours: number, words: string) => void} */
function add(spot, figure, colours, words) {
  spot.figures.push([figure, colours]);
  spot.words.push(words);
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addLastMoves({ shown, board }, spots) {
  for (const point of new Set(shown.moves.values())) {
    if (point === PASS) continue;
    spots[point].backing = "halo";
    if (board[point]) spots[point].words.push("just played");
    else if (!shown.outcome?.boards[0][point]) spots[point].words.push("both teams chose it");
  }
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addCaptures({ shown, captured, board }, spots) {
  for (const point of captured) {
    const stone = shown.outcome?.boards[0][point] ?? 0;
    spots[point].backing = "tile";
    if (board[point]) spots[point].words.push("no liberty");
    else add(spots[point], "struck", stone, `${stoneName(stone)} captured`);
  }
}

/** @type {(spots: Spot[], chains: Chain[]) => void} */
function dimAllBut(spots, chains) {
  const inFocus = new Set(stonesIn(chains));
  spots.forEach((spot, point) => {
    spot.figures = spot.figures.map(([, stone]) =>
      inFocus.has(point) ? ["chained", stone] : ["dimmed", stone & BOTH],
    );
  });
  for (const { colour, stones } of chains) {
    for (const point of stones) spots[point].words.push(`in the ${stoneName(colour)} chain`);
  }
}

/** @type {(spots: Spot[], chains: Chain[], words: string) => void} */
function addLiberties(spots, chains, words) {
  const colours = new Map();
  for (const { colour, liberties } of chains) {
    for (const point of liberties) colours.set(point, colours.get(point) | colour);
  }
  for (const [point, all] of colours) {
    const spot = spots[point];
    // A crossed-out stone has no room for a second mark.
    if (!spot.figures.some(([figure]) => figure === "struck")) spot.figures.push(["liberty", all]);
    spot.words.push(`${stoneName(all)} ${words}`);
  }
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addAtari({ chainsInAtari: chains }, spots) {
  for (const point of stonesIn(chains)) add(spots[point], "atari", 0, "in atari");
  addLiberties(spots, chains, "last liberty");
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addRepeats({ tree, shown }, spots) {
  const parts = tree.threats(shown).flatMap((threat) => threat.parts);
  for (const point of new Set(parts.map((part) => part[1]))) {
    const seats = new Set(parts.filter((part) => part[1] === point).map(([seat]) => seat.name));
    add(spots[point], "repeat", 0, `a repeat for ${listed([...seats])}`);
  }
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addPlanned({ planned, tree, shown }, spots) {
  const stones = new Map();
  for (const [seat, move] of planned) {
    if (move !== PASS) stones.set(move, stones.get(move) | seat.stone);
  }
  for (const [point, stone] of stones) {
    spots[point] = {
      backing: null,
      figures: [["draft", stone]],
      words: [`${stoneName(stone)}, planned`],
    };
  }
  for (const [seat, move] of tree.locksAfter(shown)) {
    if (stones.has(move)) spots[move].words.push(`locked for ${seat.name}`);
  }
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addOwnMove({ standing, pick, ownSeat }, spots) {
  if (standing !== null && standing !== PASS)
    add(spots[standing], "draft", ownSeat?.stone ?? BOTH, "your move");
  if (pick !== null && pick !== PASS) add(spots[pick], "pick", 0, "your pick");
}

/** @type {(desk: Desk, spots: Spot[]) => void} */
function addCount({ tree, round }, spots) {
  const dead = tree.deadIn(round);
  for (const point of dead) {
    spots[point].figures = [];
    add(spots[point], "struck", round.board[point], "dead");
  }
  tree.countAfter(round).owners.forEach((teams, point) => {
    const words = `a point for ${teams === BOTH ? "both teams" : stoneName(teams)}`;
    if (teams) add(spots[point], dead.has(point) ? "corner" : "territory", teams, words);
  });
}
