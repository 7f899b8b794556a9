import { box, circle, pixels, polygon, World } from "carom";
// prettier-ignore
import {
  amber, area, block, brown, burst, clamp, demo, dt, dusk, gray, moss,
  orange, points, red, rgb, slate, slider, unseen, vec, white,
} from "../kit/index.js";

const valley = points(
  "-60,660 -60,400 150,420 350,430 430,470 520,545 620,560 860,560 860,660",
);
const wall = points("300,440 300,305 322,305 340,440");
const hull = points("-42,-12 46,-12 30,12 -34,12");
const [shut, lifted] = [245, 70];

export default demo({
  title: "Dam",
  summary:
    "The water is particles, and the boat floats because they push it. Lift the gate, knock holes in the dam, or blow it up.",
  buttons: { up: "Lift the gate", down: "Shut it", action: "Blow it up" },
  pointer: "Knock a hole in the dam, or drag the boat",
  tuning: {
    viscosity: slider("Viscosity", 0, 0, 0.5, "m²/s"),
    boat: slider("Boat's density", 0.4, 0.2, 1.5, "kg/m²"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    world.add({ type: "static" }, { shape: polygon(valley), tag: moss });
    for (const x of [-50, 850]) block(world, x, 0, 100, 1200, { tag: unseen });
    const dam = world.add(
      { type: "static" },
      {
        shape: polygon(wall),
        density: 1.8,
        friction: 0.2,
        breakable: { anchors: [area(290, 425, 60, 20)] },
        tag: gray,
      },
    );
    const gate = world.add(
      { type: "kinematic", position: vec(310, shut) },
      { shape: box(20, 120, 2), tag: orange },
    );
    const boat = world.add(
      // A weight in the keel rights it.
      { position: vec(190, 208), centerOfMass: vec(0, 16) },
      { shape: polygon(hull), density: tuning.boat, friction: 0.1, tag: red },
    );
    for (const position of points("660,546 690,546 675,518"))
      world.add(
        { position },
        { shape: box(28, 28, 2), density: 0.4, tag: amber },
      );
    const water = world.addFluid({ spacing: 7, tag: rgb(0x2f86e0) });
    water.fill(box(300, 210), { position: vec(150, 330) });
    const state = { boat, gate, isOpen: false, isBlown: false, spilled: 0 };

    return {
      world,
      state,
      drags: (body) => body === boat,
      tune() {
        water.setDefinition({ viscosity: tuning.viscosity });
        for (const collider of boat.colliders())
          collider.setDensity(tuning.boat);
      },
      step({ pressed, pointer }, dragged) {
        if (pressed.up || pressed.down) state.isOpen = pressed.up;
        const dust = { speed: 260, gravity: 600, tag: white };
        if (pointer.pressed && !dragged) {
          const position = vec(pointer.x, pointer.y);
          if (world.carve(circle(22), { position }).area > 0)
            burst(world, position, 30, dust);
        }
        if (pressed.action && !state.isBlown) {
          const point = vec(305, 380);
          if (dam.exists()) dam.shatter({ pieces: 14, point });
          world.explode({
            center: vec(280, 400),
            radius: 130,
            impulsePerLength: 2,
          });
          burst(world, point, 80, dust);
          state.isOpen = state.isBlown = true;
        }
        const way = (state.isOpen ? lifted : shut) - gate.position().y;
        gate.setVelocity(vec(0, clamp(way / dt, -260, 260)));
        world.step(dt);

        const xs = water.positions().filter((_, i) => i % 2 === 0);
        state.spilled = xs.filter((x) => x > 345).length / xs.length;
      },
      draw(pen) {
        pen.stars();
        pen.circle(vec(660, 110), 34, white, 0.85);
        pen.hills(330, 100, dusk);
        pen.box(vec(310, 220), 36, 440, slate, { alpha: 0.5 });
        pen.line([vec(310, 0), pen.pose(gate).position], gray);
        pen.on(boat, () => {
          pen.line(points("0,-12 0,-76"), brown, { width: 3 });
          pen.polygon(points("4,-74 38,-18 4,-18"), white);
          pen.polygon(points("-4,-62 -4,-18 -30,-18"), amber);
        });
        pen.world(world);
        pen.on(boat, () => pen.line(points("-37,-5 39,-5"), white));
      },
      status: () => ({
        Particles: water.positions().length / 2,
        Spilled: `${Math.round(100 * state.spilled)}%`,
      }),
    };
  },
});
