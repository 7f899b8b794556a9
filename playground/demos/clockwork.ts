// prettier-ignore
import {
  type Body, box, capsule, circle, pixels, type Vec2, verbs, World,
} from "carom";
// prettier-ignore
import {
  amber, blue, brown, demo, dt, dusk, gray, night, orange, type Pen, plus,
  points, range, red, slider, teal, vec, violet, white,
} from "../kit/index.js";

const turn = 2 * Math.PI;
const hub = vec(0, 0);
const polar = (radius: number, angle: number) =>
  verbs.rotated(vec(radius, 0), angle);
/** All teeth are the same size, so any two wheels mesh. */
const radiusOf = (teeth: number) => 2.5 * teeth;
const [drumTeeth, click, travel] = [10, turn / 18, 200];
const pitch = turn * radiusOf(1);

interface Wheel {
  body: Body;
  teeth: number;
  /** The teeth that are driven: its own, or a smaller wheel's on its axle. */
  pinion: number;
  color: number;
}

function drawCog(pen: Pen, teeth: number, color: number) {
  const radius = radiusOf(teeth);
  const tooth = points("-4.5,-0.32 4,-0.13 4,0.13 -4.5,0.32");
  const outline = range(teeth).flatMap((i) =>
    tooth.map(({ x, y }) => polar(radius + x, ((i + y) * turn) / teeth)),
  );
  pen.line(outline, night, { width: 3, closed: true });
  pen.polygon(outline, color);
  if (teeth < 20) return;
  pen.circle(hub, radius - 14, dusk);
  for (const i of range(5))
    pen.line([hub, polar(radius - 13, (i * turn) / 5)], color, { width: 8 });
  pen.circle(hub, 14, color);
}

export default demo({
  title: "Clockwork",
  summary:
    "A weight on a rack drives the gears, and a fan holds them back. A pin in a slot swings the pendulum. The ratchet lets you wind it without turning back time.",
  buttons: { action: "Wind" },
  pointer: "Or turn the crank clockwise",
  tuning: {
    weight: slider("Weight", 2, 0.5, 8, "kg"),
    drag: slider("Fan's drag", 4, 1, 12, "/s"),
    winding: slider("Winding speed", 4, 1, 10, "rad/s"),
  },
  start(tuning, runtime) {
    const world = new World({ ...pixels, canSleep: false }, runtime);
    // Nothing here touches: the joints do all the work.
    const group = -1;
    const wheels: Wheel[] = [];

    function hinged(position: Vec2, angle = 0) {
      const body = world.add({ position, angle, mass: 0.1, inertia: 100 });
      world.addJoint({ b: body });
      return body;
    }

    /** Puts a wheel beside its driver, with a gap facing each tooth. */
    function mesh(
      driver: Wheel,
      bearing: number,
      pinion: number,
      teeth: number,
      color: number,
    ) {
      const offset = polar(radiusOf(driver.teeth + pinion), bearing);
      const phase = driver.teeth * (bearing - driver.body.angle());
      const body = hinged(
        plus(driver.body.position(), offset),
        bearing + Math.PI + (phase - Math.PI) / pinion,
      );
      const ratio = -driver.teeth / pinion;
      world.addJoint({ type: "gear", a: driver.body, b: body, ratio });
      const wheel = { body, teeth, pinion, color };
      wheels.push(wheel);
      return wheel;
    }

    const axle = vec(150, 290);
    const great = { body: hinged(axle), teeth: 36, pinion: 36, color: orange };
    const second = mesh(great, 0.75, 12, 30, amber);
    const third = mesh(second, 0.62, 12, 32, teal);
    const minutes = mesh(third, -1.1, 48, 48, brown);
    const idler = mesh(third, 0.2, 28, 28, blue);
    const rocker = mesh(idler, -0.2, 24, 24, violet);
    const fan = mesh(rocker, -0.55, 10, 10, gray);
    const dial = minutes.body.position();
    const hours = hinged(dial);
    world.addJoint({ type: "gear", a: minutes.body, b: hours, ratio: 1 / 12 });
    const noon = minutes.body.angle();

    // The drum turns freely clockwise, and the other way takes the great wheel along.
    const drum = world.add(
      { position: axle, centerOfMass: vec(0, 0), mass: 2 },
      [
        { shape: capsule(vec(0, 0), vec(72, 0), 5), group, tag: white },
        { shape: circle(13), offset: vec(72, 0), group, tag: red },
      ],
    );
    const crank = world.addJoint({ b: drum });
    const ratchet = world.addJoint({
      type: "gear",
      a: great.body,
      b: drum,
      ratchet: true,
      tooth: click,
    });
    const weight = world.add(
      { position: plus(axle, vec(-radiusOf(drumTeeth) - 10, 70)) },
      { shape: box(64, 52, 8), group, tag: gray },
    );
    const down = vec(0, 1);
    const guide = world.addJoint({
      type: "prismatic",
      b: weight,
      axis: down,
      limits: { low: 0, high: travel },
    });
    world.addJoint({
      type: "rack",
      a: weight,
      b: drum,
      axis: down,
      ratio: radiusOf(drumTeeth),
    });

    const pin = plus(rocker.body.position(), vec(0, -30));
    const pendulum = world.add(
      { position: vec(pin.x, 110), mass: 0.02 },
      { shape: circle(24), offset: vec(0, 440), group, tag: amber },
    );
    world.addJoint({ b: pendulum });
    world.addJoint({
      type: "slot",
      a: pendulum,
      b: rocker.body,
      anchor: pin,
      axis: down,
    });
    const pinOnWheel = rocker.body.toLocal(pin);
    const slot = [0, 60].map((y) => plus(pendulum.toLocal(pin), vec(0, y)));

    const state = { weight, pendulum, hours, wheel: rocker.body };

    return {
      world,
      state,
      drags: (body) => body === drum,
      tune() {
        weight.setMass(tuning.weight);
        fan.body.setAngularDamping(tuning.drag);
      },
      step({ held }) {
        const maxForce = 3000 * radiusOf(drumTeeth) * tuning.weight;
        crank.setMotor(
          held.action ? { speed: tuning.winding, maxForce } : null,
        );
        world.step(dt);
      },
      draw(pen) {
        for (const { body, teeth, color } of [...wheels]
          .reverse()
          .concat(great))
          pen.on(body, () => drawCog(pen, teeth, color));
        for (const { body, teeth, pinion, color } of wheels) {
          if (pinion < teeth) pen.on(body, () => drawCog(pen, pinion, color));
          pen.circle(body.position(), 5, night);
        }
        pen.on(fan.body, () => {
          for (const side of [-1, 1])
            pen.polygon(
              [hub, vec(48 * side, -13), vec(48 * side, 13)],
              white,
              0.8,
            );
        });

        pen.circle(dial, 108, night, 0.8);
        pen.ring(dial, 108, amber, { width: 3 });
        for (const hour of range(12)) {
          const at = polar(89, ((hour - 2) * turn) / 12);
          pen.text(String(hour + 1), plus(dial, at), white, 19);
        }
        const hand = (length: number, width: number, color: number) =>
          pen.polygon(
            points(`0,22 ${-width},0 0,${-length} ${width},0`),
            color,
          );
        pen.on(hours, () => hand(54, 9, red));
        pen.on(minutes.body, () => {
          pen.context.rotate(-noon);
          hand(80, 6, white);
        });
        pen.circle(dial, 4, night);

        const saw = range(18).flatMap((i) => [
          polar(48, i * click),
          polar(39, (i + 1) * click),
          polar(48, (i + 1) * click),
        ]);
        pen.on(drum, () => pen.polygon(saw, brown));
        pen.on(great.body, () => {
          const lift = (ratchet.coordinate() / click + 0.02) % 1;
          const pawl = [polar(66, -0.5), polar(42 + 9 * lift, -0.05)];
          pen.line(pawl, white, { width: 6 });
        });
        pen.on(weight, () => {
          pen.box(vec(-1, -155), 12, 280, gray, { radius: 3 });
          for (const i of range(17)) {
            const y = -70 - pitch * (i - 2.5);
            pen.polygon(
              points(`4,${y - 5} 14,${y - 2} 14,${y + 2} 4,${y + 5}`),
              gray,
            );
          }
        });
        pen.on(drum, () => drawCog(pen, drumTeeth, white));

        pen.on(pendulum, () => {
          pen.line([hub, vec(0, 440)], brown, { width: 7 });
          pen.line(slot, brown, { width: 24 });
          pen.line(slot, night, { width: 13 });
          pen.circle(hub, 9, amber);
        });
        pen.on(rocker.body, () => pen.circle(pinOnWheel, 6, white));
        pen.world(world);
        pen.text(
          `${tuning.weight.toFixed(1)} kg`,
          pen.pose(weight).position,
          night,
          15,
        );
        if (guide.coordinate() > travel - 1)
          pen.text("Wind it up", vec(240, 560), amber);
      },
      status() {
        const time = Math.round(720 * (1 + hours.angle() / turn));
        const hour = Math.floor(time / 60) % 12 || 12;
        return {
          Time: `${hour}:${String(time % 60).padStart(2, "0")}`,
          Wound: `${Math.abs(100 - (100 * guide.coordinate()) / travel).toFixed(0)}%`,
        };
      },
    };
  },
});
