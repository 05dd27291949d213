"""`set` and `unset`: the GM's word on any field. They trigger no rule."""

import re

from wfrp_tracker.commands.assignments import (
    assigned,
    field_called,
    fields_of,
    read_assignments,
)
from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.encounter.roster import warn_of_unmarked_bows
from wfrp_tracker.language.tokens import quote
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Overruled
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, listed, quoted, squash
from wfrp_tracker.rules.action import Action, ForEach
from wfrp_tracker.rules.rulebook import Rulebook
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.fields import with_profile
from wfrp_tracker.rules.verbs.verb import Reader, verb


class SetFields(ForEach, kind="set"):
    """Each field's key, with its value as a form's box would hold it."""

    works_on_the_dead = True
    values: tuple[tuple[Text, Text], ...]

    def carry_out(self, scene: Scene) -> None:
        assignments = [(field_called(scene.rules, key), value) for key, value in self.values]
        said = " ".join(f"{key}={quote(value)}" for key, value in self.values)
        with kept_in_order(scene):
            for handle in self.who:
                old, new = scene[handle], assigned(scene[handle], assignments)
                others = (each for each in scene.everyone.values() if each is not old)
                if new.name != old.name and any(squash(c.name) == squash(new.name) for c in others):
                    raise Refusal(f"There is already a combatant called {quoted(new.name)}.")
                scene.emit(Overruled(handle, "set", said))
                had = old.profile.weapons
                warn_of_unmarked_bows(scene, (w for w in new.profile.weapons if w not in had))
                scene.everyone[handle] = new


def _with_values(reader: Reader, old: SetFields) -> SetFields:
    values = tuple((field.key, value) for field, value in read_assignments(reader))
    if not values:
        reader.missing("FIELD=VALUE")
    kept = tuple(each for each in old.values if each[0] not in dict(values))
    return old.but(values=kept + values)


@verb(
    "set WHO FIELD=VALUE…",
    "The GM's word: set anything, and trigger no rule. An empty value clears it.",
    "set g1 t=30 w=11 ap.head=2",
    "set anka weapon=Spear:SB+4",
    section="Setting up",
    reword=_with_values,
)
def _set(reader: Reader) -> Action:
    return _with_values(reader, SetFields(reader.whom(anyone=True), ()))


def _without(rules: Rulebook, c: Combatant) -> dict[str, Combatant]:
    """Each thing that could be taken away, by name, and the combatant without it."""
    profile = c.profile
    found = {
        key: each.put(c, "")
        for key, each in fields_of(rules).items()
        if each.get(c) and key != "name"
    }
    found |= {"note": with_profile(c, notes=())} if profile.notes else {}
    found |= dict.fromkeys(("effect", "effects"), c.but(effects=())) if c.effects else {}
    found |= {"fear": c.but(fears=())} if c.fears else {}
    for note in profile.notes:
        found[note] = with_profile(c, notes=tuple(n for n in profile.notes if n != note))
    for effect in c.effects:
        found[effect.text] = c.but(effects=tuple(e for e in c.effects if e != effect))
    for attribute in ("skills", "traits"):
        entries = getattr(profile, attribute)
        for name in entries:
            found[name] = with_profile(
                c, **{attribute: {k: v for k, v in entries.items() if k != name}}
            )
    for weapon in profile.weapons:
        found[weapon.name] = with_profile(
            c, weapons=tuple(w for w in profile.weapons if w != weapon)
        )
    for key in c.conditions:
        found[key.title()] = c.but(conditions={k: n for k, n in c.conditions.items() if k != key})
    return found


class Unset(ForEach, kind="unset"):
    works_on_the_dead = True
    what: Text

    def carry_out(self, scene: Scene) -> None:
        key = squash(scene.rules.condition_words.short.get(squash(self.what), self.what))
        with kept_in_order(scene):
            for handle in self.who:
                things = _without(scene.rules, scene[handle])
                names = [name for name in things if squash(name) == key][-1:] or [
                    name for name in things if key and squash(name).startswith(key)
                ]
                if not names:
                    raise Refusal(f"{scene[handle].name} has no {quoted(self.what)} to take away.")
                if any(things[name] != things[names[0]] for name in names):
                    either = listed(map(quoted, names), "or")
                    raise Refusal(f"{quoted(self.what)} could be {either}.")
                scene.emit(Overruled(handle, "unset", names[0]))
                scene.everyone[handle] = things[names[0]]


@verb(
    "unset WHO WHAT",
    "Take away a weapon, trait, skill, note, effect, Condition or number, and trigger no rule.",
    "unset g1 club",
    "unset anka notes",
    section="Setting up",
)
def _unset(reader: Reader) -> Action:
    everyone = reader.encounter.combatants
    held = _without(reader.rules, everyone[reader.selected]) if reader.selected else {}
    handles = reader.whom(anyone=True, then=Vocabulary(held))
    reader.offer((name, "") for name in _without(reader.rules, everyone[handles[0]]))
    what = re.sub(
        r"(?i)^(weapon|trait|talent|note|effect|skill)[\s=.]+(?=\S)",
        "",
        reader.rest("what to take away"),
    )
    return Unset(handles, what)


VERBS = [_set, _unset]
