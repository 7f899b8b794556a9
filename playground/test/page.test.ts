// The transport, the timeline and the overlays, at a desk and on a phone.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import type { Vec2 } from "carom";

import { assertAbove, assertBelow, assertNear, desk, phone, useSite, type Visit } from "./visit.js";

describe("the page", () => {
  const visit = useSite();
  let user: Visit;
  before(async () => (user = await visit(desk)));

  /** How many of the picture's pixels have this colour. */
  async function pixelsOf(color: number): Promise<number> {
    await user.drawn();
    return user.page.$eval(
      "#picture",
      (canvas: HTMLCanvasElement, wanted) => {
        const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        let found = 0;
        for (let i = 0; i < data.length; i += 4) {
          if ([16, 8, 0].every((shift, channel) => data[i + channel] === ((wanted >> shift) & 0xff))) found++;
        }
        return found;
      },
      color,
    );
  }

  test("plays by itself, until it is paused, and follows the gallery and the back button", async () => {
    const visitor = await visit(desk, "#wind");
    assert.equal(await visitor.page.title(), "Wind · Carom playground");
    await visitor.page.waitForFunction(() => window.playground.timeline.frame > 5);
    await visitor.page.getByRole("button", { name: "Pause" }).click();
    await visitor.page.getByRole("button", { name: "Play" }).waitFor();
    const stopped = await visitor.span();
    await visitor.page.evaluate(() => window.playground.tick(0.05));
    assert.deepEqual(await visitor.span(), stopped);
    await visitor.page.click("#gallery a:has-text('Asteroids')");
    await visitor.page.waitForSelector(".cm-line:has-text('ROCK')");
    assert.equal(await visitor.page.textContent("#title"), "Asteroids");
    await visitor.page.goBack();
    await visitor.page.waitForSelector("#title:has-text('Wind')");
    await visitor.page.close();
  });

  test("steps one frame either way, by button and by key", async () => {
    await user.open("slopes");
    for (const button of ["#step", "#step", "#step", "#step-back"]) await user.page.click(button);
    assert.deepEqual(await user.span(), { first: 0, frame: 2, last: 3 });
    for (const key of [".", ".", ","]) await user.page.keyboard.press(key);
    assert.deepEqual(await user.span(), { first: 0, frame: 3, last: 4 });
    assert.equal(await user.text("#time"), "0.05 s");
    await user.page.click("#restart");
    assert.equal((await user.span()).last, 0);
  });

  test("scales time", async () => {
    for (const scale of [0.25, 2, 1]) {
      await user.page.selectOption("#speed", String(scale));
      const steps = await user.page.evaluate(() => {
        const { playground } = window;
        playground.restart();
        playground.setPaused(false);
        for (let frame = 0; frame < 60; frame++) playground.tick(1 / 60);
        playground.setPaused(true);
        return playground.timeline.frame;
      });
      assertNear(steps, 60 * scale, 1);
    }
  });

  test("scrubs back with the mouse, gives the coin back, and plays on from there", async () => {
    const step = await user.open("platformer");
    await step(40);
    await user.hold("ArrowRight", 30);
    const firstTry = await user.moment();
    assert.equal(await user.text("#status dd"), "1 / 10");

    const track = (await user.page.locator("#timeline").boundingBox()) ?? assert.fail();
    await user.page.mouse.move(track.x + track.width - 5, track.y + track.height / 2);
    await user.page.mouse.down();
    await user.page.mouse.move(track.x + 0.4 * track.width, track.y + track.height / 2, { steps: 4 });
    await user.page.mouse.up();
    const { frame } = await user.span();
    assertNear(frame, 0.4 * 70, 2);
    assert.equal(await user.text("#status dd"), "0 / 10");

    await step(40 - frame);
    assert.equal((await user.span()).last, 40);
    await user.hold("ArrowRight", 30);
    assert.deepEqual(await user.moment(), firstTry);

    await user.scrub(40);
    await user.hold("ArrowLeft", 30);
    const { hero, coins } = await step();
    assert.equal(coins, 0);
    assertNear(hero.x, 32 + 12, 0.1);
  });

  test("keeps the past's tuning in the past, and plays on with the sliders'", async () => {
    const step = await user.open("wind");
    await step(10);
    await user.tune("wind", -300);
    await user.scrub(6);
    assertNear((await step()).puck.vx, (150 * 6) / 60, 0.01);
    assertNear((await step(6)).puck.vx, ((150 - 300) * 6) / 60, 0.01);
    assert.equal(await user.text("#sliders output"), "-300 px/s²");
    await user.page.getByRole("button", { name: "Reset the sliders" }).click();
    assert.equal((await step(1)).wind, 150);
  });

  test("lets go of a body that was held at the moment to which it rewinds", async () => {
    const step = await user.open("platformer");
    await user.drag((await step(30)).crate, { x: 520, y: 420 }, 40);
    await user.scrub(65);
    assertNear((await step()).crate.y, 420, 10);
    assertNear((await step(120)).crate.y, 512 - 19, 1);
  });

  test("keeps a minute, and less where a minute would take more than 64 MB", async () => {
    const bytes = (): Promise<number> =>
      user.page.evaluate(() => window.playground.session.game.world.statistics().bytes);
    await user.open("slopes");
    await user.step(5000);
    assert.deepEqual(await user.span(), { first: 1400, frame: 5000, last: 5000 });
    const afterOneMinute = await bytes();
    await user.step(5000);
    assertBelow(await bytes(), 1.2 * afterOneMinute);

    // 100,000 particles make each snapshot 2.8 MB.
    await user.open("particles");
    const { first, held } = await user.page.evaluate(() => {
      const { playground } = window;
      const { world } = playground.session.game;
      world.addEmitter({ capacity: 100_000, lifetime: 100 }).burst(100_000);
      playground.step(700);
      const result = { first: playground.timeline.first, held: world.statistics().bytes };
      playground.restart();
      return result;
    });
    assert.ok(first > 0 && first < 400, `the first frame is ${first}`);
    assert.ok(held < 70 * 2 ** 20, `${held} bytes`);
  });

  test("draws the world, and contacts and timings on request", async () => {
    const [teal, contact] = [0x3fd0c0, 0xf4626e];
    await user.open("platformer");
    await user.step(30);
    const scale = (await user.page.$eval("#picture", (canvas: HTMLCanvasElement) => canvas.width)) / 800;
    // Its eyes and its outline cover some of the hero, which is 24 by 34.
    assertAbove(await pixelsOf(teal), 0.4 * 24 * 34 * scale ** 2);
    assert.equal(await pixelsOf(contact), 0);
    await user.page.click("#show-contacts");
    assertAbove(await pixelsOf(contact), 0);
    await user.page.keyboard.press("c");
    assert.equal(await pixelsOf(contact), 0);

    assert.equal(await user.page.isVisible("#timings"), false);
    await user.page.click("#show-timings");
    assert.match(await user.text("#timings"), /^Step, with the game\d+\.\d{3} ms· \w.*Bodies13Awake/);
    await user.page.click("#show-timings");
  });

  test("takes two thumbs at once, a tap and a drag on a phone", async () => {
    const mobile = await visit(phone);
    const { page } = mobile;
    const devtools = await page.context().newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...spots: Vec2[]) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints: spots.map((spot, id) => ({ ...spot, id })) });
    const middleOf = async (selector: string): Promise<Vec2> => {
      const { x, y, width, height } = (await page.locator(selector).boundingBox()) ?? assert.fail();
      assert.ok(width >= 44 && height >= 44 && y + height <= phone.viewport.height, `${selector} suits a thumb`);
      return { x: x + width / 2, y: y + height / 2 };
    };
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);

    const platformer = await mobile.open("platformer");
    const { crate } = await platformer(30);
    await touch("touchStart", await middleOf("#pad-right"), await middleOf("#pad-action"));
    const { hero } = await platformer(8);
    assertAbove(hero.vx, 0);
    assertBelow(hero.vy, 0);
    await touch("touchEnd");
    assert.equal((await platformer(90)).hero.vx, 0);

    await touch("touchStart", await mobile.spot(crate));
    await platformer(1);
    await touch("touchMove", await mobile.spot({ x: 520, y: 400 }));
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assertNear((await platformer(60)).crate.y, 400, 10);
    // A finger that lifts while it moves makes a fling, and the browser spends the next tap on stopping that.
    await page.waitForTimeout(200);
    await touch("touchEnd");

    await page.tap("#browse");
    await page.tap("#gallery a:has-text('Flappy')");
    await page.waitForSelector("#title:has-text('Flappy')");
    await page.tap("#picture");
    assert.equal(((await mobile.step(1)) as { phase: string }).phase, "flying");
    await page.close();
  });
});
