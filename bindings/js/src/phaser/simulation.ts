// One run of a scene: its world and its clock, and the game objects that follow its bodies.
import { type Body, Clock, type ClockDef, type MovedBody, type Pose, type World } from "carom";

import type { Sprite } from "./bodies.js";
import { Dispatcher, Listeners } from "./listeners.js";

interface Link {
  object: Sprite;
  /** As last drawn. While its body does not turn, the game may turn the object as it likes. */
  angle: number;
  unlink: () => void;
}

function place(link: Link, { position, angle }: Pose): void {
  link.object.x = position.x;
  link.object.y = position.y;
  if (angle !== link.angle) link.object.rotation = link.angle = angle;
}

export class Simulation {
  readonly clock: Clock;
  readonly dispatcher: Dispatcher;
  readonly beforeStep = new Listeners<number>();
  readonly bodies = new Map<Sprite, Body>();
  /** A link outlasts its body, since an exit still names that. */
  readonly links = new WeakMap<Body, Link>();
  private readonly moved: MovedBody[] = [];
  private hasUnheardStep = false;
  private hasEnded = false;

  constructor(
    readonly world: World,
    private readonly ownsWorld: boolean,
    clock?: ClockDef,
  ) {
    this.clock = new Clock({ ...clock, listMoved: true });
    this.dispatcher = new Dispatcher(world);
  }

  link(object: Sprite, body: Body): void {
    const remove = (): void => {
      unlink();
      if (body.exists()) body.remove();
    };
    const unlink = (): void => {
      object.off("destroy", remove);
      this.bodies.delete(object);
      this.dispatcher.forget(body);
    };
    const link = { object, angle: NaN, unlink };
    place(link, body.pose());
    object.once("destroy", remove);
    this.bodies.set(object, body);
    this.links.set(body, link);
  }

  advance(seconds: number): void {
    this.clock.advance(this.world, seconds, this.prepareStep);
    this.tellEvents();
    if (this.hasEnded) return;
    for (const { body, pose } of this.clock.movedBodies(this.moved)) {
      const link = this.links.get(body);
      if (link && this.bodies.get(link.object) === body) place(link, pose);
    }
  }

  end(): void {
    this.hasEnded = true;
    this.dispatcher.close();
    this.beforeStep.clear();
    for (const body of this.bodies.values()) this.links.get(body)?.unlink();
    this.clock.free();
    if (this.ownsWorld) this.world.free();
  }

  /** Each step's events are answered before the next step, so a game plays alike at any frame rate. */
  private readonly prepareStep = (dt: number): void => {
    this.tellEvents();
    this.beforeStep.call(dt);
    this.hasUnheardStep = true;
  };

  private tellEvents(): void {
    if (!this.hasUnheardStep) return;
    this.hasUnheardStep = false;
    this.dispatcher.dispatch();
  }
}
