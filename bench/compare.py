#!/usr/bin/env python3
"""Times the built command line, alone or beside a peer that reads the same scene files. From the project's root:

    bench/compare.py --peer build/release/bench/bench_box2d_runner [--threads 2] [SCENE...]
    bench/compare.py --write FOLDER    only writes the scene files, to profile with

A time is the least of --repeats alternating runs, less a run of no steps, so loading is left out. The worst step
is from one more run. A speed-up counts only where the scene's fault is at most 1.25 times the peer's plus 5 mm. Exit
status 0: every goal given was met.
"""

import argparse
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import hard_scenes  # noqa: F401 (it adds to SCENES)
from scenes import SCENES, Benchmark

FAULT_RATIO = 1.25
FAULT_ALLOWANCE = 0.005  # metres
LONGEST_RUN = 600  # seconds


class RunFailed(Exception):
    pass


@dataclass
class Trial:
    """One engine on one scene."""

    command: list[str]
    benchmark: Benchmark
    fault: float = 0
    last_hash: str = ""
    worst_step: float = 0
    whole_runs: list[float] = field(default_factory=list)
    empty_runs: list[float] = field(default_factory=list)

    def run(self, steps: int, *flags: str) -> tuple[float, str]:
        start = time.perf_counter()
        command = [*self.command, "--steps", str(steps), *flags]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=LONGEST_RUN)
        if done.returncode != 0:
            raise RunFailed(f"exit status {done.returncode}: {done.stderr.strip()[:200]}")
        return time.perf_counter() - start, done.stdout

    def judge(self) -> None:
        _, trace = self.run(self.benchmark.steps, "--trace", "-", "--every", str(self.benchmark.steps))
        first, last = map(json.loads, trace.splitlines())
        self.fault = self.benchmark.fault(first["bodies"], last["bodies"])
        self.last_hash = last.get("hash", "")

    def profile(self) -> None:
        found = re.search(r"worst step, ms +([\d.]+)", self.run(self.benchmark.steps, "--profile")[1])
        if not found:
            raise RunFailed("its profile does not give the worst step")
        self.worst_step = float(found[1])

    def time(self) -> None:
        seconds, summary = self.run(self.benchmark.steps)
        if self.last_hash not in summary:
            raise RunFailed("the timed run does not end on the traced run's hash")
        self.whole_runs.append(seconds)
        self.empty_runs.append(self.run(0)[0])

    @property
    def milliseconds_a_step(self) -> float:
        return max(1000 * (min(self.whole_runs) - min(self.empty_runs)) / self.benchmark.steps, 1e-6)


def write_scene(folder: Path, name: str, benchmark: Benchmark) -> Path:
    path = folder / f"{name}.json"
    path.write_text(json.dumps(benchmark.scene))
    return path


def measure(name: str, engines: list[list[str]], threads: int, repeats: int) -> list[Trial]:
    benchmark = SCENES[name]()
    with tempfile.TemporaryDirectory() as folder:
        path = write_scene(Path(folder), name, benchmark)
        trials = [Trial([*engine, "run", str(path), "--threads", str(threads)], benchmark) for engine in engines]
        for trial in trials:
            trial.judge()
            trial.profile()
        for trial in trials * repeats:
            trial.time()
    return trials


def compare(names: list[str], engines: list[list[str]], options: argparse.Namespace) -> bool:
    """Prints the table, and answers whether every goal was met."""
    speed_ups, spoiled = [], []
    peer_columns = f"{'peer ms':>10}{'peer worst':>12}{'peer fault':>12}{'speed-up':>10}" if options.peer else ""
    print(f"{'scene':15}{'ms/step':>9}{'worst':>9}{'fault m':>10}{peer_columns}")
    for name in names:
        try:
            own, *peers = measure(name, engines, options.threads, options.repeats)
        except (RunFailed, subprocess.TimeoutExpired) as error:
            spoiled.append(name)
            print(f"{name:15}did not run: {error}")
            continue
        row = f"{name:15}{own.milliseconds_a_step:9.4f}{own.worst_step:9.2f}{own.fault:10.4f}"
        for peer in peers:
            speed_ups.append(peer.milliseconds_a_step / own.milliseconds_a_step)
            row += f"{peer.milliseconds_a_step:10.4f}{peer.worst_step:12.2f}{peer.fault:12.4f}{speed_ups[-1]:9.2f}x"
            if not own.fault <= FAULT_RATIO * peer.fault + FAULT_ALLOWANCE:
                spoiled.append(name)
        print(row, flush=True)
    mean, least = (statistics.geometric_mean(speed_ups), min(speed_ups)) if speed_ups else (0, 0)
    if speed_ups:
        print(f"mean {mean:.2f}x, least {least:.2f}x")
    if spoiled:
        print(f"not counted as met: {', '.join(spoiled)}")
    return bool(not spoiled and mean >= options.mean and least >= options.least)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="SCENE", help=f"some of: {', '.join(SCENES)}")
    parser.add_argument("--engine", default="build/release/carom", help="the command to time")
    parser.add_argument("--peer", help="the command to time it against")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--mean", type=float, default=0, help="the goal for the geometric mean of the speed-ups")
    parser.add_argument("--least", type=float, default=0, help="the goal for the lowest speed-up")
    parser.add_argument("--write", type=Path, metavar="FOLDER")
    options = parser.parse_args()

    names = options.names or list(SCENES)
    if unknown := [name for name in names if name not in SCENES]:
        parser.error(f"there is no scene {unknown[0]}; the scenes are {', '.join(SCENES)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if (options.mean or options.least) and not options.peer:
        parser.error("--mean and --least need --peer")
    if options.write:
        options.write.mkdir(parents=True, exist_ok=True)
        for name in names:
            benchmark = SCENES[name]()
            print(f"{write_scene(options.write, name, benchmark)} --steps {benchmark.steps}")
        return 0
    engines = [shlex.split(command) for command in (options.engine, options.peer) if command]
    for engine in engines:
        if not shutil.which(engine[0]):
            parser.error(f"{engine[0]} is not built")
    return 0 if compare(names, engines, options) else 1


if __name__ == "__main__":
    sys.exit(main())
