// A local table that serves its live board, and the people who play there.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import { Player, test as base } from "./fixtures.js";
import { ARBITER, ENV } from "./programs.js";
import { freePort } from "./webdriver.js";

class LiveTable {
  said = [];

  constructor(host, port) {
    Object.assign(this, { host, port });
  }

  async start() {
    const { folder, start } = this.host;
    const flags = `--json --db games.db --clock ${start} --serve 127.0.0.1:${this.port}`;
    this.program = spawn(ARBITER, ["local", ...flags.split(" ")], { cwd: folder, env: ENV });
    createInterface(this.program.stdout).on("line", (line) => this.said.push(JSON.parse(line)));
    await once(this.program.stderr, "data");
  }

  async kill() {
    if (this.program.kill("SIGKILL")) await once(this.program, "exit");
  }

  /** Types lines, and waits for a new post that has these words. */
  async say(lines, words) {
    const before = this.said.length;
    this.program.stdin.write(`${lines}\n`);
    return this.posted(words, before);
  }

  async posted(words, from = 0) {
    const find = () => this.said.slice(from).find(({ text }) => text.includes(words));
    await expect.poll(find, { message: words }).toBeTruthy();
    return find();
  }

  /** Gives the game's address. */
  async begin(game, channel = "table") {
    return /http\S+/.exec((await this.say(`mod@${channel}: !new ${game}`, "has begun")).text)[0];
  }

  async linkFor(name) {
    return /http\S+/.exec((await this.say(`${name}> page`, "#sign-in=")).text)[0];
  }
}

class LivePlayer extends Player {
  /** Each request that could change something, with its body. */
  sent = [];
  heading = this.page.locator("#standing");

  /** The browser logs each request that fails, and these tests make many fail. */
  noteError = (text) => /^Failed to load resource/.test(text) || this.faults.push(text);

  noteRequest = (request) => {
    if (!/^http:\/\/127\.0\.0\.1:\d+\/g\/\w{24}\/[a-z-]+$/.test(request.url()))
      this.faults.push(request.url());
    if (request.method() !== "GET") this.sent.push(request.postDataJSON());
  };

  async signIn(table, name) {
    await this.page.goto(await table.linkFor(name));
    await this.press("Sign in");
    await this.hears(`You are signed in as ${name}.`);
  }

  /** Waits until the page shows that round, and has held it long enough to take a touch. */
  async reaches(words) {
    await expect(this.heading).toContainText(words, { timeout: 30_000 });
    await this.page.waitForTimeout(650);
  }

  async moves(point) {
    await this.touch(point);
    await this.hears(`Your move is ${point}.`);
  }

  /** Tabs to a control, and presses Enter on it. */
  async keyTo(control) {
    const isFocused = () => control.evaluate((it) => it === document.activeElement);
    for (let presses = 0; !(await isFocused()); presses++) {
      expect(presses).toBeLessThan(60);
      await this.page.keyboard.press("Tab");
    }
    await this.page.keyboard.press("Enter");
  }
}

export const test = base.extend({
  async table({ host }, use) {
    const table = new LiveTable(host, await freePort());
    await table.start();
    await use(table);
    await table.kill();
  },

  /** Makes a person with a browser of their own, who is signed in if they have a name. */
  async visitor({ browser, hasTouch, table }, use, testInfo) {
    const [contexts, faults] = [[], []];
    await use(async (name) => {
      contexts.push(await browser.newContext());
      const player = new LivePlayer(await contexts.at(-1).newPage(), testInfo, hasTouch, faults);
      if (name) await player.signIn(table, name);
      return player;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});
