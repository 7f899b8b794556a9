// What stands in JavaScript for the engine's objects, and for the things in a world.
import { CaromError, refuseNew } from "./errors.js";
import { whenIdle } from "./frames.js";
import type { World } from "./generated/api.js";
import { type Lineage, newLineage } from "./lineage.js";
import type { Mirror } from "./mirror.js";

/** @internal All that freeing an object needs. It refers to no wrapper, so that the collector can hold it. */
export class Life {
  readonly owners: Life[] = [];
  readonly dependents = new Set<Life>();
  /** Its dependents only use it, as a world does its profiler, so freeing it must not end them. */
  shared = false;

  constructor(
    public address: number,
    readonly destroy: ((address: number) => unknown) | null,
  ) {}

  dependOn(owner: Life): void {
    this.owners.push(owner);
    owner.dependents.add(this);
  }

  end(): void {
    const { address, destroy } = this;
    if (address === 0) return;
    this.address = 0;
    for (const dependent of this.dependents) dependent.end();
    for (const owner of this.owners) owner.dependents.delete(this);
    // A callback may free what the engine is still working on.
    if (destroy) whenIdle(destroy, address);
  }
}

/** @internal */
export interface State {
  life: Life;
  /** Kept from the collector for as long as this is. */
  owners: EngineObject[];
  /** The world that its ids belong to. */
  home: World | null;
  lent: Map<number, EngineObject> | null;
  handles: HandleTable[];
  /** It is another's, and lent only to be looked at. */
  readOnly: boolean;
  mirror: Mirror | null;
  /** Only a world's is used. */
  lineage: Lineage;
}

const collector = new FinalizationRegistry<Life>((life) => {
  life.end();
});

/** Holds memory of the engine's, which the garbage collector frees some time after the object is dropped. */
export abstract class EngineObject {
  /** @internal */
  declare inner: State;

  /** Frees its memory at once, and that of whatever is built on it. Freeing a scene's world frees the scene. */
  free(): void {
    const { life, owners } = this.inner;
    if (life.shared && life.dependents.size > 0) throw new CaromError("", "a world still uses it");
    if (life.destroy) life.end();
    else owners[0]?.free();
  }
}

/** @internal */
export function adopt<T extends EngineObject>(object: T, life: Life, owners: EngineObject[], home: World | null): T {
  const state: State = {
    life,
    owners,
    home,
    lent: null,
    handles: [],
    readOnly: false,
    mirror: null,
    lineage: newLineage(),
  };
  Object.defineProperty(object, "inner", { value: state });
  for (const owner of owners) life.dependOn(owner.inner.life);
  if (life.destroy) collector.register(object, life);
  return object;
}

/** Names the same thing in a world's snapshots, saves and forks. */
export interface Id {
  readonly index: number;
  readonly generation: number;
}

/** A thing in a world. There is one handle for each, so they can be compared with `===` and be the keys of a `Map`. */
export abstract class Handle implements Id {
  readonly index: number;
  readonly generation: number;
  /** @internal */
  declare readonly home: World | null;
  /** @internal Tells its thing from any other that has had the same id, before or after a restore. */
  declare readonly timeline: number;

  /** @internal */
  constructor(world: World | null, index: number, generation: number, timeline: number) {
    if (typeof timeline !== "number") refuseNew(this, "a World, which adds and finds things");
    this.index = index;
    this.generation = generation;
    // Not private fields, which a build for older browsers turns into slow maps.
    Object.defineProperty(this, "home", { value: world });
    Object.defineProperty(this, "timeline", { value: timeline });
  }

  get world(): World {
    return this.home ?? refuseHomeless();
  }
}

/** @internal */
export function refuseHomeless(): never {
  throw new CaromError("", "this id has no world: look it up in one, as with world.body(id)");
}

type MakeHandle = (index: number, generation: number, timeline: number) => Handle;
const keyOf = (index: number, generation: number, timeline: number): string => `${index} ${generation} ${timeline}`;

/** @internal The handles of one kind in one world. Those whose slot has been taken again last while someone holds them. */
export class HandleTable {
  private readonly latest: (Handle | undefined)[] = [];
  /** By id and timeline. Under the id alone is the handle that was last in use for it. */
  readonly #others = new Map<string, WeakRef<Handle>>();
  readonly #forgetter = new FinalizationRegistry<string>((key) => {
    if (!this.#others.get(key)?.deref()) this.#others.delete(key);
  });

  /** The handle that was last in use for an id, in whichever timeline. */
  last(index: number, generation: number): Handle | undefined {
    const latest = this.latest[index];
    if (!latest || latest.generation === generation) return latest;
    return this.#others.get(`${index} ${generation}`)?.deref();
  }

  /** The handle for an id in a timeline other than that of `last`. It is then the one in use. */
  find(index: number, generation: number, timeline: number, make: MakeHandle): Handle {
    const latest = this.latest[index];
    if (!latest) return (this.latest[index] = make(index, generation, timeline));
    const found = this.#others.get(keyOf(index, generation, timeline))?.deref() ?? make(index, generation, timeline);
    const isOlder = generation < latest.generation;
    this.#remember(isOlder ? found : latest);
    if (!isOlder) this.latest[index] = found;
    return found;
  }

  #remember(handle: Handle): void {
    const { index, generation, timeline } = handle;
    for (const key of [`${index} ${generation}`, keyOf(index, generation, timeline)]) {
      if (this.#others.get(key)?.deref() === handle) continue;
      this.#others.set(key, new WeakRef(handle));
      this.#forgetter.register(handle, key);
    }
  }
}
