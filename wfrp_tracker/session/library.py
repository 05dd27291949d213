"""The whole library: the GM's own files, and the stock that comes with the tracker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from wfrp_tracker.commands.assignments import read_assignments
from wfrp_tracker.engine.combat.combatant_state import combatant_from, profile_of
from wfrp_tracker.engine.notation.assignments import assigned, fields_of
from wfrp_tracker.engine.notation.catalogue import Catalogue
from wfrp_tracker.engine.notation.spells import with_spells_filled_in
from wfrp_tracker.games.registry import GRAMMAR, ruleset_of
from wfrp_tracker.games.shared.stock import stock_catalogue
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import squash
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.library import LibraryEntry, LibraryFiles


class Library(LibraryFiles):
    """The GM's files over the stock. Of two with one name, the GM's own wins."""

    _lent_profiles: Sequence[Profile] = ()

    @contextmanager
    def lending(self, profiles: Sequence[Profile]) -> Iterator[None]:
        """Let `add` use these profiles, such as a pasted one, without storing them."""
        self._lent_profiles = profiles
        try:
            yield
        finally:
            self._lent_profiles = ()

    def entries(self, game: str) -> dict[str, LibraryEntry]:
        """Every profile, by its squashed name."""
        names = _stock_names(game)
        built_in = {key: LibraryEntry(_stock_profile(game, name)) for key, name in names.items()}
        return built_in | self.own_entries(game)

    def names(self, game: str) -> list[str]:
        """The name of every profile, in alphabetical order."""
        own = {key: each.profile.name for key, each in self.own_entries(game).items()}
        return sorted((_stock_names(game) | own).values(), key=squash)

    def profile(self, game: str, name: str) -> Profile | None:
        """The profile of that name: a lent one, else the GM's own, else the stock one."""
        for each in self._lent_profiles:
            if (each.game, squash(each.name)) == (game, squash(name)):
                return each
        if entry := self.own_entry(game, name):
            return entry.profile
        known = _stock_names(game).get(squash(name))
        return _stock_profile(game, known) if known else None

    def other_words_for(self, name: str) -> list[str]:
        """What a GM may be thinking of who wants that entry: `wizard`, for the Cinder Witch."""
        return _stand_ins().get(name, "").split()

    def spells(self, game: str) -> list[Spell]:
        spells = (*stock_spells(game), *super().spells(game))
        return [*{(each.art, squash(each.name)): each for each in spells}.values()]


class _StockOnly(Library):
    """The library that the stock opponents are read by, so that the GM's gear cannot alter them."""

    def catalogue(self, game: str) -> Catalogue:
        return stock_catalogue(game)


def _packaged_lines(name: str) -> dict[str, str]:
    """The `NAME: TEXT` lines of a file that comes with the tracker, as each text by its name."""
    lines = (paths.PACKAGED / name).read_text(encoding="utf-8").splitlines()
    return dict(line.partition(": ")[::2] for line in lines if not line.startswith("#"))


@cache
def _stand_ins() -> dict[str, str]:
    return _packaged_lines("stand-ins.txt")


@cache
def stock(game: str) -> dict[str, str]:
    """The FIELD=VALUE words of each stock opponent, by its name."""
    return _packaged_lines(f"library-{game}.txt")


@cache
def _stock_names(game: str) -> dict[str, str]:
    return {squash(name): name for name in stock(game)}


@cache
def stock_spells(game: str) -> tuple[Spell, ...]:
    """The spells, prayers or powers that come with the tracker. A line is `NAME: ART=TAGS`."""
    fields, caster = fields_of(ruleset_of(game)), combatant_from(Profile("", game))
    for name, typed in _packaged_lines(f"spells-{game}.txt").items():
        art, _, rest = typed.partition("=")
        caster = fields[art].put(caster, f"{name}:{rest}")
    return caster.profile.spells


@cache
def _stock_profile(game: str, name: str) -> Profile:
    """A stock opponent, read as the words of an `add` line when it is first wanted."""
    reader = GRAMMAR.reader_for(stock(game)[name], Encounter(ruleset_of(game).name), _StockOnly())
    combatant = assigned(combatant_from(Profile(name, game)), read_assignments(reader), is_new=True)
    return profile_of(
        with_spells_filled_in(combatant, stock_spells(game))
        if combatant.profile.spells
        else combatant
    )
