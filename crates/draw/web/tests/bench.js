// Times the page in Chromium: `cargo build`, then `npm run bench`.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { DESKTOP, PHONE, chromiumPath } from "../playwright.config.js";
import { arbiter } from "./programs.js";
import { randomRecord } from "./records.js";

const folder = mkdtempSync(join(tmpdir(), "arbiter-"));
const browser = await chromium.launch({ executablePath: chromiumPath });

function pageWith(record) {
  writeFileSync(join(folder, "record.json"), JSON.stringify(record));
  arbiter(["replay", "record.json", "--html", "game.html"], { cwd: folder });
  return `file://${join(folder, "game.html")}`;
}

function report(work, times) {
  times.sort((one, other) => one - other);
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log(`${work}: median ${at(0.5)} ms, 95% ${at(0.95)} ms, slowest ${at(1)} ms`);
}

/** From the start of navigation until the board has been painted, each time in a new tab. */
async function timeOpening(screen, address) {
  const times = [];
  while (times.length < 9) {
    const page = await browser.newPage(screen);
    await page.goto(address);
    times.push(
      await page.evaluate(
        () =>
          new Promise((done) =>
            requestAnimationFrame(() => setTimeout(() => done(performance.now()))),
          ),
      ),
    );
    await page.close();
  }
  return times;
}

/** All the work from a click until its frame is painted. The click comes just as a frame begins. */
function timeClicks() {
  const frame = () => new Promise(requestAnimationFrame);
  const cells = [...document.querySelectorAll("[role=gridcell]")];
  const cell = (isEmpty, at) => {
    const fitting = cells.filter((it) => it.ariaLabel.includes("empty") === isEmpty);
    return fitting[(at * 37) % fitting.length];
  };
  const byId = (id) => () => document.getElementById(id);
  const targets = [
    (at) => cell(false, at),
    byId("tab-plan"),
    (at) => cell(true, at),
    byId("resolve"),
    byId("back"),
    byId("next"),
    byId("atari"),
    byId("repeats"),
    byId("tab-count"),
    (at) => cell(false, at),
    byId("tab-rounds"),
  ];
  return (async () => {
    const times = [];
    for (let at = 0; at < 220; at++) {
      const target = targets[at % targets.length](at);
      await frame();
      await frame();
      const start = performance.now();
      target.click();
      await new Promise((painted) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = painted;
        port2.postMessage(null);
      });
      times.push(performance.now() - start);
    }
    return times;
  })();
}

arbiter(["page", "board.html"], { cwd: folder });
console.log(
  `the page: ${gzipSync(readFileSync(join(folder, "board.html"))).length} bytes with gzip`,
);
for (const [name, screen] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  report(
    `${name}, opening 300 rounds of 6 seats`,
    await timeOpening(screen, pageWith(randomRecord(19, 6, 300))),
  );
  const crowded = pageWith(randomRecord(19, 20, 300));
  report(`${name}, opening 300 rounds of 20 seats`, await timeOpening(screen, crowded));
  const page = await browser.newPage(screen);
  await page.goto(crowded);
  report(`${name}, a click on that board`, await page.evaluate(timeClicks));
  await page.close();
}
await browser.close();
rmSync(folder, { recursive: true });
