"""Forked children, and threads that outlive the interpreter."""

import pytest

from support import ROOT, python

OPENING = f"""
import os, signal, sys, threading, time, warnings
sys.path.append({str(ROOT / "bindings/python/tests")!r})
import carom
from support import *
warnings.simplefilter("ignore", DeprecationWarning)

def in_child(action):
    if (child := os.fork()) == 0:
        signal.alarm(20)
        print(action(), flush=True)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""


@pytest.mark.parametrize("pause", [0, 0.2], ids=["polling", "asleep"])
def test_a_forked_child_steps_and_drops_a_threaded_world_and_batch(pause):
    code = f"""
world, batch = carom.World(runtime=carom.Runtime(threads=3)), carom.WorldBatch(3)
world.restore(heap(600).snapshot())
forks = [world.fork() for _ in range(4)]

def finish():
    batch.step(forks, DT)
    hashes = run(world, 5).hash(), forks[3].hash()
    world.close(), batch.close()
    return hashes

run(world, 2), batch.step(forks, DT), time.sleep({pause})
in_child(finish)
print(finish())
"""
    child, parent = python(OPENING + code).splitlines()
    assert child == parent


def test_a_forked_child_is_refused_a_world_that_another_thread_was_stepping():
    code = """
(world, _), inside, done = ball_on_ground(), threading.Event(), threading.Event()
world.set_pre_solve(lambda contact: (inside.set(), done.wait()))
threading.Thread(target=world.step, args=[DT]).start()
inside.wait()

def use():
    try:
        world.hash()
    except carom.Error as error:
        return error

in_child(use)
done.set()
"""
    assert python(OPENING + code) == "another thread was using this when the process was forked\n"


@pytest.mark.parametrize("callback", ["None", "lambda contact: time.sleep(0.001)"])
def test_python_ends_quietly_while_a_daemon_thread_steps(callback):
    code = f"""
world = ball_on_ground()[0]
world.set_pre_solve({callback})
threading.Thread(target=run, args=[world, 10**9], daemon=True).start()
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.05)
sys.slow = Slow()
time.sleep(0.05)
print(world.step_count() > 0)
"""
    assert python(OPENING + code) == "True\n"
