// The codecs of what is passed by reference: ids and objects.
import { type Codec, int32, isNothing, type Scalar, setWord, uint32, wordAt } from "./codecs.js";
import { CaromError, kindOf, refuse, withArticle } from "./errors.js";
import type { World } from "./generated/api.js";
import { bytes, exported, type WasmFunction } from "./module.js";
import { type EngineObject, Handle, HandleTable, running } from "./objects.js";
import { allocate } from "./scratch.js";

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

const askedId = allocate(12);
const answer = askedId + 8;

/** Calls a C function of a world and an id, which cannot fail, and gives the address of its result. */
function ask(question: WasmFunction, world: World, index: number, generation: number): number {
  setWord(askedId, index);
  setWord(askedId + 4, generation);
  question(world.inner.life.address, askedId, answer);
  return answer;
}

const hasTimelines = ({ inner }: World): boolean => inner.lineage.rewinds && inner.life.address !== 0;

function checkRelated(handle: Handle, world: World): void {
  const { family, acceptsAny } = world.inner.lineage;
  if (acceptsAny || !handle.home || handle.home.inner.lineage.family === family) return;
  throw new CaromError("", `this ${kindOf(handle)} belongs to an unrelated world`);
}

let kinds = 0;

/** An id that names nothing is null. `timelineName` and `existsName` are the C functions for its kind. */
export function id(Class: HandleClass, timelineName: string, existsName: string): IdCodec {
  const kind = kinds++;
  const [askTimeline, askExists] = [exported(timelineName), exported(existsName)];
  const make = (index: number, generation: number, timeline: number): Handle =>
    new Class(running.world, index, generation, timeline);
  const timelineOf = (world: World, index: number, generation: number): number =>
    wordAt(ask(askTimeline, world, index, generation));
  const exists = (world: World, index: number, generation: number): boolean =>
    bytes[ask(askExists, world, index, generation)] !== 0;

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
    align: 4,
    isSuperseded,
    read(at) {
      const index = wordAt(at);
      const generation = wordAt(at + 4);
      if (generation === 0) return null;
      return running.world ? handleIn(running.world, index, generation) : make(index, generation, 0);
    },
    write(at, value) {
      const given: Partial<Handle> | undefined = value === null ? { index: 0, generation: 0 } : value;
      if (value instanceof Class) {
        running.world ??= value.home;
        if (running.world && running.world !== value.home) checkRelated(value, running.world);
        if (isSuperseded(value)) {
          throw new CaromError("", `stale handle: a restore cancelled this ${Class.kind}, and another has its id`);
        }
      } else if (value instanceof Handle || given?.generation === undefined) refuse(withArticle(Class.kind), value);
      uint32.write(at, given?.index);
      uint32.write(at + 4, given?.generation);
    },
  };
}

export function addressOf(object: EngineObject, changes = false): number {
  if (changes && object.inner.readOnly) throw new CaromError("", `this ${kindOf(object)} is read-only: change a fork`);
  const { address } = object.inner.life;
  if (address === 0) throw new CaromError("", `this ${kindOf(object)} has been freed`);
  return address;
}

/** The objects that the call under way has been given to keep. */
export const kept: EngineObject[] = [];

export function object(Class: ObjectClass, role: "required" | "kept" | "shared" = "required", changes = false): Scalar {
  const isWorld = Class.kind === "World";
  const toWasm = (value: unknown): number => {
    if (role === "shared" && isNothing(value)) return 0;
    if (!Object.prototype.isPrototypeOf.call(Class.prototype, value as object)) refuse(withArticle(Class.kind), value);
    const given = value as EngineObject;
    if (isWorld) running.world ??= value as World;
    if (role !== "required") kept.push(given);
    if (role === "shared") given.inner.life.shared = true;
    const address = addressOf(given, changes);
    if (changes && given.inner.mirror) (running.mirror = given.inner.mirror).copyIn();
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

/** For a field that only C can fill. */
export const unused: Codec = {
  size: 4,
  align: 4,
  read: () => null,
  write() {
    throw new CaromError("", "cannot be given in JavaScript");
  },
};
