"""The `morale` verb, in either game."""

from collections.abc import Callable

from wfrp_tracker.commands.parsing.verb import Reader, Verb, verb
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.action import Action, ForEach


def make_morale_verb(declare: Callable[[tuple[str, ...]], ForEach], what_it_does: str) -> Verb:
    """The verb for a game's own kind of action, with the sentence of help that is its own."""

    def with_dice(reader: Reader, morale: ForEach) -> Action:
        modifiers = read_test_options(reader, "roll", len(morale.who))
        return morale.but(modifiers=modifiers) if modifiers else morale

    @verb(
        "morale WHO [DIFFICULTY] [DIE…]",
        f"The tracker's own aid, for foes who may have had enough: {what_it_does} The mindless and"
        " the fearless are passed over.",
        "morale foes",
        reword=with_dice,
    )
    def read(reader: Reader) -> Action:
        return with_dice(reader, declare(reader.whom()))

    return read
