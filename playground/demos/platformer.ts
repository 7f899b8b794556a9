import {
  type Body,
  box,
  circle,
  pixels,
  polygon,
  side,
  type Tile,
  World,
} from "carom";
// prettier-ignore
import {
  amber, area, block, blue, brown, clamp, demo, dt, dusk, gray, isDynamic, meetings,
  met, orange, pink, points, range, slider, teal, tiles, unseen, vec, white,
} from "../kit/index.js";

const hall = `
  #.......................#
  #.......................#
  #.......................#
  #.....................o.#
  #....o.............######
  #.#####.................#
  #.......................#
  #.......................#
  #.......................#
  #.................---....
  #..o.....................
  #.---.................o..
  #....................---.
  #...........o............
  #........../##L.........#
  #...o...../####L......o.#
  #########################
  #########################
  #########################`;

const yard = `
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ............................................#
  ........................o..................o#
  ............................................#
  ............................................#
  ............................................#
  ###...........###........####################
  ###...........###........####################
  ###...........###........####################
  ###........o..###############################
  #############################################`;

function addCart(world: World, x: number, ground: number): Body {
  const cart = world.add(
    { position: vec(x, ground - 26), mass: 0.8 },
    { shape: box(70, 30, 4), tag: pink },
  );
  for (const anchor of [vec(x - 24, ground - 10), vec(x + 24, ground - 10)]) {
    const wheel = world.add(
      { position: anchor, mass: 0.1 },
      { shape: circle(10), tag: gray },
    );
    world.addJoint({ a: cart, b: wheel, anchor });
  }
  return cart;
}

export default demo({
  title: "Platformer",
  summary:
    "The ready controller, with a ladder, a lift and wall jumps. To the right are a pool, a raft, a swing and a runaway cart.",
  buttons: {
    left: "Left",
    right: "Right",
    up: "Climb",
    down: "Duck, dive",
    action: "Jump",
  },
  pointer: "Drag the crate, the raft or the cart",
  tuning: {
    run: slider("Run speed", 240, 80, 500, "px/s"),
    jump: slider("Jump height", 110, 40, 240, "px"),
    gravity: slider("Gravity", 1800, 400, 4000, "px/s²"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    const ledge = [{ shape: box(32, 8), offset: vec(0, -12) }];
    const legend: Record<string, Tile> = {
      "#": {},
      "/": { form: "risingSlope" },
      L: { form: "fallingSlope" },
      "-": { shapes: ledge, solidSides: side.top, tag: brown },
      o: { shapes: [{ shape: circle(8) }], trigger: true, tag: amber },
    };
    tiles(world, 32, legend, hall);
    tiles(world, 32, legend, yard).body().setPosition(vec(800, 0));
    const ladders = world.layer("ladders");
    block(world, 240, 330, 32, 364, {
      trigger: true,
      layer: ladders,
      tag: unseen,
    });
    const lift = world.add({ type: "kinematic" }, { shape: box(90, 14, 4) });
    const rail = points("320,170 540,170 500,330");
    world.addPath({
      body: lift,
      points: rail,
      speed: 80,
      end: "yoyo",
      smoothing: 40,
    });
    const crate = world.add(
      { position: vec(600, 490) },
      { shape: box(38, 38, 3), tag: orange },
    );
    const hero = world.add(
      { type: "arcade", position: vec(70, 490), mass: 0.2 },
      { shape: box(24, 34, 7), tag: teal },
    );
    // The water is a little denser than the hero, who therefore floats.
    block(world, 1072, 518, 352, 116, {
      zone: { density: 3, drag: 2 },
      tag: unseen,
    });
    const raft = world.add(
      { position: vec(1010, 456), mass: 0.25 },
      { shape: box(150, 22, 4), tag: brown },
    );
    const ring = world.add(
      { position: vec(1472, 350), mass: 0.02 },
      { shape: circle(9), trigger: true, tag: white },
    );
    world.addRope({
      head: { point: vec(1472, 130) },
      tail: { body: ring },
      segmentLength: 22,
      gravity: 300,
      iterations: 20,
      maxLength: 220,
    });
    world.add(
      { type: "static" },
      { shape: polygon(points("1920,448 2110,390 2208,390 2208,448")) },
    );
    const cart = addCart(world, 2144, 390);
    const state = {
      hero,
      crate,
      raft,
      cart,
      coins: 0,
      facing: 1,
      rolls: false,
      dazed: 0,
      loose: 0,
    };

    return {
      world,
      state,
      drags: isDynamic,
      tune() {
        world.setGravity(vec(0, tuning.gravity));
        hero.setArcade({
          wallSlideSpeed: 120,
          character: { snap: 8, cornerCorrection: 6 },
          platformer: {
            runSpeed: tuning.run,
            jumpHeight: tuning.jump,
            wallJump: vec(260, 520),
            crouchDepth: 12,
            ladders,
          },
        });
      },
      step({ held: { action, up, down }, pressed, stick }) {
        state.dazed = Math.max(state.dazed - 1, 0);
        // A climber is drawn to the ladder's middle, which is clear of the ledge.
        const toMiddle = hero.arcadeStatus().climbing
          ? clamp((240 - hero.position().x) / 16, -1, 1)
          : 0;
        const move = stick.x || toMiddle;
        hero.control(state.dazed ? {} : { move, jump: action, up, down });
        state.facing = stick.x || state.facing;
        const [grip] = hero.joints();
        // Or it would at once take the ring that it has let go of.
        state.loose = grip ? 30 : state.loose - 1;
        if (pressed.action) grip?.remove();
        if (!state.rolls && hero.position().x > 1780) {
          cart.setVelocity(vec(-160, 0));
          state.rolls = true;
        }
        world.step(dt);
        if (met(world, teal, white) && state.loose <= 0) {
          world.addJoint({ a: ring, b: hero, anchor: ring.position() });
        }
        if (met(world, teal, pink) && cart.velocity().x < -200)
          state.dazed = 60;
        for (const { b: coin } of meetings(world, teal, amber)) {
          if (coin.cell) coin.collider?.setTile(coin.cell, 0);
          state.coins++;
        }
      },
      view(fraction) {
        const { x } = hero.interpolatedPose(fraction).position;
        return area(Math.min(Math.max(x - 500, 0), 1440), 0, 800, 600);
      },
      draw(pen) {
        pen.hills(400, pen.view.min.x / 3, dusk);
        for (const x of [229, 251]) pen.box(vec(x, 334), 3, 356, gray);
        for (const rung of range(20))
          pen.box(vec(240, 164 + 18 * rung), 22, 3, gray);
        pen.world(world);
        const eyes = vec(0, hero.arcadeStatus().crouching ? 4 : -6);
        pen.on(hero, () => pen.eyes(eyes, 4, vec(state.facing, 0)));
        if (state.dazed)
          pen.on(hero, () => pen.text("* * *", vec(0, -24), amber));
        pen.box(vec(1072, 518), 352, 116, blue, { alpha: 0.35 });
        if (state.coins === 10)
          pen.banner("All ten", "Now drag the timeline back");
      },
      status: () => ({ Coins: `${state.coins} / 10` }),
    };
  },
});
