"""Following a save that another window is writing."""

from pathlib import Path

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage import paths, settings
from wfrp_tracker.storage.files import FileSignature, read_bytes, signature_of
from wfrp_tracker.storage.save_format import read_lines_into, read_save


class Follower:
    """Keeps up with a save as it grows, and never takes its lock.

    With no path, it follows the GM's screen from one encounter to the next.
    """

    def __init__(self, path: Path | None) -> None:
        self.history: History | None = None
        self._path = path
        # The settings file, which names the save on the GM's screen. None if the path is fixed.
        self._settings = None if path else paths.settings()
        self._settings_signature: FileSignature = None
        # The save, and its signature, at the last poll.
        self._seen: tuple[Path | None, FileSignature] = (None, None)
        # The start of the file, as far as `history` has taken it in.
        self._bytes_read = b""

    @property
    def on_show(self) -> History | None:
        """The history to show. One who follows the GM sees none until the fight has started."""
        is_being_prepared = (
            self.history and self._settings and self.history.encounter.phase == "setup"
        )
        return None if is_being_prepared else self.history

    def poll(self) -> bool:
        """Read anything new, and say whether there was any. Finding none costs a `stat` or two."""
        if (signature := signature_of(self._settings)) != self._settings_signature:
            self._settings_signature = signature
            showing = settings.recall().showing
            self._path = Path(showing) if showing else None
        now = (self._path, signature_of(self._path))
        if now == self._seen:
            return False
        self._seen = now
        try:
            self._read()
        except Refusal:
            self.history, self._bytes_read = None, b""
        return True

    def _read(self) -> None:
        """Read just the new lines if the save has only grown, and otherwise all of it."""
        content = read_bytes(self._path, any_size=True) if self._path else b""
        if self.history and self._bytes_read and content.startswith(self._bytes_read):
            end = read_lines_into(self.history, content, len(self._bytes_read), "")
            self._bytes_read = content[:end]
        else:
            save = read_save(content, "")
            self.history = save.history if save.intact else None
            self._bytes_read = save.intact
