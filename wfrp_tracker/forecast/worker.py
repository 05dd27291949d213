"""A worker process: it reads a job from its parent, and writes a tally for each few fights."""

import gc
import os
import pickle
import sys
from contextlib import suppress

from wfrp_tracker.forecast.simulate import Job, play_out
from wfrp_tracker.model.refusal import Refusal

_COMBATANTS_A_BATCH = 250


def main() -> None:
    with suppress(AttributeError, OSError):
        # The GM's typing comes first. Windows has no such call.
        os.nice(10)
    job: Job = pickle.load(sys.stdin.buffer)
    gc.freeze()
    # A fight makes much short-lived garbage, and hardly a cycle.
    gc.set_threshold(100_000)
    batch = max(1, _COMBATANTS_A_BATCH // len(job.encounter.order))
    for start in range(0, len(job.fights), batch):
        try:
            result: object = play_out(job._replace(fights=job.fights[start : start + batch]))
        except Refusal as refusal:
            result = str(refusal)
        # If the parent has gone, this write fails, and so no worker outlives it.
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
