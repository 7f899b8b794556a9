// Has Chromium play Firefox, and checks that both end alike. Run by `make test-browser-match`.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

import type { Browser, Page } from "puppeteer-core";

import { browsers as launchers } from "../../bindings/js/hosts/browsers.js";
import type { Result } from "./page.js";
import { startRelay } from "./relay.js";

const frames = 600;
/** In milliseconds. The delay is well over the session's input delay, so a change of keys makes a rollback. */
const [delay, patience] = [80, 120_000];
const pictures = "build/browser_match";

/** Presses keys at random until the match is over. */
async function play(page: Page): Promise<Result> {
  const keys = ["ArrowLeft", "ArrowRight", "ArrowUp"] as const;
  for (const end = Date.now() + patience; Date.now() < end;) {
    const result = await page.$eval("output", (output) => output.dataset.result);
    if (result) return JSON.parse(result) as Result;
    const key = keys[Math.floor(Math.random() * keys.length)] ?? keys[0];
    await page.keyboard.down(key);
    await setTimeout(300);
    await page.keyboard.up(key);
  }
  throw new Error(`the match did not end: ${await page.$eval("output", (output) => output.value)}`);
}

const relay = await startRelay(delay);
const browsers = new Map<string, Browser>();
try {
  for (const [name, launch] of Object.entries(launchers)) browsers.set(name, await launch());
  mkdirSync(pictures, { recursive: true });
  const [host, guest] = await Promise.all(
    [...browsers].map(async ([name, browser], peer) => {
      const page = await browser.newPage();
      page.on("pageerror", (error) => console.error(name, error));
      await page.goto(`${relay.url}?peer=${peer}&frames=${frames}`);
      const result = await play(page);
      await page.screenshot({ path: `${pictures}/${name}.png` });
      console.log(await browser.version(), result);
      return result;
    }),
  );
  assert.ok(host && guest);
  assert.deepEqual([guest.hash, guest.score], [host.hash, host.score]);
  assert.equal(host.desyncs + guest.desyncs, 0);
  assert.ok(host.repeated + guest.repeated > 0, "neither peer ever rolled back");
  console.log(`Both ended with one hash. Their screenshots are in ${pictures}.`);
} finally {
  await Promise.all([...browsers.values()].map((browser) => browser.close()));
  relay.close();
}
