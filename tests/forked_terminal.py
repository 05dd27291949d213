"""The program in a pseudo-terminal, forked from a process that has imported it already.

Importing is most of what a launch costs. A test of how the program starts or exits uses a plain
`Terminal`, which has an interpreter of its own.
"""

import multiprocessing
import os
import sys

from terminal import Terminal, take_the_terminal

from wfrp_tracker.cli import main

_FORKS = multiprocessing.get_context("forkserver")
# Each child imports this file, and the script that started the tests.
_FORKS.set_forkserver_preload(["wfrp_tracker.cli.screens", "pyte", "pytest"])


class ForkedTerminal(Terminal):
    def _launch(self, arguments, environment):
        device = os.ttyname(self._child_fd)
        process = _Process(target=_run_the_program, args=(device, arguments, environment))
        process.start()
        return process


class _Process(_FORKS.Process):
    """A forked process, with the methods of `subprocess.Popen` that a `Terminal` calls."""

    wait = _FORKS.Process.join

    def poll(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run_the_program(device, arguments, environment):
    os.environ.clear()
    os.environ.update(environment)
    os.setsid()
    terminal = os.open(device, os.O_RDWR)
    for standard_stream in (0, 1, 2):
        os.dup2(terminal, standard_stream)
    take_the_terminal()
    # The old streams still take themselves for pipes or files.
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8")
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", encoding="utf-8")
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", encoding="utf-8")
    sys.exit(main(arguments))
