// What a Phaser scene has as `this.carom`.
import { CaromError, pixels, World } from "carom";
import type { Body, BodyDef, Clock, ClockDef, Collider, ColliderDef, DrawOptions } from "carom";
import type { Event, EventType, Party, Vec2, WorldDef } from "carom";
import type Phaser from "phaser";

import { bodyFor, checkUncontained, type Sprite } from "./bodies.js";
import { DebugView } from "./debug.js";
import type { ObjectListener } from "./listeners.js";
import { checkKeys, copyOf } from "./settings.js";
import { Simulation } from "./simulation.js";
import { type DescribeTile, type Layer, TileGrid } from "./tiles.js";

export interface StartOptions {
  /** Settings that replace those of `pixels`, or a world of the game's own, which the plug-in steps but never frees. */
  world?: WorldDef | World;
  clock?: ClockDef;
}

/** Gives a scene a world, steps that after the scene's `update`, and moves game objects with their bodies. */
export class CaromPlugin {
  /** Draws the world's shapes and joints over the scene, or what these options ask for. */
  debug: boolean | DrawOptions = false;
  private current: Simulation | null = null;
  private readonly debugView: DebugView;
  private readonly grids = new WeakMap<Body, { grid: TileGrid; collider: Collider }>();

  constructor(private readonly scene: Phaser.Scene) {
    this.debugView = new DebugView(scene);
    const { events } = scene.sys;
    events.on("postupdate", (_time: number, milliseconds: number) => this.update(milliseconds));
    events.on("start", () => this.forgetLastRun());
    events.on("shutdown", () => this.stop());
    events.on("destroy", () => this.stop());
  }

  /** @internal Phaser calls it. */
  boot(): void {
    // A scene that does not use the world never has one.
  }

  /** Chooses the settings of this run of the scene. Without it they are `pixels`, and 60 steps a second. */
  start(options: StartOptions = {}): void {
    if (this.current) throw new CaromError("", "start must come before the scene uses its world, clock or listeners");
    checkKeys(options, ["world", "clock"]);
    const { world = {}, clock = {} } = options;
    const isGiven = world instanceof World;
    this.current = new Simulation(
      isGiven ? world : new World({ ...pixels, ...copyOf(world) }),
      !isGiven,
      copyOf(clock),
    );
  }

  /** It is freed when the scene shuts down or restarts, after the scene's handlers of `shutdown`. */
  get world(): World {
    return this.simulation.world;
  }

  /** For pausing and slow motion. */
  get clock(): Clock {
    return this.simulation.clock;
  }

  /**
   * Gives an object a body, where it stands. Colliders are placed from the middle of its picture, in the world's
   * pixels. One without a shape is the picture's rectangle, or a round shape's circle.
   * Destroying the object removes the body.
   */
  add(object: Sprite, body: BodyDef = {}, colliders: ColliderDef | readonly ColliderDef[] = {}): Body {
    this.checkFree(object);
    return this.attach(object, bodyFor(this.world, object, body, [colliders].flat()));
  }

  /** Makes an object follow a body that is already in the world, such as one of a level. */
  attach(object: Sprite, body: Body): Body {
    const { simulation } = this;
    this.checkFree(object);
    if (body.world !== simulation.world) throw new CaromError("body", "is not in this scene's world");
    const other = this.objectOf(body);
    if (other && this.bodyOf(other) === body) throw new CaromError("body", "already has an object");
    // The game may have removed an earlier body itself.
    const earlier = simulation.bodies.get(object);
    if (earlier) simulation.links.get(earlier)?.unlink();
    simulation.link(object, body);
    return body;
  }

  /**
   * Makes one collider, without seams, of the tiles that Phaser says collide. Each is solid on the sides that it
   * collides on, and has the shapes that it was given in Tiled, if any. `describe` may change any tile.
   */
  addTilemap(layer: Layer, collider: ColliderDef = {}, describe?: DescribeTile): Collider {
    const { world } = this;
    const object = layer as Layer & Sprite;
    if (!Array.isArray((layer as Partial<Layer> | null)?.layer?.data) || !("scaleX" in layer)) {
      throw new CaromError("layer", "must be a layer that a map's createLayer has given");
    }
    this.checkFree(object);
    const grid = new TileGrid(layer, describe);
    const body = grid.build((shape) => world.add({ type: "static", position: layer }, { ...copyOf(collider), shape }));
    const [made] = body.colliders() as [Collider];
    this.attach(object, body);
    this.grids.set(body, { grid, collider: made });
    return made;
  }

  /** Reads a layer's tiles again after they were changed: the one at a column `x` and a row `y`, or else all. */
  refreshTiles(layer: Layer, tile?: Vec2): void {
    const body = this.bodyOf(layer as Layer & Sprite);
    const found = body && this.grids.get(body);
    if (!found) throw new CaromError("layer", "has not been given to addTilemap");
    found.grid.refresh(found.collider, tile);
  }

  bodyOf(object: Sprite): Body | null {
    const body = this.current?.bodies.get(object);
    return body?.exists() ? body : null;
  }

  /** In an exit this may be an object that has been destroyed. */
  objectOf(body: Body | null): Sprite | null {
    return (body && this.current?.links.get(body)?.object) ?? null;
  }

  /** The tile of a hit, or of one side of an event. */
  tileOf({ body, cell }: Party): Phaser.Tilemaps.Tile | null {
    return (body && cell && this.grids.get(body)?.grid.tileAt(cell.column, cell.row)) ?? null;
  }

  /** Calls `listener` before each step, which is where to apply forces and input. Gives a function that ends that. */
  onStep(listener: (dt: number) => void): () => void {
    checkListener(listener);
    return this.simulation.beforeStep.add(listener);
  }

  /** Calls `listener` for each event of a type, or for those of one object. Gives a function that ends that. */
  on(type: EventType, listener: (event: Event) => void): () => void;
  on(object: Sprite, type: EventType, listener: ObjectListener): () => void;
  on(...given: [EventType, (event: Event) => void] | [Sprite, EventType, ObjectListener]): () => void {
    checkListener(given.at(-1));
    const { dispatcher } = this.simulation;
    if (given.length === 2) return dispatcher.on(given[0], null, given[1]);
    const [object, type, listener] = given;
    const body = this.bodyOf(object);
    if (!body) throw new CaromError("object", "has no body: add one first");
    return dispatcher.on(type, body, (event) => listener(this.objectOf(event.b.body), event));
  }

  private get simulation(): Simulation {
    return (this.current ??= new Simulation(new World(pixels), true));
  }

  private checkFree(object: Sprite): void {
    if ((object as Partial<Sprite> | undefined)?.scene !== this.scene) {
      throw new CaromError("object", "must be a game object of this scene that has not been destroyed");
    }
    checkUncontained(object);
    if (this.bodyOf(object)) throw new CaromError("object", "already has a body");
  }

  private update(milliseconds: number): void {
    const { current } = this;
    if (current?.advance(milliseconds / 1000)) this.debugView.draw(current.world, this.debug);
  }

  private stop(): void {
    const { current } = this;
    current?.end();
    this.debugView.destroy();
    // The scene's own handlers come after this one, and may want to save the world.
    queueMicrotask(() => current?.free());
  }

  private forgetLastRun(): void {
    if (!this.current?.hasEnded) return;
    this.current.free();
    this.current = null;
  }
}

function checkListener(listener: unknown): void {
  if (typeof listener !== "function") throw new CaromError("listener", "must be a function");
}
