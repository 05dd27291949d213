import gc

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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WFRP_TRACKER_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    # Or each program that a test starts would compile the whole package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return folder
