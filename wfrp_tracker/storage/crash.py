"""What is kept, and said, if the program ever crashes."""

import traceback
from datetime import datetime

from wfrp_tracker import __version__
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.files import write_atomically


def log_crash(error: BaseException) -> str:
    """Write an error's traceback to the crash log, and return a sentence that says where."""
    details = f"wfrp-tracker {__version__}, {datetime.now():%Y-%m-%d %H:%M}\n"
    details += "".join(traceback.format_exception(error))
    try:
        write_atomically(paths.crash_log(), details.encode(errors="replace"))
    except Refusal:
        return f"The fault: {clean(repr(error))}"
    return f"The details are in {paths.crash_log()}."
