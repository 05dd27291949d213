"""The opponents and spells that come with the tracker. Each is read when it is first wanted."""

from functools import cache

from wfrp_tracker.commands.add_verb import fresh, profile_of
from wfrp_tracker.commands.assignments import assigned, fields_of, filled_in, read_assignments
from wfrp_tracker.commands.dispatch import reader_for
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.rules.verbs.verb import Shelf
from wfrp_tracker.storage import paths


def _lines(name: str) -> dict[str, str]:
    lines = (paths.PACKAGED / name).read_text(encoding="utf-8").splitlines()
    return dict(line.partition(": ")[::2] for line in lines if not line.startswith("#"))


@cache
def stock(game: str) -> dict[str, str]:
    """The fields of each, by its name. A line of the packaged file is `NAME: FIELDS`."""
    return _lines(f"library-{game}.txt")


@cache
def stock_spells(game: str) -> tuple[Spell, ...]:
    """A line of that file is `NAME: ART=THE REST`."""
    fields, caster = fields_of(ruleset_of(game)), fresh(Profile("", game))
    for name, typed in _lines(f"spells-{game}.txt").items():
        art, _, rest = typed.partition("=")
        caster = fields[art].put(caster, f"{name}:{rest}")
    return caster.profile.spells


def stock_profile(game: str, name: str, shelf: Shelf) -> Profile:
    reader = reader_for(stock(game)[name], Encounter(ruleset_of(game).name), shelf)
    combatant = assigned(fresh(Profile(name, game)), read_assignments(reader), is_new=True)
    return profile_of(
        filled_in(combatant, stock_spells(game)) if combatant.profile.spells else combatant
    )
