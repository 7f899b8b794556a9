import { box, circle, pixels, polygon, verbs, World } from "carom";
// prettier-ignore
import {
  amber, area, blue, brown, clamp, demo, dt, dusk, isDynamic, minus,
  mix, moss, points, range, red, slider, vec, white,
} from "../kit/index.js";

const nearBank = points(
  "-420,900 -420,150 -340,150 -320,420 120,420 220,395 300,420 380,420 350,900",
);
const farBank = points(
  "890,900 860,420 1050,420 1250,350 1290,350 1420,420 1900,420 1920,150 2000,150 2000,900",
);
const planks = 12;
// A bridge that was straight would need an endless tension, so this one sags.
const hingeAt = (i: number) => vec(380 + 40 * i, 426 + 0.9 * i * (planks - i));

export default demo({
  title: "Cart on a bridge",
  summary:
    "Wheel joints with springs and motors, over a chain of hinged planks. Weaken the bridge and its joints break under the load.",
  buttons: { left: "Reverse", right: "Drive" },
  pointer: "Drag anything",
  tuning: {
    speed: slider("Wheel speed", 16, 2, 40, "rad/s"),
    spring: slider("Suspension", 4, 2, 10, "Hz"),
    strength: slider("Bridge holds", 300, 60, 300, "N"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    const banks = world.add(
      { type: "static" },
      [nearBank, farBank].map((bank) => ({
        shape: polygon(bank),
        friction: 1,
        tag: moss,
      })),
    );
    let last = banks;
    const hinges = range(planks + 1).map((i) => {
      const [a, from, to] = [last, hingeAt(i), hingeAt(i + 1)];
      const pose = {
        position: mix(from, to, 0.5),
        angle: verbs.angleOf(minus(to, from)),
      };
      const plank = {
        shape: box(40, 12, 3),
        density: 5,
        friction: 1,
        tag: brown,
      };
      last = i === planks ? banks : world.add(pose, plank);
      return world.addJoint({ a, b: last, anchor: from });
    });
    for (const i of range(4))
      world.add(
        { position: vec(1620, 404 - 32 * i) },
        { shape: box(32, 32, 3), density: 0.4, tag: amber },
      );

    const body = polygon(
      points("-62,8 -62,-14 -34,-16 -22,-38 18,-38 34,-16 62,-10 62,8"),
    );
    const cart = world.add(
      { position: vec(90, 374) },
      { shape: body, density: 1.5, tag: red },
    );
    const axles = [50, 130].map((x) => {
      const anchor = vec(x, 398);
      const wheel = world.add(
        { position: anchor },
        { shape: circle(20), density: 2, friction: 1.2, tag: white },
      );
      return world.addJoint({
        type: "wheel",
        a: cart,
        b: wheel,
        anchor,
        axis: vec(0, 1),
      });
    });
    const state = { cart, broken: 0 };

    return {
      world,
      state,
      drags: isDynamic,
      tune() {
        for (const axle of axles)
          axle.setSpring({ hertz: tuning.spring, dampingRatio: 0.7 });
        // A newton is 100 kg px/s².
        for (const hinge of hinges)
          if (hinge.exists()) hinge.setBreaking(100 * tuning.strength, 0);
      },
      step({ stick }, dragged) {
        const motor = {
          speed: tuning.speed * stick.x,
          maxForce: stick.x === 0 ? 2000 : 9000,
        };
        for (const axle of axles) axle.setMotor(motor);
        // A hand on the roof: past the steepest hill, it pushes the cart back.
        const lean = cart.angle() - clamp(cart.angle(), -0.4, 0.4);
        if (lean !== 0 && dragged !== cart)
          cart.applyTorque(-3e5 * lean - 2e4 * cart.angularVelocity());
        world.step(dt);
        state.broken += world.eventsOf("jointBreak").length;
      },
      view: (fraction) =>
        area(
          clamp(cart.interpolatedPose(fraction).position.x - 200, -400, 1180),
          20,
          800,
          600,
        ),
      draw(pen) {
        pen.stars();
        pen.hills(330, pen.view.min.x / 3, dusk);
        pen.box(vec(620, 600), 600, 90, blue, { alpha: 0.4 });
        pen.world(world);
        pen.on(cart, () =>
          pen.polygon(points("-25,-17 -18,-32 15,-32 26,-17"), dusk),
        );
        if (cart.position().y > 700)
          pen.banner("Splash", "Drag the timeline back", blue);
      },
      status: () => ({
        Speed: `${Math.abs(cart.velocity().x / 100).toFixed(1)} m/s`,
        "Broken joints": state.broken,
      }),
    };
  },
});
