// The type of each demo's state, as a test sees it from outside the page.
import type { Body, Vec2 } from "carom";

export interface SeenBody extends Vec2 {
  vx: number;
  vy: number;
  angle: number;
}

type Seen<T> = T extends Body ? SeenBody : T extends object ? { [Key in keyof T]: Seen<T[Key]> } : T;

interface Modules {
  artillery: typeof import("../demos/artillery.js");
  asteroids: typeof import("../demos/asteroids.js");
  cart: typeof import("../demos/cart.js");
  clockwork: typeof import("../demos/clockwork.js");
  dam: typeof import("../demos/dam.js");
  drum: typeof import("../demos/drum.js");
  flappy: typeof import("../demos/flappy.js");
  flip: typeof import("../demos/flip.js");
  hourglass: typeof import("../demos/hourglass.js");
  "jelly-car": typeof import("../demos/jelly-car.js");
  "lunar-lander": typeof import("../demos/lunar-lander.js");
  maze: typeof import("../demos/maze.js");
  particles: typeof import("../demos/particles.js");
  paths: typeof import("../demos/paths.js");
  platformer: typeof import("../demos/platformer.js");
  plinko: typeof import("../demos/plinko.js");
  pool: typeof import("../demos/pool.js");
  puppet: typeof import("../demos/puppet.js");
  pyramid: typeof import("../demos/pyramid.js");
  racing: typeof import("../demos/racing.js");
  ragdolls: typeof import("../demos/ragdolls.js");
  rhythm: typeof import("../demos/rhythm.js");
  rollback: typeof import("../demos/rollback.js");
  rope: typeof import("../demos/rope.js");
  siege: typeof import("../demos/siege.js");
  skate: typeof import("../demos/skate.js");
  slopes: typeof import("../demos/slopes.js");
  swept: typeof import("../demos/swept.js");
  tank: typeof import("../demos/tank.js");
  "top-down": typeof import("../demos/top-down.js");
  volley: typeof import("../demos/volley.js");
  wind: typeof import("../demos/wind.js");
  "world-wrap": typeof import("../demos/world-wrap.js");
}

export type DemoId = keyof Modules;

/** Makes some steps, and gives the state after them. */
export type Stepper<Id extends DemoId> = (
  steps?: number,
) => Promise<Seen<ReturnType<Modules[Id]["default"]["start"]>["state"]>>;
