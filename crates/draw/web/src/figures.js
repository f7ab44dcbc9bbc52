// All that can stand on a point, with the shapes and hues of the arbiter's pictures.
// The unit is the pitch, the distance between two lines.

/** @import { Figure } from "./scene.js" */
import { BLACK, BOTH, COLOURS, WHITE, coloursOf } from "./colours.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#2a1c0e";
const ACCENT = "#0e4f78";
const TURN = 2 * Math.PI;

/** For each colour: its hue, its outline, and a shape for those without colour vision. */
const EMBLEMS = [
  ["#1c1c1c", "#0e0e0e", "M.8 0A.8 .8 0 1 1-.8 0A.8 .8 0 1 1 .8 0"],
  ["#f8f8f8", "#535353", "M.8 0A.8 .8 0 1 1-.8 0A.8 .8 0 1 1 .8 0"],
  ["#f63a2e", "#7b1d17", "M.88 0A.88 .88 0 1 1-.88 0A.88 .88 0 1 1 .88 0"],
  ["#24bc52", "#125e29", "M0-1.16 1.08 .72H-1.08Z"],
  ["#2c7cff", "#163e80", "M-.8-.8H.8V.8H-.8Z"],
  [
    "#ffde1a",
    "#554a09",
    "M0-1.24 .34-.47 1.18-.38 .55 .18 .73 1 0 .58-.73 1-.55 .18-1.18-.38-.34-.47Z",
  ],
  ["#9552ec", "#4b2976", "M0-1.26 .92 0 0 1.26-.92 0Z"],
  ["#ff8c0e", "#804607", "M-.34-1.06H.34V-.34H1.06V.34H.34V1.06H-.34V.34H-1.06V-.34H-.34Z"],
  [
    "#2ce0f0",
    "#0f4b50",
    "M.16-1.04C-.56-1.1-1.04-.56-1.04 0S-.58 1.04 0 1.04C.48 1.04 .88 .74 1 .3 .1 .72-.6-.32 .16-1.04Z",
  ],
  [
    "#ffaacb",
    "#553944",
    "M0 1.08C-.5 .62-1.06 .24-1.06-.3-1.06-.98-.22-1.1 0-.42 .22-1.1 1.06-.98 1.06-.3 1.06 .24 .5 .62 0 1.08Z",
  ],
  ["#a26432", "#513219", "M-.88-.9H.88L.22 0 .88 .9H-.88L-.22 0Z"],
  [
    "#f424cc",
    "#7a1266",
    "M1.04 0A1.04 1.04 0 1 1-1.04 0A1.04 1.04 0 1 1 1.04 0M.56 0A.56 .56 0 1 0-.56 0A.56 .56 0 1 0 .56 0",
  ],
];
/** For each number of emblems: their distance from the middle, and their size. */
const CLUSTERS = [
  [0, 0.51],
  [0.45, 0.37],
  [0.5, 0.33],
  [0.55, 0.3],
  [0.6, 0.27],
  [0.63, 0.25],
  [0.65, 0.24],
  [0.68, 0.225],
  [0.71, 0.195],
];

/** @type {(colour: number) => string} */
export const hueOf = (colour) => EMBLEMS[COLOURS.indexOf(colour)][0];

/** @type {(pen: Pen, x: number, y: number, scale: number, draw: () => void) => void} */
function scaled(pen, x, y, scale, draw) {
  pen.save();
  pen.transform(scale, 0, 0, scale, x, y);
  draw();
  pen.restore();
}

/** @type {(pen: Pen, radius: number, paint: string | CanvasGradient, from?: number, to?: number) => void} */
function disc(pen, radius, paint, from = 0, to = TURN) {
  pen.beginPath();
  pen.arc(0, 0, radius, from, to);
  pen.fillStyle = paint;
  pen.fill();
}

/** @type {(pen: Pen, path: string, width: number, outline: string, inside?: string) => void} */
function shape(pen, path, width, outline, inside) {
  Object.assign(pen, {
    lineWidth: width,
    strokeStyle: outline,
    fillStyle: inside,
    lineJoin: "round",
  });
  pen.stroke(new Path2D(path));
  if (inside) pen.fill(new Path2D(path));
}

/**
 * Each team's share of a stone: all of it, or black the left half and white the right.
 * @type {(pen: Pen, colours: number, black: string | CanvasGradient, white: string | CanvasGradient) => void}
 */
function shares(pen, colours, black, white) {
  if (colours & WHITE) disc(pen, 0.96, white);
  if (colours & BLACK) disc(pen, 1, black, TURN / 4, TURN * (colours & WHITE ? 0.75 : 1.25));
}

/** @type {(pen: Pen, colours: number[], ground: number) => void} */
function emblems(pen, colours, ground) {
  const [orbit, size] = CLUSTERS[Math.min(colours.length, CLUSTERS.length) - 1] ?? [];
  const around = colours.length - Number(colours.length > 6);
  colours.forEach((colour, place) => {
    const [hue, shade, path] = EMBLEMS[COLOURS.indexOf(colour)];
    const angle = TURN * (place / around - (around === 4 ? 1 / 8 : 0));
    const [far, width] = [place < around ? orbit : 0, 0.11 / Math.sqrt(size)];
    scaled(pen, far * Math.sin(angle), -far * Math.cos(angle), size, () => {
      if (ground & BLACK) shape(pen, path, width * (ground & WHITE ? 2.4 : 1.5), "#fff", hue);
      if (ground & WHITE) shape(pen, path, width * (ground & BLACK ? 0.9 : 1.7), shade, hue);
    });
  });
}

/** @type {(pen: Pen, colours: number, radius: number) => void} */
function drawStone(pen, colours, radius) {
  /** @type {(bright: string, at: number, middle: string, dark: string) => CanvasGradient} */
  const lit = (bright, at, middle, dark) => {
    const glow = pen.createRadialGradient(-0.38, -0.46, 0, -0.38, -0.46, 1.6);
    [bright, middle, dark].forEach((tone, stop) => glow.addColorStop([0, at, 1][stop], tone));
    return glow;
  };
  scaled(pen, 0, 0, radius, () => {
    scaled(pen, 0.05, 0.1, 1, () => disc(pen, 1.02, `${INK}40`));
    disc(pen, 1, "#787878");
    shares(
      pen,
      colours,
      lit("#5c5c5c", 0.42, "#262626", "#0c0c0c"),
      lit("#fff", 0.6, "#f4f4f4", "#cecece"),
    );
    emblems(pen, coloursOf(colours & ~BOTH), colours & BOTH);
  });
}

/** @type {(pen: Pen, teams: number) => void} */
function drawTerritory(pen, teams) {
  shape(pen, "M-1-1H1V1H-1Z", 0.3, "#262626", hueOf(teams & WHITE || BLACK));
  if (teams === BOTH) shape(pen, "M-1-1H0V1H-1Z", 0.01, "#262626", hueOf(BLACK));
}

/** @type {Record<Figure, (pen: Pen, colours: number) => void>} */
const FIGURES = {
  stone: (pen, colours) => drawStone(pen, colours, 0.48),
  // Smaller, so that the links between a chain's stones show.
  chained: (pen, colours) => drawStone(pen, colours, 0.42),
  dimmed: (pen, colours) =>
    scaled(pen, 0, 0, 0.42, () => shares(pen, colours, "#997d50", "#f1debd")),
  draft(pen, colours) {
    disc(pen, 0.66, "#fff");
    for (let part = 0; part < 8; part++) {
      pen.beginPath();
      pen.arc(0, 0, 0.56, (TURN * part) / 8, (TURN * (part + 0.7)) / 8);
      Object.assign(pen, { lineWidth: 0.15, strokeStyle: ACCENT }).stroke();
    }
    drawStone(pen, colours, 0.46);
  },
  struck: (pen, colours) =>
    scaled(pen, 0, 0, 0.37, () => {
      const seconds = coloursOf(colours & ~BOTH);
      disc(pen, 1.08, INK);
      shares(pen, colours, hueOf(BLACK), hueOf(WHITE));
      seconds.forEach((colour, place) => {
        pen.beginPath();
        pen.arc(0, 0, 0.9, (TURN * place) / seconds.length, (TURN * (place + 1)) / seconds.length);
        Object.assign(pen, { lineWidth: 0.2, strokeStyle: hueOf(colour) }).stroke();
      });
      const cross = ["#fff", INK, "#808080"][(colours & BOTH) - 1];
      shape(pen, "M-.42-.42 .42 .42M.42-.42-.42 .42", 0.22, cross);
    }),
  liberty: (pen, colours) =>
    scaled(pen, 0, 0, colours & (colours - 1) ? 0.56 : 0.46, () =>
      emblems(pen, coloursOf(colours), WHITE),
    ),
  territory: (pen, teams) => scaled(pen, 0, 0, 0.18, () => drawTerritory(pen, teams)),
  corner: (pen, teams) => scaled(pen, 0.3, 0.3, 0.14, () => drawTerritory(pen, teams)),
  halo(pen) {
    disc(pen, 0.66, INK);
    disc(pen, 0.625, "#f424cc");
  },
  tile: (pen) => shape(pen, "M-.51-.51H.51V.51H-.51Z", 0.09, INK, "#ffde1a"),
  atari(pen) {
    shape(pen, "M.26-.6 .6 0H-.08Z", 0.1, INK, "#ffde1a");
    shape(pen, "M.26-.42V-.19M.26-.13V-.04", 0.09, INK);
  },
  repeat(pen) {
    shape(pen, "M-.42-.42H.42V.42H-.42Z", 0.1, "#fff", ACCENT);
    shape(pen, "M.24 .06A.25 .25 0 1 1 .14-.2", 0.1, "#fff");
    shape(pen, "M.3-.32V-.06H.04Z", 0.02, "#fff", "#fff");
  },
  pick(pen) {
    disc(pen, 0.68, "#fff");
    for (let quarter = 0; quarter < 4; quarter++) {
      shape(pen, "M.4 .4 .86 .54 .54 .86Z", 0.1, "#fff", ACCENT);
      pen.rotate(TURN / 4);
    }
    disc(pen, 0.62, ACCENT);
    disc(pen, 0.46, "#fff");
    disc(pen, 0.18, ACCENT);
  },
};

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();
const MOST_SPRITES = 2000;

/**
 * Draws a figure around a pixel. Each is drawn once, and copied from then on.
 * @type {(pen: Pen, figure: Figure, colours: number, pitch: number, x: number, y: number) => void}
 */
export function stamp(pen, figure, colours, pitch, x, y) {
  const key = `${figure} ${colours} ${pitch}`;
  const reach = Math.ceil(pitch * (figure === "stone" ? 0.56 : figure === "pick" ? 0.95 : 0.7));
  let sprite = sprites.get(key);
  if (!sprite) {
    if (sprites.size === MOST_SPRITES) sprites.clear();
    sprites.set(key, (sprite = document.createElement("canvas")));
    const own = penOf(sprite, 2 * reach, 2 * reach);
    scaled(own, reach, reach, pitch, () => FIGURES[figure](own, colours));
  }
  pen.drawImage(sprite, x - reach, y - reach);
}

/**
 * Clears a canvas and gives it a size in pixels.
 * @type {(canvas: HTMLCanvasElement, width: number, height: number) => Pen}
 */
export function penOf(canvas, width, height) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  if (canvas.width === width && canvas.height === height) pen.clearRect(0, 0, width, height);
  else Object.assign(canvas, { width, height });
  return pen;
}

/**
 * A figure for use in text.
 * @type {(figure: Figure, colours: number) => HTMLCanvasElement}
 */
export function icon(figure, colours) {
  const canvas = document.createElement("canvas");
  const pen = penOf(canvas, 72, 72);
  // A rim, so that a black stone shows on a dark page.
  if (figure === "stone") scaled(pen, 36, 36, 34, () => disc(pen, 1, "#909090"));
  stamp(pen, figure, colours, figure === "stone" ? 66 : 50, 36, 36);
  canvas.className = "icon";
  canvas.ariaHidden = "true";
  return canvas;
}
