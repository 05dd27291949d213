"""The first release, unpacked from the repository's history, to be measured beside today's."""

import compileall
import io
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "6f51335"


def unpacked(folder):
    """The command that runs it. It keeps its files in that folder too."""
    archive = subprocess.run(
        ["git", "archive", COMMIT, "wfrp_tracker"],
        cwd=Path(__file__).parents[1],
        check=True,
        capture_output=True,
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)
    home = f"WFRP_TRACKER_HOME={folder}/home"
    return ["env", "-C", str(folder), home, sys.executable, "-m", "wfrp_tracker"]
