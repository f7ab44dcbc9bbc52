// Firefox and WebKit as the system has them. Playwright drives only its own builds of these.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

const ENGINES = {
  firefox: {
    command: ["geckodriver"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
    pointerType: "touch",
  },
  // Its driver has no finger, and its browser needs a screen.
  webkit: {
    command: ["xvfb-run", "-a", "WebKitWebDriver"],
    capabilities: {},
    pointerType: "mouse",
  },
};

export const KEYS = { enter: "\ue007", control: "\ue009", left: "\ue012" };

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Browser {
  /** Lends a browser to `use`, and closes it afterwards. */
  static async lend(name, use) {
    const { command, capabilities, pointerType } = ENGINES[name];
    const port = await freePort();
    const options = { detached: true, stdio: "ignore" };
    const driver = spawn(command[0], [...command.slice(1), `--port=${port}`], options);
    await once(driver, "spawn");
    const address = `http://127.0.0.1:${port}`;
    const browser = Object.assign(new Browser(), { name, address, pointerType });
    try {
      await expect(() => browser.ask("GET", "status")).toPass({ timeout: 30_000 });
      const { sessionId } = await browser.post("session", {
        capabilities: { alwaysMatch: capabilities },
      });
      browser.address += `/session/${sessionId}`;
      await browser.post("window/rect", { width: 360, height: 740 });
      await use(browser);
      await fetch(browser.address, { method: "DELETE" });
    } finally {
      process.kill(-driver.pid);
    }
  }

  async ask(method, path, body) {
    const headers = { "content-type": "application/json" };
    const request = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.address}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  post = (path, body = {}) => this.ask("POST", path, body);
  run = (script, ...args) =>
    this.post("execute/sync", { script: `return (${script})(...arguments)`, args });
  text = (id) => this.run((it) => document.getElementById(it).textContent, id);
  hears = (words) => expect.poll(() => this.text("status")).toContain(words);

  async open(url) {
    await this.post("url", { url: "about:blank" });
    await this.post("url", { url });
  }

  /** A little off its centre, and away from a scroll bar that may lie over its right edge. */
  async tap(selector) {
    const [x, y] = await this.run((it) => {
      const target = document.querySelector(it);
      target.scrollIntoView({ block: "nearest" });
      const box = target.getBoundingClientRect();
      return [box.x + 0.3 * box.width, box.y + 0.3 * box.height].map(Math.round);
    }, selector);
    const actions = [
      { type: "pointerMove", x, y },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    const parameters = { pointerType: this.pointerType };
    await this.post("actions", { actions: [{ type: "pointer", id: "hand", parameters, actions }] });
  }

  /** Where the points are small, a finger touches twice. */
  async touch(...names) {
    for (const point of names.map((name) => `[aria-label^="${name},"]`)) {
      await this.tap(point);
      if (await this.run(() => !document.querySelector(".close-up").hidden)) await this.tap(point);
    }
  }

  /** Each text is a chord, whose keys are down together. */
  async press(...chords) {
    const actions = chords.flatMap((chord) =>
      ["keyDown", "keyUp"].flatMap((type) => [...chord].map((value) => ({ type, value }))),
    );
    await this.post("actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  async type(line) {
    await this.tap("#typed");
    await this.press(...line, KEYS.enter);
  }

  async picture(state) {
    if (!process.env.SCREENSHOTS) return;
    const path = join(process.env.SCREENSHOTS, `${this.name}-${state}.png`);
    writeFileSync(path, await this.ask("GET", "screenshot"), "base64");
  }
}
