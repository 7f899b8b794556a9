// The scene editor: typing, and keeping what was typed.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { strFromU8, unzipSync } from "fflate";

import { root } from "./browser.js";
import { ballScene, standingOn, tiledMap, tileset } from "./samples.js";
import { assertAbove, assertBelow, assertNear, desk, inEachBrowser, type Visit } from "./visit.js";

inEachBrowser("the editor", desk, (visit) => {
  let user: Visit;
  before(async () => (user = await visit("?paused#editor")));

  test("runs and rewinds every example", async () => {
    const names = await user.texts("#examples option");
    assert.deepEqual(
      names.slice(1),
      readdirSync(join(root, "scenes")).filter((name) => name.endsWith(".json")),
    );
    for (const name of names.reverse()) {
      await user.page.select("#examples", name);
      await user.shown("#status", name);
      assert.equal(await user.text("#problems"), "");
      await user.step(130);
      const moment = await user.moment();
      await user.scrub(15);
      await user.step(115);
      assert.deepEqual(await user.moment(), moment);
    }
  });

  test("runs what is typed, whose keys are not the game's, and drags its bodies", async () => {
    await user.type(ballScene("typed"));
    await user.page.keyboard.type(" // p");
    assertNear((await user.positionOf("typed", 120)).y, 0.5, 0.01);
    assert.equal(await user.page.evaluate(() => window.playground.paused), true);
    const [from, to] = await user.drag({ x: 0, y: 0.5 }, { x: 2, y: 2 }, 60);
    assertNear((await user.positionOf("typed", 0)).x, to.x - from.x, 0.1);
  });

  test("marks each mistake in its place, while the last good scene stays", async () => {
    await user.type(ballScene("good"));
    await user.positionOf("good", 0);
    for (const [collider, place, cause] of [
      ['"circle": 1, "restitusion": 1', '"restitusion"', 'did you mean "restitution"?'],
      ['"circle": 1, "friction": -2', "-2", "bodies[1].colliders[0].friction"],
      ['"circle": 1 ?', "?", "line 3, column"],
    ] as const) {
      await user.type(ballScene("bad", collider));
      await user.shown(".problem-text", cause);
      assert.equal((await user.texts(".problem-place")).join(""), place);
      assert.match(await user.text(".cm-line:has(.problem-place)"), /"bad"/);
      await user.positionOf("good", 1);
    }
    await user.type(ballScene("mended"));
    await user.positionOf("mended", 0);
    assert.deepEqual(await user.texts(".problem-text, .problem-place, #problems li"), []);
  });

  test("follows the hero through a level that is too large to show, and zooms and pans", async () => {
    const view = async (): Promise<{ middle: number; width: number }> => {
      const { min, max } = await user.page.evaluate(() => window.playground.view());
      return { middle: (min.x + max.x) / 2, width: max.x - min.x };
    };
    const hero = { name: "walker", type: "arcade", position: [5, 0.5], platformer: {}, colliders: [{ box: [1, 1] }] };
    await user.desktop.drop({
      "long.json": JSON.stringify({ tilemaps: [{ rows: ["#".repeat(500)] }], bodies: [hero] }),
    });
    await user.positionOf("walker", 0);
    await user.page.focus("#picture");
    await user.hold("ArrowRight", 120);
    const { x } = await user.positionOf("walker", 60);
    const near = await view();
    assertAbove(x, 10);
    assertBelow(near.width, 50);
    assertNear(near.middle, x, 1e-3);

    await user.page.click("#zoom-out");
    assertNear((await view()).width, 1.4 * near.width, 1e-3);
    const [from, to] = await user.drag({ x: x + 5, y: 5 }, { x: x + 8, y: 5 }, 1);
    assertNear((await view()).middle, x - (to.x - from.x), 0.01);
    await user.page.click("#zoom-fit");
    assert.deepEqual(await view(), near);
  });

  test("keeps an edited scene through a reload and another scene, with its undo and redo", async () => {
    await user.page.select("#examples", "cart.json");
    await user.shown("#status", "cart.json");
    const original = await user.code();
    await user.type(ballScene("kept"));
    await user.reload();
    await user.positionOf("kept");
    await user.replacing(() => user.page.select("#examples", "harbor.json"));
    await user.replacing(() => user.page.select("#examples", "cart.json"));
    assert.equal(await user.text("#examples option:checked"), "cart.json (edited)");
    await user.replacing(() => user.page.click("#undo"));
    assert.equal((await user.code()).slice(0, 200), original.slice(0, 200));
    await user.reload();
    await user.page.click("#redo");
    await user.positionOf("kept");
  });

  test("keeps the edits when their file is opened again, and replaces them only on request, with undo", async () => {
    await user.desktop.drop({ "mine.json": ballScene("first") });
    await user.positionOf("first");
    await user.desktop.drop({ "mine.json": ballScene("second") });
    await user.positionOf("second");
    assert.equal(await user.text("#message"), "");
    await user.type(ballScene("edited"));
    await user.positionOf("edited");

    await user.desktop.drop({ "mine.json": ballScene("third") });
    await user.shown("#message", "You have edited mine.json");
    assert.equal(await user.code(), ballScene("edited"));
    await user.page.click("#message .labelled");
    await user.positionOf("third");
    await user.page.click("#undo");
    await user.positionOf("edited");
    assert.equal(String(await user.desktop.download("#download", "mine.json")), ballScene("edited"));
  });

  test("removes a scene for good, unless that is undone", async () => {
    await user.desktop.drop({ "brief.json": ballScene("brief") });
    await user.positionOf("brief");
    for (const isUndone of [true, false]) {
      await user.page.click("#forget");
      await user.shown("#message", "brief.json has been removed");
      if (isUndone) await user.replacing(() => user.page.click("#message .labelled"));
      await user.reload();
      assert.equal((await user.texts("#examples option")).includes("brief.json"), isUndone);
    }
  });

  test("shows one tab's edits in the other, so that neither writes over them", async () => {
    await user.desktop.drop({ "twice.json": ballScene("here") });
    await user.positionOf("here");
    const other = await visit("?paused#editor", user);
    await other.positionOf("here");
    await other.type(ballScene("there"));
    await other.positionOf("there");
    await other.page.close();
    await user.page.bringToFront();
    await user.positionOf("there");
  });

  test("makes a link and a zip that hold the scene with its level, and replace nobody's work", async () => {
    const map = tiledMap({ source: "../art/rock.tsx" });
    await user.desktop.drop({ "game/maps/höhle.tmx": map, "game/art/rock.tsx": tileset });
    await user.shown("#status", "höhle.tmx");
    await user.reload();
    assertNear((await user.positionOf("hero", 30)).y, standingOn(80), 0.1);
    const text = await user.code();
    const zip = await user.desktop.download("#download-all", "höhle.tmx.zip");
    assert.deepEqual(
      Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]),
      [
        ["scene/höhle.tmx.json", text],
        ["scene/höhle.tmx", map],
        ["art/rock.tsx", tileset],
      ],
    );
    await user.page.click("#share");
    await user.page.waitForSelector("#message input");
    const { hash } = new URL(await user.page.$eval("#message input", ({ value }) => value));

    const friend = await visit(`?paused${hash}`);
    assertNear((await friend.positionOf("hero", 30)).y, standingOn(80), 0.1);
    await friend.type(ballScene("own"));
    await friend.reload();
    await friend.positionOf("own");
    await friend.replacing(() => friend.page.evaluate((to) => (location.hash = to), hash));
    assert.equal(await friend.code(), text);
    assert.deepEqual((await friend.texts("#examples option")).slice(-2), [
      "höhle.tmx.json (edited)",
      "höhle.tmx (2).json",
    ]);
    await friend.page.evaluate((to) => (location.hash = to), hash.slice(0, -40));
    await friend.shown("#notice", "may have been cut short");
    await friend.desktop.drop({ "sent.zip": zip });
    await friend.shown("#message", "You have edited höhle.tmx.json");
    await friend.page.close();
    await user.page.bringToFront();
  });

  test("shows markup in names as text", async () => {
    const markup = "<img class=intruder src=x onerror=alert(1)>";
    await user.desktop.drop({ [`${markup}.json`]: ballScene(markup) });
    await user.positionOf(markup, 1);
    await user.shown("#status", markup);
    assert.equal(await user.text("#examples option:checked"), `${markup}.json`);
    await user.type(`{"joints": [{"type": "weld", "a": null, "anchor": [0, 0], "b": "${markup}"}]}`);
    await user.shown(".problem-text", markup.slice(0, 20));
    await user.shown("#problems", markup);
    await user.desktop.drop({ [`${markup}.txt`]: "" });
    await user.shown("#notice", markup);
    assert.deepEqual(await user.texts(".intruder"), []);
    await user.page.click("#notice");
  });

  test("says so, and asks before the page is left, when the browser has no room for a scene", async () => {
    await user.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await user.replacing(() => user.type(ballScene("unkept")));
    await user.shown("#message", "download it before you leave");
    await user.positionOf("unkept");
    assert.equal(await user.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
  });
});
