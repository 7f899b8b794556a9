// Makes a demo of a save or a recording.
import { load, Replay, simulationRevision, World } from "carom";

import { type Demo, dt, type Game } from "../../kit/index.js";
import { messageOf } from "../play/player.js";
import { cameraFor } from "./framing.js";
import { buttonsFor, directHeroes, isLoose } from "./heroes.js";

export interface SavedFile {
  name: string;
  demo: Demo;
  /** For the panel of code. */
  facts: Record<string, unknown>;
  warning: string;
}

function gameIn(world: World, name: string): Pick<Game, "world" | "explorable" | "draw" | "status"> {
  return {
    world,
    explorable: true,
    draw: (pen) => pen.world(world, { joints: true }),
    status: () => ({ File: name, Step: world.stepCount(), Bodies: world.statistics().bodies }),
  };
}

function factsOf(world: World, gameData: Uint8Array): Record<string, unknown> {
  const { bodies, colliders, joints } = world.statistics();
  const { unitsPerMeter, up, gravity } = world.definition();
  const start = { step: world.stepCount(), bodies, colliders, joints };
  return { start, unitsPerMeter, up, gravity, gameDataBytes: gameData.length };
}

function fromSave(name: string, bytes: Uint8Array): SavedFile {
  const snapshot = load(bytes);
  const trial = new World();
  trial.restore(snapshot);
  const [buttons, facts] = [buttonsFor(trial), factsOf(trial, snapshot.gameData())];
  trial.free();
  const demo: Demo = {
    title: "Save",
    summary: "The world as it was saved. Play on from there, rewind, and click a body to inspect it.",
    buttons,
    pointer: "Click or drag a body, or drag the view",
    tuning: {},
    start(_, runtime) {
      const world = new World({}, runtime);
      world.restore(snapshot);
      const heroes = directHeroes(world);
      return {
        ...gameIn(world, name),
        state: heroes.state,
        drags: isLoose,
        view: cameraFor(world),
        step(input) {
          heroes.direct(input);
          world.step(dt);
        },
      };
    },
  };
  return { name, demo, facts, warning: "" };
}

function fromRecording(name: string, bytes: Uint8Array): SavedFile {
  const trial = new Replay(bytes);
  const [steps, revision] = [trial.length(), trial.revision()];
  const facts = { steps, revision, ...factsOf(trial.world(), trial.gameData()) };
  trial.free();
  const demo: Demo = {
    title: "Recording",
    summary: "The run as it was recorded. Drag the timeline to any step, and click a body to inspect it.",
    buttons: {},
    pointer: "Click a body, or drag the view",
    tuning: {},
    start(_, runtime) {
      const replay = new Replay(bytes, runtime);
      const world = replay.world();
      // A game may start its recorder before it builds its level.
      while (replay.step() && world.statistics().bodies === 0);
      const view = cameraFor(world);
      replay.seek(0);
      return { ...gameIn(world, name), replay, state: {}, view, step: () => undefined };
    },
  };
  const warning =
    revision === simulationRevision()
      ? ""
      : `${name} was made under simulation revision ${revision}, and this is ${simulationRevision()}, so it may drift between its key frames.`;
  return { name, demo, facts, warning };
}

/** Throws if the file is damaged, or from a later release. */
export function savedDemo(name: string, bytes: Uint8Array, kind: "save" | "recording"): SavedFile {
  try {
    return kind === "save" ? fromSave(name, bytes) : fromRecording(name, bytes);
  } catch (cause) {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  }
}
