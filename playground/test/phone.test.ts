// The page on a phone's screen, under one finger and two.
import assert from "node:assert/strict";
import { before, test } from "node:test";

import type { Vec2 } from "carom";

import { standingOn, tiledMap, tileset } from "./samples.js";
import { assertAbove, assertBelow, assertNear, inEachBrowser, phone, type Visit } from "./visit.js";

inEachBrowser("a phone", phone, (visit) => {
  let user: Visit;
  before(async () => (user = await visit()));

  async function finger({ x, y }: Vec2): Promise<{ slide: (to: Vec2) => Promise<void>; lift: () => Promise<void> }> {
    const touch = await user.page.touchscreen.touchStart(x, y);
    return {
      async slide(to) {
        await touch.move(to.x, to.y);
        // Moves reach the page once a frame. A finger that lifts while it moves makes a fling, which takes the next tap.
        await user.page.evaluate(() => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 150)));
      },
      lift: () => touch.end(),
    };
  }

  async function middleOf(selector: string): Promise<Vec2> {
    const { x, y, width, height } = await user.boxOf(selector);
    assert.ok(width >= 44 && height >= 44 && y + height <= phone.height, `${selector} suits a thumb`);
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Firefox gives some of the width to a scroll bar. */
  async function assertFits(): Promise<void> {
    const [needed, given] = await user.page.$eval("html", (page) => [page.scrollWidth, page.clientWidth]);
    assert.equal(needed, Math.min(given ?? 0, phone.width));
  }

  test("takes two thumbs at once, of which one slides from button to button", async () => {
    await assertFits();
    const step = await user.open("platformer");
    await step(30);
    const [left, right] = [await middleOf("#pad-left"), await middleOf("#pad-right")];
    const steering = await finger(right);
    const jumping = await finger(await middleOf("#pad-action"));
    const { hero } = await step(8);
    assertAbove(hero.vx, 0);
    assertBelow(hero.vy, 0);

    await steering.slide(left);
    assert.deepEqual(await user.texts("#pad .held"), ["Left", "SpaceJump"]);
    assertBelow((await step(16)).hero.vx, 0);
    await jumping.lift();
    await steering.slide({ x: right.x, y: right.y - 150 });
    assert.deepEqual(await user.texts("#pad .held"), []);
    await steering.slide(right);
    assertAbove((await step(30)).hero.vx, 0);
    await steering.lift();
    assert.equal((await step(90)).hero.vx, 0);
  });

  test("drags a body with one finger while the other steers", async () => {
    const step = await user.open("platformer");
    const { crate } = await step(30);
    const steering = await finger(await middleOf("#pad-left"));
    const dragging = await finger(await user.spot(crate));
    await step(1);
    await dragging.slide(await user.spot({ x: 520, y: 400 }));
    const seen = await step(60);
    assertNear(seen.crate.y, 400, 10);
    assertNear(seen.hero.x, 32 + 12, 0.1);
    await dragging.lift();
    await steering.lift();
  });

  test("opens a demo from the gallery, and takes a tap", async () => {
    await user.page.tap("#browse");
    await user.page.tap('#gallery [href="#flappy"]');
    await user.shown("#title", "Flappy");
    await user.page.tap("#picture");
    assert.equal(((await user.step(1)) as { phase: string }).phase, "flying");
  });

  test("zooms a level between two fingers, and inspects what is tapped", async () => {
    await user.replacing(() => user.desktop.choose("#open", { "cave.tmx": tiledMap(), "rock.tsx": tileset }));
    await assertFits();
    const [near, far] = [
      { x: 70, y: 88 },
      { x: 100, y: 88 },
    ];
    const [from, to] = [await user.spot(near), await user.spot(far)];
    const [first, second] = [await finger(from), await finger(to)];
    const spread = { x: 2 * to.x - from.x, y: to.y };
    await second.slide(spread);
    await second.lift();
    await first.lift();
    assertNear((await user.spot(near)).x, from.x, 2);
    assertNear((await user.spot(far)).x, spread.x, 2);
    assert.equal(await user.isVisible("#inspector"), false);

    await (await finger(await user.spot({ x: 43, y: standingOn(80) }))).lift();
    await user.shown("#facts", "Bodyhero");
  });
});
