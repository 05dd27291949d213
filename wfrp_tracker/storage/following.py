"""Following a save that another window is writing."""

from pathlib import Path

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.storage.files import FileSignature, read_bytes, signature_of
from wfrp_tracker.storage.save_format import read_lines_into, read_save


class Follower:
    """With no path it follows the GM from one encounter to the next. It never takes a lock."""

    def __init__(self, path: Path | None) -> None:
        self.history: History | None = None
        self._path = path
        self._settings = None if path else paths.settings()
        self._settings_stamp: FileSignature = None
        self._seen: tuple[Path | None, FileSignature] = (None, None)
        self._taken_in = b""

    @property
    def on_show(self) -> History | None:
        """Following the GM, there is nothing to show until the fight has started."""
        is_prepared = self.history and self._settings and self.history.encounter.phase == "setup"
        return None if is_prepared else self.history

    def poll(self) -> bool:
        """Whether there is anything new. When there is not, this costs a `stat` or two."""
        if (stamp := signature_of(self._settings)) != self._settings_stamp:
            self._settings_stamp, showing = stamp, settings.recall().showing
            self._path = Path(showing) if showing else None
        now = (self._path, signature_of(self._path))
        if now == self._seen:
            return False
        self._seen = now
        try:
            self._read()
        except Refusal:
            self.history, self._taken_in = None, b""
        return True

    def _read(self) -> None:
        content = read_bytes(self._path, any_size=True) if self._path else b""
        if self.history and self._taken_in and content.startswith(self._taken_in):
            self._taken_in = content[
                : read_lines_into(self.history, content, len(self._taken_in), "")
            ]
        else:
            reading = read_save(content, "")
            self.history, self._taken_in = reading.history if reading.whole else None, reading.whole
