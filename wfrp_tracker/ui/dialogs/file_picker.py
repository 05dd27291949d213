"""Picking a file or a folder to import. It is apart because `textual_fspicker` is slow to load."""

from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.widgets import Button
from textual_fspicker import FileOpen, Icons
from textual_fspicker.parts import DirectoryNavigation


class FilePicker(FileOpen):
    """The library's file dialog, with a button that takes the whole folder."""

    def __init__(self) -> None:
        super().__init__(title="Import a file, a folder or a Foundry pack")
        Icons.set_picker(lambda path: Text("▸" if Path(path).is_dir() else " "))

    def _input_bar(self) -> ComposeResult:
        yield from super()._input_bar()
        yield Button("This folder", id="folder")

    @on(Button.Pressed, "#folder")
    def _take_the_folder(self) -> None:
        self.dismiss(self.query_one(DirectoryNavigation).location)
