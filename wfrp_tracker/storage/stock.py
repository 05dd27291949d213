"""The opponents that come with the tracker. Each is read when it is first wanted."""

from functools import cache

from wfrp_tracker.commands.add_verb import fresh, profile_of
from wfrp_tracker.commands.assignments import assigned, read_assignments
from wfrp_tracker.commands.dispatch import reader_for
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.rules.verbs.verb import Shelf
from wfrp_tracker.storage import paths


@cache
def stock(game: str) -> dict[str, str]:
    """The fields of each, by its name. A line of the packaged file is `NAME: FIELDS`."""
    path = paths.PACKAGED / f"library-{game}.txt"
    lines = path.read_text(encoding="utf-8").splitlines()
    return dict(line.partition(": ")[::2] for line in lines if not line.startswith("#"))


def stock_profile(game: str, name: str, shelf: Shelf) -> Profile:
    reader = reader_for(stock(game)[name], Encounter(ruleset_of(game).name), shelf)
    return profile_of(assigned(fresh(Profile(name, game)), read_assignments(reader), is_new=True))
