// The plug-in for Phaser, and the starter game, each built on the installed package.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { browsers } from "./browsers.js";
import { install, outputOf, patience, root, run, tool, visit } from "./project.js";

const browser = await browsers.chromium();
const [stage, game] = [install("bindings/js/hosts/stage"), install("examples/phaser_game")];
after(async () => {
  await browser.close();
  for (const folder of [stage, game]) rmSync(folder, { recursive: true });
});

test("the plug-in", async (all) => {
  run(stage, tool("esbuild"), "checks.js", "--bundle", "--outfile=checks.js", "--allow-overwrite");
  await visit(browser, { folder: stage }, async (page, errors) => {
    await outputOf(page, errors);
    const check = (...given: unknown[]): Promise<unknown> => page.evaluate(`check(...${JSON.stringify(given)})`);

    await all.test("fits a body to its object, whatever the origin and the scale", async () => {
      const shapes = ["box", "box", "box", "circle", "box"];
      assert.deepEqual(await check("rest"), { ys: [370, 380, 340, 365, 355], shapes });
    });

    await all.test("moves an object evenly in the frames between steps", async () => {
      assert.deepEqual(await check("interpolation"), Array(12).fill("1.00,0.010"));
    });

    await all.test("tells each object its side of an event, once, and alike at any frame rate", async () => {
      const fast = (await check("events", 5)) as { log: string[]; bodies: number };
      const landing = "enter floor -1 true";
      assert.deepEqual(fast.log, ["enter coin true", "exit true", "exit true", landing, landing]);
      assert.equal(fast.bodies, 3);
      assert.deepEqual(await check("events", 100), fast);
    });

    await all.test("gives tiles the shapes that Phaser draws, however they are flipped", async () => {
      const { solid, wrong } = (await check("tiles")) as { solid: number; wrong: number };
      assert.ok(solid > 1000);
      assert.equal(wrong, 0);
    });

    await all.test("follows edits of a layer, and keeps a tile's open sides", async () => {
      assert.deepEqual(await check("edits"), { tops: [32, 64, 36], row: 1, ball: 59, bodies: 1 });
    });

    await all.test("draws the outlines of shapes on request", async () => {
      assert.deepEqual(await check("debug"), ["00000", "11001", "00000"]);
    });

    await all.test("frees its own world with the scene, even from a listener, and not the game's", async () => {
      assert.deepEqual(await check("restart"), { steps: 1, old: "this World has been freed", own: 3, bodies: 0 });
    });

    await all.test("moves the objects of what rests when the origin is shifted", async () => {
      assert.deepEqual(await check("shift"), { awake: false, xs: [320 - 1024, 100 - 1024] });
    });

    await all.test("fits a body to its object under a parent that is scaled and mirrored", async () => {
      assert.deepEqual(await check("child"), ["none", 200, 100, 220, 110, 100 - 2 * 5]);
    });

    await all.test("tells an enemy of a bullet that destroys itself, whichever hears first", async () => {
      for (const isBulletFirst of [true, false]) assert.deepEqual(await check("bothSides", isBulletFirst), [true]);
    });

    await all.test("keeps the world for the scene's handlers of shutdown, and no longer", async () => {
      const expected = { seen: [true, { x: 30, y: 40 }], later: "this World has been freed", bodies: 0 };
      assert.deepEqual(await check("shutdown"), expected);
    });

    await all.test("refuses an object that is put into a container while it has a body", async () => {
      assert.match(String(await check("lateContainer")), /in a container/);
    });

    await all.test("refuses a start with a wrong key, and one that would drop a listener", async () => {
      assert.match(String(await check("lateStart")), /^unknown key "gravity".*,start must come before/);
    });

    await all.test("refuses a mistake, and adds nothing", async () => {
      const { reasons, bodies } = (await check("mistakes")) as { reasons: string[]; bodies: number };
      const expected = [/already has/, /in a container/, /no size/, /game object/, /"entr"/, /no body/, /before/];
      expected.push(
        /^layer: must be a layer/,
        /^layer: must be a layer/,
        /offset: must be \{x, y\}/,
        /parent: stale id/,
      );
      expected.forEach((pattern, i) => assert.match(reasons[i] ?? "", pattern));
      assert.equal(bodies, 1);
    });
  });
});

test("the snippets of its page in the manual are strict TypeScript", () => {
  const snippets = readFileSync(join(root, "docs/phaser.md"), "utf8").matchAll(/^```ts\n(.*?)^```/gms);
  writeFileSync(join(stage, "manual.ts"), Array.from(snippets, (found) => found[1]).join("\n"));
  assert.match(readFileSync(join(stage, "manual.ts"), "utf8"), /caromPlugin/);
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--target", "es2022", "--module", "preserve"];
  run(stage, tool("tsc"), ...flags, "manual.ts");
});

test("the starter game is won by running right and jumping, and starts again", async () => {
  run(game, tool("vite"), "build");
  await visit(browser, { folder: join(game, "dist") }, async (page, errors) => {
    await outputOf(page, errors, /^Coins: 0 /);
    await page.keyboard.down("ArrowRight");
    await outputOf(page, errors, /^Coins: [2-9] /);
    await page.keyboard.press("KeyD", { delay: 100 });
    for (const end = Date.now() + patience; !(await outputOf(page, errors)).includes("win");) {
      assert.ok(Date.now() < end, "the hero did not reach the flag");
      // Spikes restart the scene, which forgets the keys that are held.
      await page.keyboard.down("ArrowRight");
      await page.keyboard.press("Space", { delay: 400 });
      await setTimeout(100);
    }
    await page.keyboard.up("ArrowRight");
    mkdirSync(join(root, "build"), { recursive: true });
    await page.screenshot({ path: join(root, "build/phaser_game.png") });
    await page.keyboard.press("KeyR", { delay: 100 });
    await outputOf(page, errors, /^Coins: 0 /);
  });
});
