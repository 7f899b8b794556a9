// Files and folders that are given to the page: scenes, levels, saves and recordings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { box, circle, pixels, Recorder, World } from "carom";

import { root } from "./browser.js";
import type { Files } from "./desktop.js";
import { ballScene, floor, ldtkProject, lowTileset, standingOn, tiledMap, tileset } from "./samples.js";
import { assertAbove, assertBelow, assertNear, desk, inEachBrowser, type Visit } from "./visit.js";

/** A game at 120 steps a second, whose ball is made at step 60. */
function recordedGame(): { save: Uint8Array; recording: Uint8Array; hashes: string[] } {
  const world = new World(pixels);
  const recorder = new Recorder(world, 100);
  const hashes = [String(world.hash())];
  world.add({ type: "static", position: { x: 0, y: 300 } }, { shape: box(400, 20) });
  let save: Uint8Array = new Uint8Array();
  for (let step = 0; step < 400; step++) {
    if (step === 60) world.add({ position: { x: 100, y: 200 }, mass: 3, tag: 77 }, { shape: circle(16) });
    if (step === 72) save = world.save();
    world.step(1 / 120);
    hashes.push(String(world.hash()));
  }
  return { save, recording: recorder.bytes(), hashes };
}

inEachBrowser("the user's files", desk, (visit, browser) => {
  let user: Visit;
  before(async () => (user = await visit()));

  const open = (files: Files): Promise<void> => user.replacing(() => user.desktop.drop(files));
  const assertStandsOn = async (top: number): Promise<void> => {
    assertNear((await user.positionOf("hero")).y, standingOn(top), 0.1);
    assertNear((await user.positionOf("hero", 30)).y, standingOn(top), 0.1);
  };
  const hash = (): Promise<string> => user.page.evaluate(() => String(window.playground.session.game.world.hash()));

  test("runs a scene that is dropped on a demo, and one in UTF-16 that is chosen with the button", async () => {
    await open({ "dropped.json": ballScene("dropped") });
    assertNear((await user.positionOf("dropped", 120)).y, 0.5, 0.01);
    assert.equal(await user.code(), ballScene("dropped"));
    assert.equal(await user.isVisible("#drop-veil"), false);

    await user.desktop.choose("#open", { "wide.json": Buffer.from(`\ufeff${ballScene("größe")}`, "utf16le") });
    assertNear((await user.positionOf("größe", 120)).y, 0.5, 0.01);
  });

  for (const [name, files] of Object.entries<Files>({
    "cave.tmx": { "rock.tsx": tileset, "cave.tmx": tiledMap() },
    "cave.ldtk": { "cave.ldtk": ldtkProject },
  })) {
    test(`plays the level ${name}: a hero stands on its floor, and has the keys that the editor had`, async () => {
      await user.page.click(".cm-content");
      await open(files);
      await assertStandsOn(80);
      const text = await user.code();
      await user.hold("Space", 12);
      assertBelow((await user.positionOf("hero")).y, standingOn(80) - 32);
      assert.equal(await user.code(), text);
    });
  }

  test("opens a folder's first level whatever else is there, and lists the others", async () => {
    const clutter = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`game/maps/${index}.txt`, "notes"]));
    await open({
      "game/package.json": '{"name": "game", "version": "1.0.0"}',
      "game/broken.json": "{",
      "game/another scene.json": ballScene("unrelated"),
      "game/node_modules/a/level.tmx": "",
      ...clutter,
      "game/maps/level10.tmx": tiledMap({ source: "../low/rock.tsx" }),
      "game/maps/level2.tmx": tiledMap({ source: "../Art/Rock.tsx" }),
      "game/art/rock.tsx": tileset,
      "game/low/rock.tsx": lowTileset,
    });
    assert.match(await user.text("#status"), /level2\.tmx/);
    await assertStandsOn(80);
    const others = ["game/maps/level2.tmx", "game/maps/level10.tmx", "game/another scene.json"];
    assert.deepEqual(await user.texts("#other-files option"), others);
    await user.replacing(() => user.page.select("#other-files", "game/maps/level10.tmx"));
    await assertStandsOn(88);
  });

  // Firefox's driver cannot pick a folder.
  if (browser === "Chromium") {
    test("opens a folder that is chosen with the button", async () => {
      const files = { "picked/picked.tmx": tiledMap(), "picked/art/rock.tsx": lowTileset, "picked/rock.tsx": tileset };
      await user.replacing(() => user.desktop.choose("#open-folder", files));
      await assertStandsOn(88);
    });
  }

  test("prefers a level to loose JSON, but not to the scene that names it", async () => {
    const level = { "pit.tmx": tiledMap(), "rock.tsx": tileset };
    await open({ "a.json": '{"title": "A game", "levels": ["pit"]}', "b.json": "[1]", ...level });
    assert.match(await user.text("#status"), /pit\.tmx\.json/);
    await user.open("pool");
    await open({ ...level, "z.json": '{"tilemaps": [{"file": "pit.tmx"}]}' });
    assert.match(await user.text("#status"), /z\.json/);
  });

  test("takes a missing tileset afterwards, and a changed one", async () => {
    await user.open("pool");
    await user.desktop.drop({ "alone.tmx": tiledMap() });
    await user.shown("#message", "Drop rock.tsx");
    assert.equal(await user.text("#title"), "Pool");
    await user.replacing(() => user.desktop.choose("#message .labelled", { "rock.tsx": tileset }));
    await assertStandsOn(80);
    await open({ "rock.tsx": lowTileset });
    await user.reload();
    assertNear((await user.positionOf("hero", 60)).y, standingOn(88), 0.1);

    await open({ "alone.tmx": tiledMap({ layers: { Collision: floor + floor } }) });
    await user.shown("#message", "still has the art/rock.tsx");
    await assertStandsOn(72);
  });

  test("takes a scene's level afterwards, and then that level's tileset", async () => {
    await open({ "needy.json": '{"tilemaps": [{"name": "map", "file": "maps/deep.tmx"}]}' });
    await user.shown("#message", "needs maps/deep.tmx");
    await user.desktop.drop({ "deep.tmx": tiledMap() });
    await user.shown("#message", "needs maps/art/rock.tsx");
    await user.desktop.drop({ "art/rock.tsx": tileset });
    await user.positionOf("map");
    assert.deepEqual(await user.texts("#message *, #problems *"), []);
    assert.match(await user.text("#status"), /needy\.json/);
  });

  test("opens another level that has a file which the last one lacked", async () => {
    await user.desktop.drop({ "lacking.tmx": tiledMap() });
    await user.shown("#message", "Drop rock.tsx");
    await open({ "whole.tmx": tiledMap(), "rock.tsx": tileset });
    assert.match(await user.text("#status"), /whole\.tmx/);
  });

  test("does not guess between two tilesets of one name", async () => {
    await user.desktop.drop({
      "vague.tmx": tiledMap({ source: "rock.tsx" }),
      "a/rock.tsx": tileset,
      "b/rock.tsx": lowTileset,
    });
    await user.shown("#message", "could be");
    await open({ "rock.tsx": lowTileset });
    await assertStandsOn(88);
  });

  test("lists a level's layers, and switches what is solid by rules in the scene", async () => {
    const layers = { Collision: floor, "Tile Layer 2": floor + floor + floor };
    await open({ "layers.tmx": tiledMap({ layers }), "rock.tsx": tileset });
    const solid = (): Promise<string[]> => user.texts("#layers label:has(:checked)");
    const flip = (name: string): Promise<void> => user.replacing(() => user.page.click(`#layers [name="0 ${name}"]`));
    assert.deepEqual(await user.texts("#layers label"), ["Collision", "Tile Layer 2", "Thingsno shapes"]);
    assert.deepEqual(await solid(), ["Collision"]);
    const text = await user.code();

    await flip("Tile Layer 2");
    assert.match(await user.code(), /"solid": \["layer:Tile Layer 2"\]/);
    await assertStandsOn(48);
    await flip("Collision");
    assert.deepEqual(await solid(), ["Tile Layer 2"]);
    await user.replacing(() => user.page.click("#undo"));
    assert.deepEqual(await solid(), ["Collision", "Tile Layer 2"]);
    await flip("Tile Layer 2");
    assert.equal(await user.code(), text);
    await assertStandsOn(80);
  });

  test("switches one layer without changing another that was solid for want of a better", async () => {
    const layers = { Ground: floor + floor, Collision: floor };
    await open({ "rivals.tmx": tiledMap({ layers }), "rock.tsx": tileset });
    await user.replacing(() => user.page.click('#layers [name="0 Collision"]'));
    assert.deepEqual(await user.texts("#layers label:has(:checked)"), []);
  });

  test("starts the hero on a floor, wherever the level's start is, and brings it back when it falls out", async () => {
    const layers = { Collision: "#......... .......... .......... .......... .....####." };
    const starts = { buried: 'x="104" y="88"', overNothing: 'x="60" y="70"', none: null };
    for (const [name, start] of Object.entries(starts)) {
      await open({ [`${name}.tmx`]: tiledMap({ layers, start }), "rock.tsx": tileset });
      await assertStandsOn(80);
    }
    const home = await user.positionOf("hero");
    await user.hold("ArrowRight", 32);
    assertAbove((await user.positionOf("hero", 5)).x, 144);
    const back = await user.positionOf("hero", 60);
    assertNear(back.x, home.x, 0.1);
    assertNear(back.y, home.y, 0.1);
    assert.match(await user.text("#status"), /Falls1$/);
  });

  test("lets the hero climb a level's ladder, and holds it up in its water", async () => {
    const column = "..#....... ".repeat(5) + "..........";
    await open({ "tower.tmx": tiledMap({ layers: { Collision: floor, Ladders: column } }), "rock.tsx": tileset });
    await assertStandsOn(80);
    await user.hold("ArrowUp", 20);
    const { y } = await user.positionOf("hero", 5);
    assertBelow(y, standingOn(80) - 8);
    assertNear((await user.positionOf("hero", 60)).y, y, 0.1);

    const pool = floor.repeat(3) + "..........";
    await open({ "pool.tmx": tiledMap({ layers: { Collision: floor, Water: pool } }), "rock.tsx": tileset });
    assertNear((await user.positionOf("hero", 300)).y, 32, 8);
  });

  test("opens a recording, scrubs it, plays it at its own pace, and inspects a body", async () => {
    const { recording, hashes } = recordedGame();
    await open({ "match.bin": recording });
    assert.deepEqual(await user.span(), { first: 0, frame: 0, last: 400 });
    for (const frame of [333, 5, 72]) {
      await user.scrub(frame);
      assert.equal(await hash(), hashes[frame]);
    }
    assert.equal(await user.text("#time"), "0.60 s");
    await user.click({ x: 100, y: 205 });
    assert.match(await user.text("#facts"), /Typedynamic, awake.*Velocity0, 98Spin.*Mass3 kg.*Tag77/);
    await user.scrub(10);
    assert.match(await user.text("#facts"), /not there/);
    await user.scrub(71);
    await user.page.click("#step");
    assert.match(await user.text("#facts"), /Velocity0, 98Spin/);

    const [afterOneSecond, stops] = await user.page.evaluate(() => {
      const { playground } = window;
      playground.setPaused(false);
      const frames = Array.from({ length: 240 }, () => (playground.tick(1 / 60), playground.timeline.frame));
      return [frames[59] ?? 0, playground.paused] as const;
    });
    assertNear(afterOneSecond, 72 + 120, 2);
    assert.deepEqual([stops, await hash()], [true, hashes[400]]);
  });

  test("opens a save, plays on from it, and scrubs back", async () => {
    const { save, hashes } = recordedGame();
    await open({ "slot1.save": save });
    assert.equal(await hash(), hashes[72]);
    await user.step(12);
    await user.click({ x: 100, y: 244 });
    assert.match(await user.text("#facts"), /Velocity0, 294Spin/);
    await user.scrub(0);
    assert.equal(await hash(), hashes[72]);
  });

  test("opens the first release's save and recording", async () => {
    for (const name of ["workshop.save", "workshop.recording"]) {
      await open({ [name]: readFileSync(join(root, "tests/rewind/format_1", name)) });
      await user.step(20);
      assert.equal((await user.span()).frame, 20);
    }
    await user.shown("#message", "simulation revision 1");
  });

  test("says what is wrong with a file, and plays on", async () => {
    await user.open("pool");
    for (const [files, cause] of [
      [{ "photo.png": new Uint8Array([137, 80, 78, 71]) }, "photo.png: not a scene"],
      [{ "docs/package.json": "{}" }, "docs: not a scene"],
      [{ "cut.save": recordedGame().save.slice(0, 60) }, "cut.save: "],
      [{ "bad.tmx": "<map" }, "bad.tmx"],
      [{ "bad.zip": "no zip" }, "bad.zip: "],
    ] as const) {
      await user.desktop.drop(files);
      await user.shown("#notice", cause);
    }
    assert.equal(await user.text("#title"), "Pool");
    await user.desktop.drop({ "empty.json": "" });
    await user.shown("#problems", "empty.json");
    assert.equal((await user.texts(".problem-text")).length, 1);
  });
});
