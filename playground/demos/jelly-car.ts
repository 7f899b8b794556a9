import { box, circle, pixels, polygon, type Vec2, verbs, World } from "carom";
// prettier-ignore
import {
  amber, area, clamp, demo, dt, dusk, green, minus, mix, moss, night, pink,
  plus, points, range, skinOf, slider, teal, unseen, vec, violet, white,
} from "../kit/index.js";

// The car's parts meet the ground's layer, and not each other.
const part = { layer: 2n, mask: 1n };
const start = vec(100, 392);
const finish = 2500;
const road = points(`
  -320,900 -320,100 -240,100 -220,450 330,450 370,434 410,450 470,450 510,428
  550,450 610,450 650,434 690,450 820,450 1120,350 1160,350 1180,500 1600,500
  1800,430 1900,430 2000,470 2800,470 2820,100 2900,100 2900,900`);
const body = points(
  "-78,16 -80,-16 -56,-24 -40,-60 22,-60 44,-26 78,-18 82,16",
);
const pane = points("-44,-27 -33,-51 17,-51 32,-27");
const ring = (radius: number, turn: number) => ({
  points: range(16).map((i) =>
    verbs.rotated(vec(radius, 0), (turn * i * Math.PI) / 8),
  ),
});
/** With more corners, so that it can bend. */
const divided = (corners: Vec2[]) =>
  corners.flatMap((from, i) =>
    range(4).map((k) => mix(from, corners[i + 1] ?? corners[0] ?? from, k / 4)),
  );

export default demo({
  title: "Jelly car",
  summary:
    "The body and the tyres are soft bodies. Each is attached to small rigid hubs, and ordinary motors turn one hub against another.",
  buttons: { left: "Reverse", right: "Drive", action: "Hop" },
  tuning: {
    body: slider("Body's stiffness", 200, 80, 600, "N/m"),
    tyres: slider("Tyres' stiffness", 300, 150, 1500, "N/m"),
    speed: slider("Wheel speed", 13, 4, 24, "rad/s"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    world.add(
      { type: "static" },
      { shape: polygon(road), friction: 1, tag: moss },
    );
    const jelly = world.addSoftBody({
      shape: polygon(body),
      position: start,
      spacing: 18,
      material: { damping: 2, poisson: 0.6 },
      tag: pink,
      ...part,
    });
    const wheels = [-48, 50].map((x) => {
      const position = plus(start, vec(x, 26));
      const mount = world.add({ position, mass: 0.1, inertia: 20 });
      jelly.attach(mount, position, 26);
      const hub = world.add(
        { position, mass: 0.1, inertia: 20 },
        { shape: circle(13), tag: unseen, ...part },
      );
      const tyre = world.addSoftBody({
        shape: { type: "region", outlines: [ring(30, 1), ring(13, -1)] },
        position,
        spacing: 12,
        material: { friction: 1.5 },
        tag: violet,
        ...part,
      });
      tyre.attach(hub, position, 14);
      return { hub, tyre, axle: world.addJoint({ a: mount, b: hub }) };
    });
    for (const [i, tag] of [green, amber, teal].entries())
      world.addSoftBody({
        shape: box(46, 46),
        position: vec(2300, 446 - 47 * i),
        spacing: 16,
        material: { density: 0.3, stiffness: 25, damping: 2 },
        tag,
      });
    const state = {
      hubs: wheels.map(({ hub }) => hub),
      /** Where the body was before the last step, and where it is. */
      track: [start.x, start.x],
      time: 0,
      hoppedAt: -9,
    };
    const isHome = () => state.time > 0;

    return {
      world,
      state,
      tune() {
        jelly.setMaterial({ stiffness: tuning.body });
        for (const { tyre } of wheels)
          tyre.setMaterial({ stiffness: tuning.tyres });
      },
      step({ stick, pressed }) {
        const motor = {
          speed: tuning.speed * stick.x,
          maxForce: stick.x === 0 ? 3000 : 9000,
        };
        for (const { axle } of wheels) axle.setMotor(motor);
        if (pressed.action && world.time() > state.hoppedAt + 1) {
          jelly.applyImpulse(vec(0, -700 * jelly.mass()));
          state.hoppedAt = world.time();
        }
        // A hand on the roof: past the steepest hill, it turns the car back.
        const [rear = start, front = start] = state.hubs.map((hub) =>
          hub.position(),
        );
        const tilt = verbs.angleOf(minus(front, rear));
        const lean = clamp(tilt - clamp(tilt, -0.5, 0.5), -0.6, 0.6);
        if (lean !== 0)
          state.hubs.forEach((hub, i) => {
            const push = vec(0, (i === 0 ? 2500 : -2500) * lean);
            hub.applyForce(verbs.rotated(push, tilt));
          });
        world.step(dt);
        const { x } = jelly.position();
        state.track = [state.track[1] ?? x, x];
        if (x > finish && !isHome()) state.time = world.time();
      },
      view(fraction) {
        const [from = 0, to = 0] = state.track;
        const x = from + (to - from) * fraction;
        return area(clamp(x - 200, -260, 2240), 130, 600, 450);
      },
      draw(pen) {
        pen.stars();
        pen.hills(350, pen.view.min.x / 3, dusk);
        pen.line([vec(finish, 470), vec(finish, 330)], white, { width: 4 });
        pen.shifted(vec(finish, 330), () =>
          pen.polygon(points("0,0 56,18 0,36"), amber),
        );
        pen.world(world);
        const skin = skinOf(pen, jelly);
        pen.polygon(divided(pane).map(skin), night, 0.75);
        pen.eyes(skin(vec(0, -39)), 6, vec(1, 0));
        pen.circle(skin(vec(72, -9)), 5, amber);
        for (const { hub } of wheels)
          pen.on(hub, () => {
            pen.circle(vec(0, 0), 13, white);
            pen.line(points("-8,0 8,0 0,0 0,-8 0,8"), violet, { width: 3 });
          });
        if (isHome())
          pen.banner(
            `Home in ${state.time.toFixed(1)} s`,
            "Restart, or rewind",
          );
      },
      status: () => ({
        Speed: `${Math.abs(jelly.velocity().x / 100).toFixed(1)} m/s`,
      }),
    };
  },
});
