"""Settings for the tests of the screen."""

import pytest


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    """A forecast starts a process for each core, and each imports the whole program."""
    monkeypatch.setattr("os.cpu_count", lambda: 1)
