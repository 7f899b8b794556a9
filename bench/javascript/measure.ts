import { type Benchmark, faultsOf } from "./benchmarks.js";
import type { Engine, States } from "./engine.js";

export interface Method {
  repeats: number;
  /** Of each scene's steps. */
  share: number;
  /** In milliseconds. */
  clock: () => number;
}

export interface Result {
  millisecondsAStep: number;
  fault: number;
}

export function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The first step is not timed: it ends the loading, by finding every contact, which takes Rapier seconds. */
function run(engine: Engine, { scene, steps }: Benchmark, { share, clock }: Method) {
  const simulation = engine.build(scene);
  const first = simulation.states();
  simulation.step();
  const timedSteps = Math.max(Math.round(share * steps) - 1, 1);
  const start = clock();
  for (let step = 0; step < timedSteps; step++) simulation.step();
  const millisecondsAStep = (clock() - start) / timedSteps;
  const states: [States, States] = [first, simulation.states()];
  simulation.free();
  return { millisecondsAStep, states };
}

/** Lets V8 optimise the JavaScript around each engine's step. */
export function warmUp(engines: Engine[], benchmark: Benchmark): void {
  for (const engine of engines) run(engine, { ...benchmark, steps: 5000 }, { repeats: 1, share: 1, clock: Date.now });
}

/** The least time of alternating runs, and the fault, for each engine that can express the scene. */
export function measure(engines: Engine[], benchmark: Benchmark, method: Method): Map<Engine, Result> {
  const trials = engines
    .filter((engine) => !engine.lacks?.(benchmark.scene))
    .map((engine) => ({ engine, ...run(engine, benchmark, method) }));
  for (let repeat = 1; repeat < method.repeats; repeat++) {
    for (const trial of trials) {
      const { millisecondsAStep } = run(trial.engine, benchmark, method);
      trial.millisecondsAStep = Math.min(trial.millisecondsAStep, millisecondsAStep);
    }
  }
  const runs = trials.map((trial) => trial.states);
  const faults = faultsOf(benchmark, runs);
  return new Map(
    trials.map(({ engine, millisecondsAStep }, i) => [engine, { millisecondsAStep, fault: faults[i] ?? NaN }]),
  );
}
