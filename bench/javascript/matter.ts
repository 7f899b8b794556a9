// Times fluids beside LiquidFun, and soft bodies beside Rapier. Run by `make bench-js-matter`.
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";

import { areaErrorOf, compressionOf, mean } from "./matter-faults.js";
import type { Setting } from "./matter-rapier.js";
import { type MatterSimulation, readMatterScene } from "./matter-scene.js";
import { cpuMilliseconds } from "./measure.js";

const usage = `Times fluids beside LiquidFun and soft bodies beside Rapier: make bench-js-matter ARGS="[--search] [SCENE...]"

  --search   finds each peer's best setting anew and prints every trial, which takes minutes.
             Without it a peer has the setting that matter.ts lists for the scene.`;

// As in main.ts, V8 is told to optimise all WebAssembly as it loads.
setFlagsFromString("--no-liftoff");
setFlagsFromString("--no-wasm-lazy-compilation");
const { buildInCarom } = await import("./matter-carom.js");
const { LiquidFunSimulation } = await import("./matter-liquidfun.js");
const { buildInRapier, methods } = await import("./matter-rapier.js");

const steps = 300;
const stepsASample = 10;
const mostIterations = 32;
/** Elastic bodies are rightly squeezed, so Rapier's error need only be near Carom's. */
const faultRatio = 1.25;

// The best settings that --search has found. Those of Rapier's two models are about as fast.
const fluidScenes: Record<string, number> = { dam_break: 20, wave_tank: 12, tap: 25, debris: 14 };
const softScenes: Record<string, Setting> = {
  disc_pile: { model: "NeoHookean", solver: "Constraints", iterations: 3 },
  block_stack: { model: "NeoHookean", solver: "Constraints", iterations: 5 },
  fine_mesh: { model: "NeoHookean", solver: "Constraints", iterations: 3 },
  slab: { model: "NeoHookean", solver: "Constraints", iterations: 4 },
  drum: { model: "NeoHookean", solver: "Constraints", iterations: 2 },
};

interface Result {
  milliseconds: number;
  fault: number;
  /** Of particles or nodes, at the end. */
  count: number;
  /** Their mean then, which shows that the engines ran the same scene and lost nothing through its floor. */
  height: number;
}

/** Only the steps are timed. It gives up once a step is sure to average more than `limit` milliseconds. */
function run(simulation: MatterSimulation, faultOf: (points: Float32Array[]) => number, limit = Infinity): Result {
  const faults: number[] = [];
  let time = 0;
  while (faults.length * stepsASample < steps && time <= limit * steps) {
    const start = cpuMilliseconds();
    for (let step = 0; step < stepsASample; step++) simulation.step();
    time += cpuMilliseconds() - start;
    faults.push(faultOf(simulation.points()));
  }
  const heights = simulation.points().flatMap((points) => [...points.filter((_, i) => i % 2 === 1)]);
  simulation.free();
  return { milliseconds: time / steps, fault: mean(faults), count: heights.length, height: mean(heights) };
}

function print(label: string, { milliseconds, fault, count, height }: Result, own?: Result, note = ""): void {
  const speedUp = own ? `${(milliseconds / own.milliseconds).toFixed(2)}x` : "";
  const cells = [`${count}`, height.toFixed(2), milliseconds.toFixed(2), (100 * fault).toFixed(2), speedUp];
  console.log(`  ${label.padEnd(52)}${cells.map((cell) => cell.padStart(10)).join("")}  ${note}`.trimEnd());
}

function printHeading(name: string, ...columns: [count: string, fault: string]): void {
  const cells = [columns[0], "height m", "ms a step", columns[1], "speed-up"];
  console.log(name.padEnd(54) + cells.map((cell) => cell.padStart(10)).join(""));
}

/** The least count up to `mostIterations` that is enough, or else that limit. More are taken never to be worse. */
function fewestIterations(isEnough: (iterations: number) => boolean): number {
  let tooFew = 0;
  let enough = mostIterations;
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** Answers the speed-up at equal compression. */
function compareFluid(name: string, listed: number | undefined): number {
  const scene = readMatterScene(name);
  const carom = buildInCarom(scene);
  const [particles] = carom.points();
  const spacing = scene.fluids?.[0].spacing;
  if (!particles || !spacing) throw new Error(`${name} has no fluid`);
  const faultOf = (fluids: Float32Array[]): number => mean(fluids.map((fluid) => compressionOf(fluid, spacing)));
  printHeading(name, "particles", "excess %");
  const own = run(carom, faultOf);
  print("Carom", own);
  const usual = new LiquidFunSimulation(scene, particles);
  print(`LiquidFun, its recommended ${usual.iterations} iterations`, run(usual, faultOf), own);

  const tried = new Map<number, Result>();
  const resultOf = (iterations: number): Result =>
    tried.get(iterations) ?? run(new LiquidFunSimulation(scene, particles, iterations), faultOf);
  const isEnough = (iterations: number): boolean => {
    const result = resultOf(iterations);
    tried.set(iterations, result);
    print(`  trial of ${iterations}`, result, own);
    return result.fault <= own.fault;
  };
  const iterations = listed ?? fewestIterations(isEnough);
  const equal = resultOf(iterations);
  print(`LiquidFun, ${iterations} iterations`, equal, own, equal.fault <= own.fault ? "" : "still more compressed");
  return equal.milliseconds / own.milliseconds;
}

const labelOf = ({ model, solver, iterations }: Setting): string => `${solver}, ${model}, +${iterations} iterations`;

/** Gives each model and solver more iterations until its fault is small enough, and answers the fastest of those. */
function fastestSetting(resultOf: (setting: Setting, limit: number) => Result, mostFault: number): Setting {
  let fastest: Setting | undefined;
  let limit = Infinity;
  for (const method of methods) {
    for (let iterations = 0; iterations <= mostIterations; iterations++) {
      const setting = { ...method, iterations };
      const result = resultOf(setting, limit);
      if (result.milliseconds > limit) {
        console.log(`    ${labelOf(setting)}: slower`);
        break;
      }
      print(`  ${labelOf(setting)}`, result);
      if (result.fault <= mostFault) {
        [fastest, limit] = [setting, result.milliseconds];
        break;
      }
    }
  }
  if (!fastest) throw new Error("no setting of Rapier's comes near Carom's error in area");
  return fastest;
}

/** Answers the speed-up at about the same error. */
function compareSoftBodies(name: string, listed: Setting | undefined): number {
  const scene = readMatterScene(name);
  const carom = buildInCarom(scene);
  const faultOf = (bodies: Float32Array[]): number => areaErrorOf(bodies, carom.meshes);
  printHeading(name, "nodes", "area %");
  const own = run(carom, faultOf);
  print("Carom", own);
  const resultOf = (setting: Setting, limit?: number): Result =>
    run(buildInRapier(scene, carom.meshes, setting), faultOf, limit);
  const mostFault = faultRatio * own.fault;
  const setting = listed ?? fastestSetting(resultOf, mostFault);
  const peer = resultOf(setting);
  print(`Rapier: ${labelOf(setting)}`, peer, own, peer.fault <= mostFault ? "" : "a larger error");
  return peer.milliseconds / own.milliseconds;
}

function summarise(peer: string, speedUps: number[]): void {
  if (speedUps.length === 0) return;
  const [middle, least] = [Math.exp(mean(speedUps.map(Math.log))), Math.min(...speedUps)];
  console.log(`over ${peer}: mean ${middle.toFixed(2)}x, least ${least.toFixed(2)}x, scenes ${speedUps.length}\n`);
}

function main(): void {
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { search: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) {
    console.log(usage);
    return;
  }
  const all = Object.keys({ ...fluidScenes, ...softScenes });
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`there is no scene ${unknown}; the scenes are ${all.join(", ")}`);
  const chosen = <T>(scenes: Record<string, T>): [string, T][] =>
    Object.entries(scenes).filter(([name]) => names.length === 0 || names.includes(name));
  summarise(
    "LiquidFun at equal compression",
    chosen(fluidScenes).map(([name, listed]) => compareFluid(name, values.search ? undefined : listed)),
  );
  summarise(
    "Rapier",
    chosen(softScenes).map(([name, listed]) => compareSoftBodies(name, values.search ? undefined : listed)),
  );
}

try {
  main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
