import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { gzipSync } from "node:zlib";

import { type Benchmark, loadBenchmarks } from "./benchmarks.js";
import type { Engine } from "./engine.js";
import { cpuMilliseconds, measure, type Method, type Result, warmUp } from "./measure.js";

// The same rule as in compare.py.
const faultRatio = 1.25;
const faultAllowance = 0.005; // metres

const usage = `Times the npm package beside Rapier and Box2D, in one process: make bench-js ARGS="[OPTION...] [SCENE...]"

  --rapier X, --box2d X   goals for the geometric mean of the speed-ups over that peer
  --repeats N             a time is the least of N alternating runs (default 2)
  --share X               runs that share of each scene's steps (default 0.33); 1 is as long as in make bench
  --cpu                   reads the process's CPU time instead of the wall clock, for a busy machine

With --share 1, a goal is met only if each scene's fault is at most ${faultRatio} times that peer's plus ${1000 * faultAllowance} mm, and "!" marks
one that is not. A shorter run ends while stacks still settle, so its faults are shown but not judged.
Exit status 0: every goal given was met.`;

interface Peer {
  engine: Engine;
  goal: number | undefined;
  speedUps: number[];
  spoiled: string[];
}

function positive(name: string, text: string, most = Infinity): number {
  const value = Number(text);
  if (value > 0 && value <= most) return value;
  throw new Error(`--${name} must be a number above 0${most < Infinity ? ` and at most ${most}` : ""}, not "${text}"`);
}

function readOptions() {
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: {
      rapier: { type: "string" },
      box2d: { type: "string" },
      repeats: { type: "string", default: "2" },
      share: { type: "string", default: "0.33" },
      cpu: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  const method: Method = {
    repeats: positive("repeats", values.repeats),
    share: positive("share", values.share, 1),
    clock: values.cpu ? cpuMilliseconds : () => performance.now(),
  };
  if (!Number.isInteger(method.repeats)) throw new Error("--repeats must be a whole number");
  const [rapierGoal, box2dGoal] = (["rapier", "box2d"] as const).map((peer) =>
    values[peer] === undefined ? undefined : positive(peer, values[peer]),
  );
  return { help: values.help, names, method, rapierGoal, box2dGoal };
}

function find(benchmarks: Benchmark[], name: string): Benchmark {
  const found = benchmarks.find((benchmark) => benchmark.name === name);
  if (!found) throw new Error(`there is no scene ${name}; the scenes are ${benchmarks.map((b) => b.name).join(", ")}`);
  return found;
}

const cells = (...texts: string[]): string => texts.map((text) => text.padStart(10)).join("");
const resultCells = (result: Result): string => cells(result.millisecondsAStep.toFixed(4), result.fault.toFixed(4));

/** Prints the scene's row, and adds it to each peer's record. */
function compare(benchmark: Benchmark, carom: Engine, peers: Peer[], method: Method): void {
  const results = measure([carom, ...peers.map((peer) => peer.engine)], benchmark, method);
  const own = results.get(carom);
  if (!own) throw new Error(`Carom did not run ${benchmark.name}`);
  let row = benchmark.name.padEnd(15) + resultCells(own);
  for (const { engine, speedUps, spoiled } of peers) {
    const result = results.get(engine);
    if (!result) {
      row += `no ${engine.lacks?.(benchmark.scene) ?? ""}`.padStart(30) + "  ";
      continue;
    }
    const speedUp = result.millisecondsAStep / own.millisecondsAStep;
    const sound = method.share < 1 || own.fault <= faultRatio * result.fault + faultAllowance;
    speedUps.push(speedUp);
    if (!sound) spoiled.push(benchmark.name);
    row += resultCells(result) + cells(`${speedUp.toFixed(2)}x`) + (sound ? "  " : " !");
  }
  console.log(row.trimEnd());
}

/** Prints the mean, and answers whether the goal was met. */
function summarise({ engine, goal, speedUps, spoiled }: Peer): boolean {
  const mean = Math.exp(speedUps.reduce((sum, speedUp) => sum + Math.log(speedUp), 0) / speedUps.length);
  const met = goal === undefined || (mean >= goal && spoiled.length === 0);
  const parts = [
    speedUps.length
      ? `mean ${mean.toFixed(2)}x, least ${Math.min(...speedUps).toFixed(2)}x, scenes ${speedUps.length}`
      : "no scene ran",
  ];
  if (spoiled.length) parts.push(`a larger fault in ${spoiled.join(", ")}`);
  if (goal !== undefined) parts.push(`the goal of ${goal}x is ${met ? "met" : "not met"}`);
  console.log(`over ${engine.name}: ${parts.join("; ")}`);
  return met;
}

function describeSize({ name, files }: Engine): string {
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
  return `${name} ${Math.round(bytes / 1000)} kB`;
}

async function main(): Promise<number> {
  const { help, names, method, rapierGoal, box2dGoal } = readOptions();
  if (help) {
    console.log(usage);
    return 0;
  }
  const all = loadBenchmarks();
  const chosen = names.length ? names.map((name) => find(all, name)) : all;

  // A warm-up would optimise only the WebAssembly that it reaches, so V8 is told to optimise it all as it loads.
  setFlagsFromString("--no-liftoff");
  setFlagsFromString("--no-wasm-lazy-compilation");
  const { carom } = await import("./carom.js");
  const { rapier } = await import("./rapier.js");
  const { box2d } = await import("./box2d.js");
  const engines = [carom, rapier, box2d];
  warmUp(engines, find(all, "small_game"));

  const peers: Peer[] = [
    { engine: rapier, goal: rapierGoal, speedUps: [], spoiled: [] },
    { engine: box2d, goal: box2dGoal, speedUps: [], spoiled: [] },
  ];
  const headings = peers.map(({ engine }) => cells(`${engine.name} ms`, "fault m", "speed-up"));
  console.log("scene".padEnd(15) + cells("Carom ms", "fault m") + headings.join("  "));
  for (const benchmark of chosen) compare(benchmark, carom, peers, method);
  const verdicts = peers.map(summarise);
  if (method.share < 1) console.log(`${method.share} of each scene's steps ran; faults are judged only with --share 1`);
  console.log(`scripts and WebAssembly, gzipped: ${engines.map(describeSize).join(", ")}`);
  return verdicts.every(Boolean) ? 0 : 1;
}

try {
  process.exitCode = await main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
