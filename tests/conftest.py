"""Settings for the whole suite, and a home folder of its own for each test."""

import gc
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=750
)
settings.load_profile("quick")
# Looking for garbage as often as usual takes a tenth of the run.
gc.set_threshold(50_000)
pytest.register_assert_rewrite("helpers", "ability_cases")
_HOME_NUMBERS = count()


def pytest_collection_finish():
    """Spare the garbage collector from searching all that has been imported, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own folders."""
    # Not in `tmp_path`, which lists every earlier test's folder to choose its own name.
    folder = tmp_path_factory.getbasetemp() / f"home-{next(_HOME_NUMBERS)}"
    monkeypatch.setenv("WFRP_TRACKER_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    # Or each program that a test starts would compile the whole package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return folder


@pytest.fixture
def local_pages(monkeypatch):
    """The screen serves the players' pages to this computer alone, on a free port."""
    monkeypatch.setattr("wfrp_tracker.web.address.EVERY_NETWORK", "127.0.0.1")
    monkeypatch.setattr("wfrp_tracker.web.address.USUAL_PORT", 0)
