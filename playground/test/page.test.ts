// The transport, the timeline and the overlays.
import assert from "node:assert/strict";
import { before, test } from "node:test";

import { assertAbove, assertBelow, assertNear, desk, inEachBrowser, type Visit } from "./visit.js";

inEachBrowser("the page", desk, (visit) => {
  let user: Visit;
  before(async () => (user = await visit()));

  /** How many of the picture's pixels have this colour. */
  async function pixelsOf(color: number): Promise<number> {
    await user.drawn();
    return user.page.$eval(
      "canvas#picture",
      (canvas, wanted) => {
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
    const visitor = await visit("#wind");
    assert.equal(await visitor.page.title(), "Wind · Carom playground");
    await visitor.page.waitForFunction(() => window.playground.timeline.frame > 5);
    await visitor.page.click('[aria-label="Pause"]');
    await visitor.page.waitForSelector('[aria-label="Play"]');
    const stopped = await visitor.span();
    await visitor.page.evaluate(() => window.playground.tick(0.05));
    assert.deepEqual(await visitor.span(), stopped);
    await visitor.page.click('#gallery [href="#asteroids"]');
    await visitor.shown(".cm-line", "ROCK");
    assert.equal(await visitor.text("#title"), "Asteroids");
    await visitor.page.evaluate(() => history.back());
    await visitor.shown("#title", "Wind");
    await visitor.page.close();
    await user.page.bringToFront();
  });

  test("steps one frame either way, by button and by key", async () => {
    await user.open("slopes");
    for (const button of ["#step", "#step", "#step", "#step-back"]) await user.page.click(button);
    assert.deepEqual(await user.span(), { first: 0, frame: 2, last: 3 });
    for (const key of [".", ".", ","] as const) await user.page.keyboard.press(key);
    assert.deepEqual(await user.span(), { first: 0, frame: 3, last: 4 });
    assert.equal(await user.text("#time"), "0.05 s");
    await user.page.click("#restart");
    assert.equal((await user.span()).last, 0);
  });

  test("scales time", async () => {
    for (const scale of [0.25, 2, 1]) {
      await user.page.select("#speed", String(scale));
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

    const track = await user.boxOf("#timeline");
    await user.page.mouse.move(track.x + track.width - 5, track.y + track.height / 2);
    await user.page.mouse.down();
    await user.page.mouse.move(track.x + 0.4 * track.width, track.y + track.height / 2, { steps: 4 });
    await user.page.mouse.up();
    const { frame } = await user.span();
    assertNear(frame, 0.4 * 70, 2);
    assert.equal(await user.text("#status dd"), "0 / 10");

    await step(40 - frame);
    await user.hold("ArrowRight", 30);
    assert.deepEqual(await user.moment(), firstTry);

    await user.scrub(40);
    await user.hold("ArrowLeft", 25);
    assert.equal((await user.span()).last, 65);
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
    await user.page.click('[aria-label="Reset the sliders"]');
    assert.equal((await step(1)).wind, 150);
  });

  test("plays the same input with a new value, by Step, by Play and by scrubbing on", async () => {
    const jump = async (): Promise<void> => {
      await user.step(30);
      await user.hold("Space+ArrowRight", 30);
      await user.step(10);
    };
    await user.open("platformer");
    await user.tune("jump", 60);
    await jump();
    const wanted = await user.moment();

    const ways = [
      () => user.step(40),
      async () => {
        for (let step = 0; step < 3; step++) await user.page.click("#step");
        await user.scrub(70);
      },
      () =>
        user.page.evaluate(() => {
          const { playground } = window;
          playground.setPaused(false);
          while (playground.timeline.frame < 70) playground.tick(1 / 120);
          playground.setPaused(true);
        }),
    ];
    for (const playOn of ways) {
      await user.open("platformer");
      await jump();
      assert.notDeepEqual(await user.moment(), wanted);
      await user.tune("jump", 60);
      await user.scrub(30);
      assert.equal(await user.isVisible("#input-ahead"), true);
      // Neither passing over the picture nor inspecting a body is new input.
      await user.pointAt({ x: 300, y: 300 });
      await user.click({ x: 600, y: 490 });
      await playOn();
      assert.deepEqual(await user.moment(), wanted);
      await user.scrub(45);
      await user.scrub(70);
      assert.deepEqual(await user.moment(), wanted);
      assert.equal(await user.isVisible("#input-ahead"), false);
    }
  });

  test("shows when the keys are elsewhere, until a click or Escape brings them back", async () => {
    const step = await user.open("platformer");
    for (const bringBack of [() => user.click({ x: 400, y: 100 }), () => user.page.keyboard.press("Escape")]) {
      await user.page.waitForSelector("#keys-lost", { hidden: true });
      await user.page.click(".cm-content");
      await user.page.waitForSelector("#keys-lost", { visible: true });
      await user.hold("d", 5);
      assert.equal((await step()).hero.vx, 0);
      await bringBack();
      await user.page.waitForSelector("#keys-lost", { hidden: true });
      await user.hold("d", 5);
      assertAbove((await step()).hero.vx, 0);
      await step(30);
    }
  });

  test("inspects a body of a paused demo, and follows it through a rewind", async () => {
    const step = await user.open("wind");
    await user.click((await step(12)).puck);
    assert.match(await user.text("#facts"), /Typearcade.*Velocity30, 0Spin/);
    await user.scrub(6);
    assert.match(await user.text("#facts"), /Velocity15, 0Spin/);
    await user.page.click("#close-inspector");
    assert.equal(await user.isVisible("#inspector"), false);
  });

  test("lets go of a body that was held at the moment to which it rewinds", async () => {
    const step = await user.open("platformer");
    await user.drag((await step(30)).crate, { x: 560, y: 420 }, 40);
    await user.scrub(65);
    await user.drawn();
    await user.page.click("#drop-input");
    assert.equal((await user.span()).last, 65);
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
    const scale = (await user.page.$eval("canvas#picture", (canvas) => canvas.width)) / 800;
    // Its eyes and its outline cover some of the hero, which is 24 by 34.
    assertAbove(await pixelsOf(teal), 0.4 * 24 * 34 * scale ** 2);
    assert.equal(await pixelsOf(contact), 0);
    await user.page.click("#show-contacts");
    assertAbove(await pixelsOf(contact), 0);
    await user.page.keyboard.press("c");
    assert.equal(await pixelsOf(contact), 0);

    assert.equal(await user.isVisible("#timings"), false);
    await user.page.click("#show-timings");
    assert.match(await user.text("#timings"), /^Step, with the game\d+\.\d{3} ms· \w.*Bodies13Awake/);
    await user.page.click("#show-timings");
  });
});
