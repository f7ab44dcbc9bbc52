// A host who has published the page and runs a local table, and a player with a browser.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test as base } from "@playwright/test";
import axe from "axe-core";
import { ROOT, arbiter } from "./programs.js";

export const FORUM = '[discourse]\nurl = "https://forum.invalid/go"\nusername = "arbiter"\n';

/** The example game, up to a line that starts with these words. */
export function exampleUpTo(words) {
  const script = readFileSync(join(ROOT, "examples/game.txt"), "utf8");
  return script.slice(0, script.indexOf(`\n${words}`));
}

class Host {
  folder = mkdtempSync(join(tmpdir(), "arbiter-"));
  /** The page reads the real clock, so games begin far enough ahead that no deadline has passed. */
  start = "2100-01-01T00:00:00Z";

  path = (name) => join(this.folder, name);
  run = (...args) => arbiter(args, { cwd: this.folder });

  write(name, content) {
    writeFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content));
    return this.path(name);
  }

  publish(config = FORUM) {
    this.write("config.toml", `board_url = "${this.address}"\n${config}`);
    this.run("page", "board.html");
  }

  /** Types lines at the local table, and gives what the arbiter said. */
  say(input, ...flags) {
    const args = [
      "local",
      "--json",
      "--db",
      "games.db",
      "--clock",
      this.start,
      "--config",
      "config.toml",
    ];
    const lines = arbiter([...args, ...flags], { cwd: this.folder, input })
      .trim()
      .split("\n");
    return lines.map((line) => JSON.parse(line));
  }

  /** The newest link in the thread after these lines. */
  linkAfter(input) {
    const post = this.say(input).findLast(({ to, text }) => to[0] === "#" && /http/.test(text));
    return /http\S+/.exec(post.text)[0];
  }

  /** A game that goes on from a record, with these players. */
  linkFrom(record, players, channel = "table") {
    return this.linkAfter(
      `mod@${channel}: !new ${players} attach:${this.write("record.json", record)}`,
    );
  }
}

export class Player {
  /** In every test the page must log no error, and ask for nothing but itself. */
  constructor(page, testInfo, hasTouch, faults) {
    Object.assign(this, { page, testInfo, hasTouch, faults });
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => line.type() === "error" && this.noteError(line.text()));
    page.on("request", (request) => request.isNavigationRequest() || this.noteRequest(request));
    this.closeUp = page.getByRole("group", { name: "Close-up" });
    this.status = page.getByRole("status");
    this.panel = page.getByRole("tabpanel");
  }

  noteError = (text) => this.faults.push(text);
  noteRequest = (request) => this.faults.push(request.url());

  point = (name) => this.page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
  use = (target) => (this.hasTouch ? target.tap() : target.click());
  button = (name) => this.page.getByRole("button", { name, exact: true });
  tab = (name) => this.use(this.page.getByRole("tab", { name }));
  seat = async (name) => this.use(await this.reach(this.page.getByRole("radio", { name })));
  press = async (name) => this.use(await this.reach(this.button(name)));
  sees = (name, words) => expect(this.point(name)).toHaveAccessibleName(`${name}, ${words}`);
  hears = (words) => expect(this.status).toContainText(words);

  /** On a phone, Plan shows one drawer of controls at a time, so this looks in each. */
  async reach(control) {
    for (const drawer of ["Stones", "Variations", "Look", "Share"].map(this.button)) {
      if (!(await control.isVisible()) && (await drawer.isVisible())) await this.use(drawer);
    }
    return control;
  }

  async centreOf(target) {
    const { x, y, width, height } = await target.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** Where the points are small, a finger touches twice. */
  async touch(...names) {
    for (const name of names) {
      if (name === this.lastTouched) await this.pause();
      this.lastTouched = name;
      await this.use(this.point(name));
      if (await this.closeUp.isVisible()) await this.use(this.point(name));
    }
  }

  async doubleTap(target) {
    const [x, y] = await this.centreOf(target);
    if (!this.hasTouch) return this.page.mouse.dblclick(x, y);
    await this.page.touchscreen.tap(x, y);
    await this.page.touchscreen.tap(x + 3, y - 2);
  }

  /** Long enough that the next tap is no part of a double tap. */
  pause = () => this.page.waitForTimeout(500);

  async variations() {
    await this.tab("Plan");
    const list = this.page.getByRole("list", { name: "Your variations" });
    if (await this.button("Variations").isVisible()) await this.press("Variations");
    return list.getByRole("button", { name: /^\d/ }).allTextContents();
  }

  /** The same person in another tab, as a chat opens each link in one. */
  async inNewTab(address) {
    const page = await this.page.context().newPage();
    await page.goto(address);
    return new Player(page, this.testInfo, this.hasTouch, this.faults);
  }

  async paste(text) {
    await this.page.evaluate((it) => navigator.clipboard.writeText(it), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async type(line) {
    await this.page.getByLabel("Type a point").fill(line);
    await this.page.keyboard.press("Enter");
  }

  async copy(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(button);
    return this.clipboard();
  }

  async clipboard() {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe("");
    return read();
  }

  /** Checks a state with axe-core. With SCREENSHOTS set to a folder, its picture goes there. */
  async check(state, { fullPage = false } = {}) {
    const scrolled = await this.page.evaluate(() => scrollY);
    // A pinned board covers what has scrolled under it, which axe-core takes for a fault.
    await this.page.evaluate(() => scrollTo(0, 0));
    await this.page.evaluate(axe.source);
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await this.page.evaluate(
      (runOnly) => window.axe.run({ runOnly, preload: false }),
      tags,
    );
    expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(this.page.viewportSize().width);
    await this.page.evaluate((to) => scrollTo(0, to), scrolled);
    if (process.env.SCREENSHOTS) {
      const path = join(process.env.SCREENSHOTS, `${this.testInfo.project.name}-${state}.png`);
      await this.page.screenshot({ path, fullPage });
    }
  }
}

export const test = base.extend({
  permissions: ["clipboard-read", "clipboard-write"],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async host({}, use) {
    const host = new Host();
    const server = createServer((_, response) => {
      response.setHeader("content-type", "text/html").end(readFileSync(host.path("board.html")));
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    host.address = `http://127.0.0.1:${server.address().port}/board.html`;
    host.publish();
    await use(host);
    server.close().closeAllConnections();
    rmSync(host.folder, { recursive: true });
  },

  async player({ page, hasTouch }, use, testInfo) {
    const player = new Player(page, testInfo, hasTouch, []);
    await use(player);
    expect(player.faults).toEqual([]);
  },

  /** Someone else, with a browser of their own. */
  async other({ browser, hasTouch, player }, use, testInfo) {
    const context = await browser.newContext();
    await use(new Player(await context.newPage(), testInfo, hasTouch, player.faults));
    await context.close();
  },
});
