// One run of a scene: its world and its clock, and the game objects that follow its bodies.
import { type Body, Clock, type ClockDef, type MovedBody, type Pose, type World } from "carom";

import { checkUncontained, type Sprite } from "./bodies.js";
import { Dispatcher, Listeners } from "./listeners.js";

interface Link {
  object: Sprite;
  /** As last drawn. While its body does not turn, the game may turn the object as it likes. */
  angle: number;
  /** Listens for the object's end. */
  remove: () => void;
  unlink: () => void;
}

function place(link: Link, { position, angle }: Pose): void {
  link.object.x = position.x;
  link.object.y = position.y;
  if (angle !== link.angle) link.object.rotation = link.angle = angle;
}

function checkStillFree(body: Body, object: Sprite): void {
  if ((object.parentContainer as unknown) && body.exists()) checkUncontained(object);
}

export class Simulation {
  readonly clock: Clock;
  readonly dispatcher: Dispatcher;
  readonly beforeStep = new Listeners<number>();
  readonly bodies = new Map<Sprite, Body>();
  /** A link outlasts its body, since an exit still names that. */
  readonly links = new WeakMap<Body, Link>();
  hasEnded = false;
  private readonly moved: MovedBody[] = [];
  private hasUnheardStep = false;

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
    const link = { object, angle: NaN, remove, unlink };
    place(link, body.pose());
    object.once("destroy", remove);
    this.bodies.set(object, body);
    this.links.set(body, link);
  }

  /** Answers whether it still runs, as a listener may end it. */
  advance(seconds: number): boolean {
    if (!this.hasEnded) this.clock.advance(this.world, seconds, this.prepareStep);
    this.tellEvents();
    if (this.hasEnded) return false;
    this.bodies.forEach(checkStillFree);
    for (const { body, pose } of this.clock.movedBodies(this.moved)) {
      const link = this.links.get(body);
      if (link && this.bodies.get(link.object) === body) place(link, pose);
    }
    return true;
  }

  /** From now on nothing is heard, and the bodies outlast their objects. */
  end(): void {
    this.hasEnded = true;
    this.dispatcher.close();
    this.beforeStep.clear();
    for (const [object, body] of this.bodies) object.off("destroy", this.links.get(body)?.remove);
  }

  free(): void {
    this.bodies.clear();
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
