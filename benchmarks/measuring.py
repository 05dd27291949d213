"""Timing the real program, and reporting a figure against its goal."""

import os
import resource
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.terminal import PROGRAM, Terminal

SIZE = (120, 40)
IDLE_SECONDS = 10
missed = []


def report(what, figure, unit, goal=None):
    verdict = "" if goal is None else f"goal {goal:g}: {'met' if figure <= goal else 'MISSED'}"
    missed.extend([what] * (goal is not None and figure > goal))
    print(f"{what:58}{figure:9.2f} {unit:4}{verdict}", flush=True)


def medians(runs, *measures):
    """Taken in turn, so that a busy moment falls on all alike. The first round only warms up."""
    rounds = [[measure() for measure in measures] for _ in range(runs + 1)]
    return [median(each) for each in zip(*rounds[1:], strict=True)]


def first_frame(*arguments, program=PROGRAM):
    def measure():
        with Terminal(*arguments, size=SIZE, program=program) as terminal:
            return (terminal.time_to_write("help") - terminal.started) * 1000

    return measure


def wall_time(*arguments, program=PROGRAM, fresh_home=False):
    def measure():
        with tempfile.TemporaryDirectory() as folder:
            environment = os.environ | ({"WFRP_TRACKER_HOME": folder} if fresh_home else {})
            start = time.perf_counter()
            subprocess.run(
                [*program, *arguments], check=True, stdout=subprocess.DEVNULL, env=environment
            )
            return time.perf_counter() - start

    return measure


def repaint(terminal, key):
    """From writing the key to the last byte of the repaint that answers it."""
    terminal.settle()
    start = time.perf_counter()
    terminal.type(key)
    assert terminal.read(5), "nothing was repainted"
    return (terminal.settle() - start) * 1000


def side_by_side(saves, strokes):
    """The median repaint on each. A stroke is what is typed first, and then the key to time."""
    with ExitStack() as stack:
        terminals = [stack.enter_context(Terminal("open", name, size=SIZE)) for name in saves]
        times = [[] for _ in terminals]
        for terminal in terminals:
            terminal.time_to_write("help")
        for line, key in strokes:
            for terminal, own in zip(terminals, times, strict=True):
                terminal.type(line)
                terminal.settle(0.1 if line else 0.01)
                own.append(repaint(terminal, key))
        return [*map(median, times)]


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_bytes().split()[0]) for each in tasks) / 1e9


def idle_share(*arguments):
    with Terminal(*arguments, size=SIZE) as terminal:
        terminal.time_to_write("Hero")
        terminal.settle(1)
        before = cpu_seconds(terminal.process.pid)
        terminal.settle(IDLE_SECONDS)
        return (cpu_seconds(terminal.process.pid) - before) / IDLE_SECONDS * 100


def cpu_time(*arguments, program=PROGRAM):
    """With that of its worker processes."""

    def measure():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        wall_time(*arguments, program=program)()
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return measure
