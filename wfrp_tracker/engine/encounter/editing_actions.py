"""The actions of `set` and `unset`: the GM's word on any field. They trigger no rule."""

import re
from collections import Counter
from collections.abc import Container

from wfrp_tracker.engine.abilities.ability import Ability, ask
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing, changes_as_typed
from wfrp_tracker.engine.abilities.stats import stats_for
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.places import bring_the_mount_along
from wfrp_tracker.engine.encounter.order import bring_in_reinforcements, kept_in_order
from wfrp_tracker.engine.encounter.roster import warn_of_odd_weapons
from wfrp_tracker.engine.notation.assignments import (
    Assignments,
    assigned,
    field_called,
    fields_of,
    signed_value,
)
from wfrp_tracker.engine.notation.fields import skills_based_on
from wfrp_tracker.engine.notation.spells import ARTS, with_spells_filled_in
from wfrp_tracker.engine.notation.values import with_profile
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Overruled
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Text, as_token, in_quotes, listed, squash

_OLD_DAMAGE_OR_HEAL_TAG = r"(?i)(:\s*(?:damage|heal))\s*(?=[+-](?!\s*[0-9]+\s*(?:[:;,]|$)))"


class SetFields(ForEach, kind="set"):
    """Sets fields. `values` has each field's key, with its text as a form's box would hold it.

    The `spells` that it names are here as the library then had them.
    """

    works_on_the_dead = True
    values: tuple[tuple[Text, Text], ...]
    spells: tuple[Spell, ...] = ()
    # False in a step that was stored when a spell's `damage+felb` meant `damage=felb`.
    changes_take_amounts: bool = False

    @property
    def as_now_typed(self) -> tuple[tuple[str, str], ...]:
        """The values, in the words that now mean what they meant when they were stored."""
        if self.changes_take_amounts:
            return self.values
        return tuple(
            (
                key,
                re.sub(_OLD_DAMAGE_OR_HEAL_TAG, r"\1=", value)
                if key.removesuffix("s") in ARTS
                else value,
            )
            for key, value in self.values
        )

    def carry_out(self, scene: Scene) -> None:
        assignments = [(field_called(scene.rules, key), value) for key, value in self.as_now_typed]
        said = " ".join(f"{key}={as_token(value)}" for key, value in self.values)
        with kept_in_order(scene):
            for handle in self.who:
                old, new = scene[handle], assigned(scene[handle], assignments, is_new=False)
                new = with_spells_filled_in(new, self.spells)
                others = (other for other in scene.everyone.values() if other is not old)
                if new.name != old.name and any(
                    squash(other.name) == squash(new.name) for other in others
                ):
                    raise Refusal(f"There is already a combatant called {in_quotes(new.name)}.")
                scene.emit(Overruled(handle, "set", said))
                had = old.profile.weapons
                gained = (weapon for weapon in new.profile.weapons if weapon not in had)
                warn_of_odd_weapons(scene, scene.encounter.word_for(handle), gained)
                scene.everyone[handle] = _with_what_traits_bring(scene, old, new, dict(self.values))
                bring_the_mount_along(scene, handle)
                _tell_of_unmoved_skills(scene, old, assignments)
        bring_in_reinforcements(scene)


def _with_what_traits_bring(
    scene: Scene, old: Combatant, new: Combatant, given: Container[str] = ()
) -> Combatant:
    """The `new` combatant, with numbers moved for each trait gained or lost since the `old`.

    A printed profile has a trait such as Fast in its numbers, so they come and go with it. The
    fields that the line has `given` stay as they are.
    """
    had, has = _own_abilities(scene, old), _own_abilities(scene, new)
    brought: Counter[str] = Counter()
    for ability in [had[key] for key in had if key not in has]:
        brought.update(dict(ask(GainingOrLosing(old.profile, False), [ability]).changes))
    for ability in [has[key] for key in has if key not in had]:
        brought.update(dict(ask(GainingOrLosing(new.profile, True), [ability]).changes))
    made: list[tuple[str, int]] = []
    for key, by in brought.items():
        field = field_called(scene.rules, key)
        if by and key not in given and field.shift and (moved := field.shift(new, by)):
            new = moved.but(lost=min(new.lost, moved.profile.max_wounds or new.lost))
            made.append((key, by))
    if made:
        scene.advise(new.handle, f"has {changes_as_typed(tuple(made))} for that.")
    return new


def _own_abilities(scene: Scene, combatant: Combatant) -> dict[object, Ability]:
    held = stats_for(combatant, {}, scene.rules.abilities).abilities
    own = (each for each in held if not each.lent and each.kind != "stance")
    return {(type(ability), ability.rating, ability.detail): ability for ability in own}


def _tell_of_unmoved_skills(scene: Scene, old: Combatant, assignments: Assignments) -> None:
    """Point out the skills that stayed as they were when their characteristic was set."""
    new = scene[old.handle]
    last_for_each_field = {field.key: (field, value) for field, value in assignments}
    for field, value in last_for_each_field.values():
        was = old.profile.characteristics.get(field.key)
        now = new.profile.characteristics.get(field.key)
        resting = skills_based_on(old, field.key, scene.rules.skills)
        left = [
            name for name in resting if new.profile.skills.get(name) == old.profile.skills[name]
        ]
        if was and now and was != now and left and signed_value(field, value) is None:
            skills = listed(f"{name} {old.profile.skills[name]}" for name in left)
            scene.advise(old.handle, f"keeps {skills}. {field.key}={now - was:+} moves skills too.")


def removable_things(rules: Rulebook, combatant: Combatant) -> dict[str, Combatant]:
    """Each thing that could be taken away, by name, and the combatant without it."""
    profile = combatant.profile
    found = {
        key: field.put(combatant, "")
        for key, field in fields_of(rules).items()
        if field.get(combatant) and key != "name"
    }
    found |= {"note": with_profile(combatant, notes=())} if profile.notes else {}
    if combatant.effects:
        found |= dict.fromkeys(
            ("effect", "effects"),
            combatant.but(effects=tuple(e for e in combatant.effects if e.critical)),
        )
    if combatant.injuries:
        found["injuries"] = combatant.with_effects(
            effect for effect in combatant.effects if not effect.injury
        )
    found |= {"unnamed": combatant.but(unnamed=())} if combatant.unnamed else {}
    found |= {"fear": combatant.but(fears=())} if combatant.fears else {}
    for note in profile.notes:
        found[note] = with_profile(combatant, notes=tuple(n for n in profile.notes if n != note))
    for attribute in ("skills", "traits"):
        entries = getattr(profile, attribute)
        for name in entries:
            found[name] = with_profile(
                combatant, **{attribute: {k: v for k, v in entries.items() if k != name}}
            )
    for weapon in profile.weapons:
        found[weapon.name] = with_profile(
            combatant, weapons=tuple(w for w in profile.weapons if w != weapon)
        )
    for spell in profile.spells:
        found[spell.name] = with_profile(
            combatant, spells=tuple(s for s in profile.spells if s != spell)
        )
    for piece in profile.pieces:
        found[piece.name] = with_profile(
            combatant, pieces=tuple(p for p in profile.pieces if p != piece)
        )
    # After the spells: one that is running ends before it is forgotten.
    for effect in combatant.effects:
        found[effect.text] = combatant.with_effects(e for e in combatant.effects if e != effect)
    for key in combatant.counters:
        found[key] = combatant.but(counters=with_count(combatant.counters, key, 0))
    for key in combatant.conditions:
        found[key.title()] = combatant.but(
            conditions={k: n for k, n in combatant.conditions.items() if k != key}
        )
    return found


class Unset(ForEach, kind="unset"):
    """Takes away the one thing whose name is `what`, or starts with it."""

    works_on_the_dead = True
    what: Text

    def carry_out(self, scene: Scene) -> None:
        key = squash(scene.rules.condition_words.short.get(squash(self.what), self.what))
        with kept_in_order(scene):
            for handle in self.who:
                things = removable_things(scene.rules, scene[handle])
                whole = [name for name in things if squash(name) == key]
                started = [name for name in things if key and squash(name).startswith(key)]
                names = whole[-1:] or started
                if not names:
                    raise Refusal(
                        f"{scene[handle].name} has no {in_quotes(self.what)} to take away."
                    )
                if any(things[name] != things[names[0]] for name in names):
                    either = listed(map(in_quotes, names), "or")
                    raise Refusal(f"{in_quotes(self.what)} could be {either}.")
                scene.emit(Overruled(handle, "unset", names[0]))
                left = _with_what_traits_bring(scene, scene[handle], things[names[0]])
                scene.everyone[handle] = left
                bring_the_mount_along(scene, handle)
