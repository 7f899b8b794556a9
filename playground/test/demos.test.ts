// Plays every demo with real keys and a real mouse. Expected values follow from the sliders' and from physics.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { root } from "./browser.js";
import type { DemoId, Stepper } from "./states.js";
import { assertAbove, assertBelow, assertNear, desk, inEachBrowser, type Visit } from "./visit.js";

const dt = 1 / 60;
const radians = (degrees: number): number => (degrees * Math.PI) / 180;

inEachBrowser("the demos", desk, (visit) => {
  let user: Visit;
  before(async () => (user = await visit()));
  const played: string[] = [];

  /** After its own assertions each demo is rewound to its start, and to its end again. */
  function demo<Id extends DemoId>(id: Id, name: string, play: (step: Stepper<Id>) => Promise<void>): void {
    played.push(id);
    test(`${id}: ${name}`, async () => {
      const step = await user.open(id);
      const sliders = await user.page.$$eval("#sliders input", (all) =>
        all.map((each) => [each.name, each.valueAsNumber]),
      );
      assert.deepEqual(Object.fromEntries(sliders), await user.page.evaluate(() => window.playground.tuning));
      const start = await user.moment();
      await play(step);
      // The end then lies between two snapshots, and has to be played again.
      await user.hold("ArrowRight+Space", 39 - ((await user.span()).last % 20));
      const [end, { last }] = [await user.moment(), await user.span()];
      await user.scrub(0);
      assert.deepEqual(await user.moment(), start);
      await user.scrub(last);
      assert.deepEqual(await user.moment(), end);
      await user.shown("#code .cm-line", "import");
      assert.equal(await user.text("#file-name"), `demos/${id}.ts`);
    });
  }

  demo("platformer", "the hero jumps its height, and runs over a coin", async (step) => {
    const { hero } = await step(30);
    await user.tune("jump", 80);
    // The apex comes after sqrt(2h / g).
    await user.hold("Space", Math.round(Math.sqrt((2 * 80) / 1800) / dt));
    assertNear(hero.y - (await step()).hero.y, 80, 1);
    await step(60);
    await user.hold("ArrowRight", 30);
    const after = await step();
    assertNear(after.hero.vx, 240, 0.01);
    assert.equal(after.coins, 1);
  });

  test("platformer: the raft bears the hero, who swims, swings and is knocked over", async () => {
    const step = await user.open("platformer");
    const put = (x: number, y: number): Promise<void> => user.put("hero", { x, y });
    const empty = (await step(600)).raft;
    await put(empty.x, 425);
    // 0.2 kg more displace that much water of 3 kg a square metre, along 1.5 m.
    assertNear((await step(600)).raft.y - empty.y, (100 * 0.2) / 3 / 1.5, 0.2);

    await put(1160, 480);
    await user.hold("ArrowDown", 90);
    assert.equal((await step()).coins, 1);
    await user.hold("ArrowUp+ArrowRight", 90);
    await user.hold("Space+ArrowRight", 15);
    assertNear((await step(60)).hero.y, 448 - 17, 0.1);

    await put(1310, 431);
    await user.hold("ArrowRight", 10);
    await user.hold("Space+ArrowRight", 45);
    const { hero: hanging } = await step(10);
    assertNear(Math.hypot(hanging.x - 1472, hanging.y - 130), 220, 30);
    await user.hold("Space", 1);
    assertAbove((await step(90)).hero.y, 430);

    await put(1850, 431);
    let seen = await step();
    for (let turn = 0; turn < 60 && !seen.dazed; turn++) seen = await step(5);
    assertAbove(seen.dazed, 0);
    assertBelow((await step(15)).hero.x, 1820);
  });

  test("platformer: the ladder is climbed to its top from anywhere on its width", async () => {
    for (const x of [228, 240, 252]) {
      const step = await user.open("platformer");
      await user.put("hero", { x, y: 494 });
      await user.hold("ArrowUp", 240);
      assertNear((await step(10)).hero.y, 148 - 17, 0.5);
    }
  });

  demo("asteroids", "a shot splits a rock, and turning leaves the velocity alone", async (step) => {
    await user.hold("Space", 1);
    const hit = await step(20);
    assert.deepEqual([hit.score, hit.rocks], [10, 6]);
    await user.hold("ArrowUp", 10);
    await user.hold("ArrowRight", 15);
    const { ship } = await step();
    assertNear(ship.angle, radians(220) * 15 * dt, 1e-3);
    assertNear(ship.vy, -540 * 10 * dt, 0.01);
    assert.equal(ship.vx, 0);
  });

  test("asteroids: a rock that strikes the ship is one crash, whatever its pieces do", async () => {
    const step = await user.open("asteroids");
    await step(1);
    await user.put("ship", { x: 400, y: 80 });
    const { crashes, rocks } = await step(100);
    assert.deepEqual({ crashes, rocks }, { crashes: 1, rocks: 6 });
  });

  demo("lunar-lander", "a free fall crashes, and a burn in time lands", async (step) => {
    const crash = await step(260);
    assert.equal(crash.outcome, "Crashed");
    assertNear(crash.touchdown, Math.sqrt(2 * 60 * (crash.lander.y - 110)), 3);
    // Falling for t and braking at 110 for the rest of 386 px leaves 50 px/s when t is 2.93 s.
    await user.scrub(176);
    await user.hold("ArrowUp", 75);
    const landing = await step(30);
    assert.equal(landing.outcome, "Landed");
    assertBelow(landing.fuel, 100);
    await user.hold("ArrowUp", 5);
    assert.equal((await step()).outcome, "Landed");
    await user.hold("Space", 1);
    assert.equal((await step()).outcome, "");
  });

  demo("flappy", "steady flaps pass a pipe, and none ends the game", async (step) => {
    await user.click({ x: 400, y: 400 });
    assertNear((await step(1)).bird.vy, -360 + 1140 * dt, 0.01);
    // A flap is back at its height after 2v / g, which is 38 steps.
    await step(40);
    for (let flap = 0; flap < 2; flap++) await user.hold("Space", 37);
    const flying = await step();
    assert.deepEqual([flying.phase, flying.score], ["flying", 1]);
    let seen = flying;
    for (let turn = 0; turn < 9 && seen.phase !== "over"; turn++) seen = await step(10);
    await user.hold("Space", 1);
    const over = await step(60);
    assert.deepEqual([over.phase, over.score], ["over", 1]);
    await user.hold("Space", 1);
    assert.equal(await user.text("#status"), "Score0Last1Best1");
  });

  demo("skate", "a jump clears a cone, and the raised road does not carry", async (step) => {
    assert.equal((await step(100)).falls, 1);
    await user.scrub(62);
    await user.hold("Space", 80);
    await user.hold("Space", 55);
    const { skater, falls } = await step();
    assert.equal(falls, 0);
    assertNear(skater.y, 439 - 30, 0.1);
    assertNear(skater.x, 160, 0.01);
  });

  demo("flip", "a flip lands on the ceiling, over the spikes", async (step) => {
    await step(60);
    await user.hold("Space", 1);
    const { runner, hits, gems } = await step(85);
    assertNear(runner.y, 140 + 20, 0.1);
    assert.deepEqual({ hits, gems }, { hits: 0, gems: 2 });
  });

  demo("top-down", "a diagonal is no faster, a wall stops, and the dog follows", async (step) => {
    await user.hold("d+s", 10);
    const { hero } = await step();
    assertNear(Math.hypot(hero.vx, hero.vy), 140, 0.01);
    assert.equal((await step(1)).hero.vx, 0);
    await user.hold("ArrowLeft", 150);
    const end = await step();
    assertNear(end.hero.x, 40 + 14, 0.1);
    assertBelow(Math.hypot(end.dog.x - end.hero.x, end.dog.y - end.hero.y), 80);
  });

  demo("racing", "the car steers only when it moves, and can be driven round a lap", async (step) => {
    await user.hold("ArrowLeft", 10);
    assertNear((await step()).car.angle, Math.PI / 2, 1e-5);
    await user.tune("speed", 260);
    await user.tune("grip", 12);
    let seen = await step();
    for (let turn = 0; turn < 100 && seen.laps === 0; turn++) {
      const { x, y, angle } = seen.car;
      const ahead = Math.atan2((y - 305) / 215, (x - 400) / 312) - 0.45;
      const dent = Math.sin(ahead) < 0 ? 75 * Math.max(0, -Math.cos(2 * ahead)) ** 2 : 0;
      const bearing = Math.atan2(400 + 312 * Math.cos(ahead) - x, y - 305 - 215 * Math.sin(ahead) - dent);
      const error = Math.sin(bearing - angle);
      await user.hold(`ArrowUp${error > 0.2 ? "+ArrowRight" : error < -0.2 ? "+ArrowLeft" : ""}`, 7);
      seen = await step();
    }
    assert.equal(seen.laps, 1);
  });

  test("racing: laps that are driven backward, or to and fro over the line, do not count", async () => {
    const step = await user.open("racing");
    const visitAll = async (eighths: number[]): Promise<number> => {
      for (const eighth of eighths) {
        const angle = (eighth * Math.PI) / 4 + 0.1;
        await user.put("car", { x: 400 + 312 * Math.sin(angle), y: 305 + (eighth % 4 ? 215 : 170) * Math.cos(angle) });
        await step(1);
      }
      return (await step()).laps;
    };
    const backward = [7, 6, 5, 4, 3, 2, 1, 0];
    assert.equal(await visitAll([...backward, ...backward, 7, 0, 7, 0, ...backward, 7, 0]), 0);
    assert.equal(await visitAll([1, 2, 3, 4, 5, 6, 7]), 0);
    assert.equal(await visitAll([0]), 1);
  });

  demo("volley", "a hit sends the ball up at the strike speed, and a miss loses a point", async (step) => {
    const { ball, hits } = await step(62);
    assert.equal(hits, 1);
    assertBelow(ball.vy, 0);
    assertAbove(ball.vx, 0);
    assertNear(Math.hypot(ball.vx, ball.vy), 560, 40);
    await user.scrub(0);
    await user.hold("ArrowLeft", 80);
    const missed = await step();
    assert.deepEqual([missed.hits, missed.theirs], [0, 1]);
  });

  demo("pool", "the cue ball follows its aiming line exactly, through the break", async (step) => {
    await user.pointAt({ x: 700, y: 306 });
    await step(1);
    await user.drawn();
    await user.click({ x: 700, y: 306 });
    for (const steps of [50, 100, 150]) {
      const { cue, promised, shots } = await step(50);
      assert.equal(shots, 1);
      assert.deepEqual({ x: cue.x, y: cue.y }, promised[0]?.[steps]);
      assertAbove(promised.filter((path) => path[0]?.x !== path[steps]?.x).length, 8);
    }
  });

  test("pool: the lines end where the balls stop, and a cleared table says so", async () => {
    const step = await user.open("pool");
    await user.tune("damping", 0.3);
    await user.hold("Space", 1);
    const ends = (await step(1500)).promised.map((path) => path.at(-1));
    const places = await user.page.evaluate(() =>
      window.playground.session.game.world
        .bodies()
        .flatMap((body) => (body.type() === "arcade" ? body.position() : [])),
    );
    assert.deepEqual(ends.slice(1), places.slice(1));

    const words = await user.page.evaluate(() => {
      const { session } = window.playground;
      const balls = session.game.world.bodies().filter((body) => body.type() === "arcade");
      for (const ball of balls.slice(1)) ball.setEnabled(false);
      const context = document.createElement("canvas").getContext("2d");
      const written: string[] = [];
      if (!context) return written;
      context.fillText = (text) => void written.push(text);
      session.draw(context, session.view(1), 1, false);
      return written;
    });
    assert.equal(words[0], "Cleared in 1 shot");
  });

  demo("plinko", "a chip is dropped at the pointer, and scores", async (step) => {
    const earlier = await step(600);
    assert.equal(earlier.landed, 3);
    const { x } = await user.click({ x: 300, y: 200 });
    assertNear((await step(1)).chips[0]?.x ?? NaN, x, 2);
    const { landed, score } = await step(600);
    assert.equal(landed, 4);
    assertAbove(score, earlier.score);
  });

  demo("drum", "a shake lifts the balls, and none leaves the drum", async (step) => {
    const height = ({ balls }: Awaited<ReturnType<typeof step>>): number =>
      balls.reduce((sum, { y }) => sum - y, 0) / balls.length;
    const atRest = await step(180);
    await user.hold("Space", 15);
    const shaken = await step();
    assertAbove(height(shaken), height(atRest) + 80);
    for (const { x, y } of shaken.balls) assertBelow(Math.hypot(x - 400, y - 285), 230 - 23 + 0.1);
  });

  demo("slopes", "the crate gains g sin α, and the wheel two thirds of that", async (step) => {
    await step(100);
    await user.tune("angle", 8);
    await user.hold("Space", 45);
    const [first, second] = [await step(), await step(30)];
    const gain = (name: "crate" | "wheel"): number =>
      (Math.hypot(second[name].vx, second[name].vy) - Math.hypot(first[name].vx, first[name].vy)) / (30 * dt);
    assertNear(gain("crate"), 1100 * Math.sin(radians(8)), 0.5);
    assertNear(gain("wheel"), (2 / 3) * 1100 * Math.sin(radians(8)), 3);
  });

  demo("wind", "a gust adds to the wind, and the puck can be dragged", async (step) => {
    await user.hold("ArrowRight", 12);
    const { puck } = await step();
    assertNear(puck.vx, (150 + 900) * 12 * dt, 0.01);
    assert.equal(puck.vy, 0);
    await user.drag(puck, { x: 600, y: puck.y }, 30);
    assertNear((await step()).puck.x, 600, 6);
  });

  test("wind: a puck that is pulled upward moves as fast as its velocity says", async () => {
    const step = await user.open("wind");
    await user.drag((await step()).puck, { x: 300, y: 100 }, 20);
    const speeds: number[] = [];
    for (let turn = 0; turn < 5; turn++) {
      const [{ puck: first }, { puck: second }] = [await step(120), await step(1)];
      if (first.vy === second.vy) speeds.push((second.y - first.y) / dt - second.vy);
    }
    assertAbove(speeds.length, 0);
    for (const hidden of speeds) assertNear(hidden, 0, 0.1);
  });

  demo("rope", "the load hangs at the cable's length until that is cut", async (step) => {
    await user.hold("ArrowUp", 20);
    const { load, length } = await step(900);
    assert.equal(length, 180);
    assertNear(Math.hypot(load.x - 400, load.y - 88), 180 + 25, 2);
    await user.drag({ x: 470, y: 110 }, { x: 360, y: 110 }, 1);
    const fallen = await step(180);
    assertAbove(fallen.cuts, 0);
    assertNear(fallen.load.y, 560 - 25, 1);
  });

  demo("swept", "every shot stops at the wall, at 1,280 px a step too", async (step) => {
    await step(60);
    await user.tune("factor", 4);
    await user.hold("Space", 1);
    assert.equal((await step()).stopped, 2);
    const { shots, stopped } = await step(20);
    assert.equal(stopped, 6);
    for (const { x } of shots) assertNear(x, 560 - 7, 0.1);
  });

  demo("world-wrap", "bolts move the crates on the seam, and the hero crosses it", async (step) => {
    await user.hold("Space", 20);
    assert.equal((await step()).hits, 1);
    await user.hold("ArrowLeft", 90);
    const { hero, crossings } = await step();
    assert.equal(crossings, 1);
    assertAbove(hero.x, 1600);
    assertBelow(hero.x, 2400);
  });

  demo("maze", "a click walks the hero round the walls to the gold", async (step) => {
    await user.click({ x: 220, y: 140 });
    // Six cells of 40 px at 160 px/s, less what the corner saves.
    assert.equal((await step(70)).found, 0);
    const { hero, found } = await step(20);
    assert.deepEqual([hero.x, hero.y, found], [220, 140, 1]);
  });

  test("maze: each quick tap is one cell, also while the hero is walking", async () => {
    const step = await user.open("maze");
    for (const key of ["Right", "Right", "Right", "Right", "Down", "Down"]) await user.hold(`Arrow${key}`, 3);
    const { hero, found } = await step(90);
    assert.deepEqual([hero.x, hero.y, found], [220, 140, 1]);
  });

  demo("paths", "the tweens follow their formulas, and the ship keeps its speed", async (step) => {
    assert.equal((await step(121)).arrivals, 6);
    await user.hold("Space", 30);
    const { pucks, ship } = await step();
    [0.25, 0.25 ** 3, 1 - 0.75 ** 3, 4 * 0.25 ** 3].forEach((share, i) =>
      assertNear(pucks[i]?.x ?? NaN, 630 - 340 * share, 0.1),
    );
    const next = (await step(1)).ship;
    assertNear(Math.hypot(next.x - ship.x, next.y - ship.y), 280 * dt, 0.15);
  });

  demo("rhythm", "a note is perfect on its beat, and good when 100 ms late", async (step) => {
    const keys = ["ArrowLeft", "ArrowDown", "ArrowUp", "ArrowRight"];
    const { notes } = await step((0.4 + 1.6) * 60);
    await user.hold(keys[notes[0]?.lane ?? 0] ?? "", 24 + 6);
    assert.equal((await step()).grade, "perfect");
    await user.hold(keys[notes[1]?.lane ?? 0] ?? "", 1);
    const { grade, lateness, score } = await step();
    assert.deepEqual([grade, score], ["good", 150]);
    assertNear(lateness, 0.1, 0.002);
  });

  demo("particles", "rate times lifetime are alive, and a click adds a burst", async (step) => {
    const alive = async (): Promise<number> => Number(await user.text("#status dd"));
    await step(180);
    assertNear(await alive(), 90 * 1.6, 3);
    await user.click({ x: 600, y: 200 });
    await step(1);
    assertNear(await alive(), 90 * 1.6 + 120, 3);
  });

  demo("puppet", "the bar sways by its formula, and the puppet follows the keys", async (step) => {
    assertNear((await step(60)).stage.points[0]?.position.x ?? NaN, 2 * Math.sin(0.7), 1e-3);
    await user.hold("ArrowLeft", 150);
    const [bar, torso] = (await step(600)).stage.points;
    assertNear(bar?.position.x ?? NaN, -11, 0.01);
    assertNear(torso?.position.x ?? NaN, -11, 0.5);
  });

  demo("pyramid", "it stands and sleeps, until a cannonball brings it down", async (step) => {
    const { top } = await step(180);
    assertNear(top?.y ?? NaN, 560 - 440 + 440 / 18 / 2, 3);
    assert.match(await user.text("#status"), /Boxes171Awake0$/);
    await user.hold("Space", 200);
    assertAbove((await step()).top?.y ?? NaN, 200);
  });

  demo("ragdolls", "one is dropped, and one is lifted by the mouse", async (step) => {
    await user.hold("Space", 400);
    const { dolls } = await step();
    assert.equal(dolls.length, 4);
    await user.drag(dolls[0] ?? assert.fail(), { x: 330, y: 90 }, 90);
    const lifted = (await step()).dolls[0] ?? assert.fail("no ragdoll");
    assertBelow(Math.hypot(lifted.x - 330, lifted.y - 90), 70);
  });

  demo("cart", "it crosses the bridge, and falls through a weak one", async (step) => {
    await user.hold("ArrowRight", 240);
    const across = await step();
    assertAbove(across.cart.x, 900);
    assertBelow(across.cart.y, 420);
    assert.equal(across.broken, 0);
    await user.scrub(0);
    await user.tune("strength", 80);
    await user.hold("ArrowRight", 240);
    const fallen = await step();
    assertAbove(fallen.broken, 0);
    assertAbove(fallen.cart.y, 500);
  });

  test("cart: it goes where it is dragged, and stays upright at either wall", async () => {
    const step = await user.open("cart");
    const { cart } = await step(30);
    await user.drag(cart, { x: cart.x + 150, y: cart.y - 60 }, 120);
    assertNear((await step()).cart.x, cart.x + 150, 5);
    await step(60);
    for (const [key, turns] of [
      ["ArrowLeft", 8],
      ["ArrowRight", 20],
      ["ArrowLeft", 20],
    ] as const) {
      for (let turn = 0; turn < turns; turn++) {
        await user.hold(key, 30);
        assertBelow(Math.abs((await step()).cart.angle), 1);
      }
    }
  });

  demo("clockwork", "the weight drives the hands and the pendulum, and winding never turns them back", async (step) => {
    const [first, second] = [await step(300), await step(300)];
    const fall = second.weight.y - first.weight.y;
    // The fan turns 24 times as fast as the drum, whose radius is 25 px. Its drag takes all of the weight's power.
    assertNear(fall / (300 * dt), (2 * 980 * 25 ** 2) / (4 * 100 * 24 ** 2), 0.3);
    assertNear(second.hours.angle - first.hours.angle, ((fall / 25) * 5) / 12, 0.005);
    // The pin is 30 px from its wheel's axle, and the pendulum points at it.
    const { pendulum, wheel } = await step();
    const turned = (-10 * (second.weight.y - 360)) / 25;
    const pin = { x: wheel.x + 30 * Math.sin(turned), y: wheel.y - 30 * Math.cos(turned) };
    assertNear(pendulum.angle, Math.atan2(pendulum.x - pin.x, pin.y - pendulum.y), 0.005);

    await user.hold("Space", 40);
    const wound = await step();
    assertNear(wound.weight.y, 360, 0.5);
    assertAbove(wound.hours.angle, second.hours.angle);
    await user.tune("weight", 8);
    await user.tune("drag", 1);
    const down = await step(400);
    assertNear(down.weight.y, 360 + 200, 0.5);

    // The crank has gone 200 / 25 radians back. A quarter of a turn on lifts the weight by that much of the drum.
    const knob = (angle: number) => ({ x: 150 + 72 * Math.cos(angle), y: 290 + 72 * Math.sin(angle) });
    await user.tune("weight", 2);
    await user.drag(knob(-8), knob(-8 + Math.PI / 2), 40);
    assertNear(down.weight.y - (await step()).weight.y, (25 * Math.PI) / 2, 3);
  });

  demo("tank", "the tracks pull, a pushed crate slides as far as friction lets it, and shells hit", async (step) => {
    // 90 N move the 11 kg of the hull and the turret.
    await user.hold("ArrowUp", 6);
    assertNear((await step()).hull.vx, (9000 / 11) * 6 * dt, 0.5);
    await user.hold("ArrowUp", 74);
    const pushed = await step();
    const crate = pushed.crates[0] ?? assert.fail("no crate");
    assertNear(pushed.hull.vx, 170, 0.1);
    assertNear(crate.vx, 170, 0.1);
    assert.equal(pushed.hits, 1);
    const rest = await step(60);
    assertNear((rest.crates[0]?.x ?? NaN) - crate.x, 170 ** 2 / (2 * 400), 2);

    // The barrel is behind the tank, so the shot has to wait for the turret.
    const aim = await user.click({ x: 190, y: 440 });
    const shot = await step(42);
    assertNear(shot.turret.angle, Math.atan2(aim.y - shot.turret.y, aim.x - shot.turret.x), 0.01);
    assert.equal(shot.barrels, 3);
    assertAbove(shot.hits, rest.hits);
    assertAbove(shot.flashes.length, 0);
  });

  demo("rollback", "both peers agree with the referee on the worst link, also after a rewind", async (step) => {
    const idle = await step(150).then(() => user.moment());
    await user.scrub(0);
    await user.hold("ArrowRight", 150);
    assert.notDeepEqual(await user.moment(), idle);
    await user.tune("delay", 400);
    await user.tune("loss", 60);
    await user.scrub(111);
    await user.hold("ArrowLeft+Space", 121);
    const { agreed, desyncs, heard } = await step();
    assert.deepEqual({ agreed, desyncs }, { agreed: 232 - 32, desyncs: 0 });
    assertBelow(Math.max(...heard), 232 - 24 + 1);
  });

  demo("artillery", "a shell fells the crag, the computer answers, and a lob hits it", async (step) => {
    await user.tune("wind", 0);
    await user.click({ x: 270, y: 335 });
    const felled = await step(100);
    assert.equal(felled.fallen, 1);
    assertAbove(felled.carved, 500);
    assertBelow(felled.carved, Math.PI * 32 ** 2);
    const answered = await step(280);
    assert.deepEqual([answered.shots, answered.shell], [2, null]);
    assertNear(answered.blast.at.x, answered.you.body.x, 140);

    await user.tune("crater", 70);
    // At 60° a shell carries v² sin(120°) / g, which is the 610 px from the muzzle to the foe at 593 px/s.
    await user.click({ x: 88 + 593 / 2.5 / 2, y: 427 - (593 / 2.5) * Math.sin(radians(60)) });
    assertBelow((await step(140)).foe.health, 50);
  });

  demo("siege", "the towers stand until a stone shatters them, and four stones decide the game", async (step) => {
    const calm = await step(60);
    assert.deepEqual([calm.shards, calm.guards.length], [0, 5]);
    await user.tune("weight", 3);
    const [from, to] = await user.drag({ x: 300, y: 300 }, { x: 200, y: 325 }, 1);
    assertNear((await step(1)).stone?.vx ?? NaN, 950 * Math.cos(Math.atan2(from.y - to.y, from.x - to.x)), 0.1);
    assertAbove((await step(90)).shards, 10);
    for (const wait of [70, 70, 310]) await user.hold("Space", wait);
    const { guards, result } = await step();
    assertBelow(guards.length, 3);
    assert.equal(result, guards.length === 0 ? "The fort has fallen" : "The fort holds");
  });

  demo(
    "dam",
    "it holds the lake with the boat afloat, until it is blown up and the flood takes the boat",
    async (step) => {
      const calm = await step(40);
      assert.equal(calm.spilled, 0);
      assertNear(calm.boat.y, 225, 15);
      await user.hold("Space", 1);
      const flood = await step(130);
      assertAbove(flood.spilled, 0.5);
      assertAbove(flood.boat.x, 345);
    },
  );

  demo("hourglass", "sand runs through the neck, and a click turns it over", async (step) => {
    const { fallen } = await step(60);
    assertAbove(fallen, 0.02);
    assertBelow(fallen, 0.3);
    await user.click({ x: 100, y: 300 });
    const turned = await step(101);
    assertNear(Math.cos(turned.glass.angle), -1, 1e-4);
    assertAbove(turned.fallen, 0.6);
  });

  demo("jelly-car", "softer tyres sag more, and it drives over the bumps", async (step) => {
    await user.tune("tyres", 1500);
    const [firm] = (await step(60)).hubs;
    await user.tune("tyres", 150);
    const [soft] = (await step(40)).hubs;
    assertAbove((soft?.y ?? NaN) - (firm?.y ?? NaN), 1);
    await user.hold("ArrowRight", 260);
    assertAbove((await step()).hubs[0]?.x ?? NaN, 690);
  });

  test("are all in the gallery, and all played here", async () => {
    const files = readdirSync(join(root, "playground/demos")).map((name) => name.replace(/\.ts$/, ""));
    const links = await user.page.$$eval("#gallery a:has(canvas)", (all) =>
      all.map((link) => link.getAttribute("href")?.slice(1)),
    );
    assert.deepEqual(links.sort(), files.sort());
    assert.deepEqual(played.sort(), files);
  });
});
