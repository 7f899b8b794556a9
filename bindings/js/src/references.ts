// The codecs of what is passed by reference: ids and objects.
import { type Codec, type Fields, int32, isNothing, isObject, type Scalar, setWord, uint32, wordAt } from "./codecs.js";
import { CaromError, kindOf, refuse, withArticle } from "./errors.js";
import { running, scratch } from "./frames.js";
import type { World } from "./generated/api.js";
import { allocate, bytes, onStart, type WasmFunction } from "./module.js";
import { type EngineObject, Handle, HandleTable, refuseHomeless } from "./objects.js";

interface HandleClass {
  readonly kind: string;
  new (world: World | null, index: number, generation: number, timeline: number): Handle;
}

export interface ObjectClass {
  readonly kind: string;
  readonly prototype: EngineObject;
}

export interface IdCodec extends Codec {
  /** Whether a restore has cancelled its thing, and its id now names another. */
  isSuperseded(handle: Handle): boolean;
}

let askedId = 0;
onStart(() => (askedId = allocate(12)));

/** Calls a C function of a world and an id, which cannot fail, and gives the address of its result. */
function ask(question: WasmFunction, world: World, index: number, generation: number): number {
  setWord(askedId, index);
  setWord(askedId + 4, generation);
  question(world.inner.life.address, askedId, askedId + 8);
  return askedId + 8;
}

const hasTimelines = ({ inner }: World): boolean => inner.lineage.rewinds && inner.life.address !== 0;

function checkRelated(handle: Handle, world: World): void {
  const { family, acceptsAny } = world.inner.lineage;
  if (acceptsAny || !handle.home || handle.home.inner.lineage.family === family) return;
  throw new CaromError("", `this ${kindOf(handle)} belongs to an unrelated world`);
}

function refuseStale(handle: Handle): never {
  throw new CaromError("", `stale handle: a restore cancelled this ${kindOf(handle)}, and another has its id`);
}

const noId = { index: 0, generation: 0 };
let kinds = 0;

/** An id that names nothing is null. `askTimeline` and `askExists` are the C functions for its kind. */
export function id(Class: HandleClass, askTimeline: WasmFunction, askExists: WasmFunction): IdCodec {
  const kind = kinds++;
  const make = (index: number, generation: number, timeline: number): Handle =>
    new Class(running.world, index, generation, timeline);
  const timelineOf = (world: World, index: number, generation: number): number =>
    wordAt(ask(askTimeline, world, index, generation));
  const exists = (world: World, index: number, generation: number): boolean =>
    bytes[ask(askExists, world, index, generation)] !== 0;

  // Far cheaper than `instanceof` with a class that the compiler does not know.
  const isOwn = (value: unknown): value is Handle => isObject(value) && value.constructor === (Class as unknown);

  function isSuperseded(handle: Handle): boolean {
    const { home, index, generation } = handle;
    if (!home || !hasTimelines(home)) return false;
    return timelineOf(home, index, generation) !== handle.timeline && exists(home, index, generation);
  }

  function handleIn(world: World, index: number, generation: number): Handle {
    const table = (world.inner.handles[kind] ??= new HandleTable());
    const last = table.last(index, generation);
    // So an event about a thing that is gone has the handle that the game knew it by.
    if (last && !isSuperseded(last)) return last;
    return table.find(index, generation, hasTimelines(world) ? timelineOf(world, index, generation) : 0, make);
  }

  return {
    size: 8,
    isSuperseded,
    read(at) {
      const index = wordAt(at);
      const generation = wordAt(at + 4);
      if (generation === 0) return null;
      return running.world ? handleIn(running.world, index, generation) : make(index, generation, 0);
    },
    write(at, value) {
      if (isOwn(value)) {
        const { home } = value;
        const world = (running.world ??= home);
        if (world && world !== home) checkRelated(value, world);
        if (isSuperseded(value)) refuseStale(value);
        setWord(at, value.index);
        setWord(at + 4, value.generation);
        return;
      }
      const given = (value === null ? noId : value) as Fields | undefined;
      if (value instanceof Handle || given?.generation === undefined) refuse(withArticle(Class.kind), value);
      uint32.write(at, given.index);
      uint32.write(at + 4, given.generation);
    },
  };
}

function refuseUse(object: EngineObject): never {
  const reason = object.inner.life.address === 0 ? "has been freed" : "is read-only: change a fork";
  throw new CaromError("", `this ${kindOf(object)} ${reason}`);
}

function addressOf(object: EngineObject, changes: boolean): number {
  const { inner } = object;
  const { address } = inner.life;
  return address === 0 || (changes && inner.readOnly) ? refuseUse(object) : address;
}

/** The address of the world that a method is called on, itself or through one of its handles. */
export function ownWorld(world: World | null, changes: boolean): number {
  running.world = world;
  return addressOf(world ?? refuseHomeless(), changes);
}

/** The address of the id of the handle that a method is called on. The method reads it, as it sees only one class. */
export function ownId(codec: IdCodec, handle: Handle, index: number, generation: number): number {
  if (running.world?.inner.lineage.rewinds && codec.isSuperseded(handle)) refuseStale(handle);
  const at = scratch(8);
  setWord(at, index);
  setWord(at + 4, generation);
  return at;
}

/** The address of the world of a handle that is an argument. */
export function worldOf(value: unknown, changes: boolean): number {
  return addressOf(value instanceof Handle ? value.world : refuse("a handle", value), changes);
}

/** The ids of a rollback or a session are always those of the world that it keeps. */
export function keptWorld({ inner: { home, owners } }: EngineObject): World | null {
  return home && owners.includes(home) ? home : null;
}

/** A clock's events are those of the world that it last stepped, and so on. */
export function followWorld({ inner }: EngineObject): void {
  inner.home = running.world ??= inner.home;
}

export function object(Class: ObjectClass, role: "required" | "kept" | "shared", changes: boolean): Scalar {
  const isWorld = Class.kind === "World";
  const toWasm = (value: unknown): number => {
    if (role === "shared" && isNothing(value)) return 0;
    if (!Object.prototype.isPrototypeOf.call(Class.prototype, value as object)) refuse(withArticle(Class.kind), value);
    const given = value as EngineObject;
    if (isWorld) running.world ??= value as World;
    const address = addressOf(given, changes);
    if (role !== "required") running.kept.push(given);
    if (role === "shared") given.inner.life.shared = true;
    if (changes && given.inner.mirror) (running.mirror = given.inner.mirror).copyIn();
    if (role !== "required" || running.mirror) running.untidy = true;
    return address;
  };
  return {
    ...int32,
    toWasm,
    write(at, value) {
      setWord(at, toWasm(value));
    },
  };
}

export function refuseWriting(): never {
  throw new CaromError("", "cannot be given in JavaScript");
}

/** For a field that only C can fill. */
export const unused: Codec = { size: 4, read: () => null, write: refuseWriting };
