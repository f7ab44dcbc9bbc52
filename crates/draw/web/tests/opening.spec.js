// Links and records as people really carry them.

import { expect } from "@playwright/test";
import { exampleUpTo, test } from "./fixtures.js";
import { KO } from "./records.js";

test("a link opens its game again after another was opened", async ({ page, host, player }) => {
  const link = host.linkAfter(exampleUpTo("# Round 5"));
  const title = page.getByRole("heading", { level: 1 });
  const others = {
    "Game 55": () =>
      page.getByLabel("Or choose").setInputFiles(host.write("ko.json", { ...KO, game: 55 })),
    "Fractional Go on 9x9": () => player.press("Open an empty board"),
  };
  for (const [name, open] of Object.entries(others)) {
    await page.goto(link);
    await player.use(page.getByText("Open a game"));
    await open();
    await player.type("try A1");
    await page.reload();
    await expect(title).toHaveText(name);
    await player.sees("A1", "black-red, just played");
    await page.goto(link);
    await player.hears("Round 4.");
    await page.reload();
    await expect(title).toHaveText("Game 1");
    await page.goBack();
    await expect(title).toHaveText(name);
  }
});

test("a link that a chat has escaped opens, followed or pasted", async ({ page, host, player }) => {
  const link = host.linkAfter(exampleUpTo("# Round 5").replace("!new", "!new name=¿¿¿¿"));
  const [address, fragment] = link.split("#");
  expect(fragment).toContain("_");
  const escaped = [
    `${address}#${fragment.replace(/[_.-]/g, "\\$&")}`,
    `${address}#${fragment.replaceAll("_", "%5F").replaceAll(".", "%2E")}`,
    `${address}%23${fragment.replaceAll("_", "%255f")}`,
  ];
  const wrapped = `See game #1. <${link.replace(/.{60}/g, "$&\n")}>, round 4`;
  for (const it of escaped) {
    await page.goto("about:blank");
    await page.goto(it);
    await player.hears("Round 4.");
  }
  for (const it of [...escaped, wrapped]) {
    await page.goto(host.address);
    await player.paste(it);
    await player.hears("Round 4.");
    expect(page.url()).toBe(link);
  }
});

test("a fenced record opens by a paste, or from the field", async ({ page, host, player }) => {
  const post = `The record of game 1:\n\`\`\`json\n${JSON.stringify(KO, null, 1)}\n\`\`\``;
  await page.goto(host.address);
  await player.paste(post);
  await player.sees("C3", "black-red, just played");
  await page.goBack();
  await page.getByLabel("Paste a link or a record").fill(post);
  await player.press("Open");
  await player.sees("C3", "black-red, just played");

  await page.goBack();
  await player.paste(`Here it is: ${JSON.stringify(KO)} Enjoy!`);
  await player.sees("C3", "black-red, just played");

  await player.paste("(;GM[1]SZ[9];B[cc])");
  await expect(page.getByRole("alert")).toContainText(/It is SGF.*arbiter replay FILE --html/);
  await expect(page.getByRole("alert")).toBeInViewport();
  await player.check("sgf");
});
