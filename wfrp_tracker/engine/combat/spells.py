"""What spells, prayers and psychic powers share: who knows one, how long it lasts, its wording.

All three are a `Spell`, told apart by its `art`. What one does is in its tags and changes.
"""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED, UNCONSCIOUS, Rulebook
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, Effect, Magic
from wfrp_tracker.model.refusal import MissingNumber, QuestionForGM, Refusal
from wfrp_tracker.model.spell import Art, Changes, Spell, Tags
from wfrp_tracker.model.text import as_token, pluralise, squash

DURATION_UNITS = ("rounds", "minutes", "hours", "days")
_MOST_ROUNDS = 999
# How each tag is worded for the GM. Its value goes in the braces.
_TAG_WORDING = {
    "missile": "missile +{}",
    "damage": "Damage {}",
    "heal": "heals {}",
    "touch": "by touch",
    "you": "on the caster",
    "extend": "can be kept up",
    "noap": "past armour",
    "notb": "past Toughness",
    "addsl": "+ SL",
    "fixed": "no more targets",
    "range": "{} yd",
    "miles": "{} miles",
    "area": "{} yd across",
    "targets": "{} targets",
    **{unit: f"{{}} {unit}" for unit in DURATION_UNITS},
}


def spell_of(combatant: Combatant, art: Art, name: str) -> Spell | None:
    """The spell of that art and name that the combatant's profile lists, if it lists one."""
    own = combatant.profile.spells
    return next(
        (spell for spell in own if (spell.art, squash(spell.name)) == (art, squash(name))), None
    )


def known_spell(scene: Scene, handle: str, art: Art, name: str, cn: int | None = None) -> Spell:
    """The spell that a line names, or a refusal if the caster lacks it or its CN.

    A line that gives the `cn` may name a spell that the profile does not list.
    """
    spell = spell_of(scene[handle], art, name)
    start = f"set {scene.encounter.word_for(handle)} {art}="
    if cn is not None:
        return (spell or Spell(name, art)).but(cn=cn)
    if spell is None:
        raise Refusal(f"{scene[handle].name} does not know {name}.", first=start + as_token(name))
    if spell.cn is None and art != "prayer":
        line, what = f"{start}{spell.name}:", "CN" if art == "spell" else "threshold"
        question = _question_for_cn(spell, what, line)
        raise MissingNumber(f"The {what} of {spell.name} is not known: {line}…", line, question)
    if _is_only_a_name(spell):
        scene.advise("", f"Nothing is entered for what {spell.name} does: “spells” adds that.")
    return spell


def _is_only_a_name(spell: Spell) -> bool:
    return not (spell.tags or spell.changes or spell.text)


def _question_for_cn(spell: Spell, what: str, line: str) -> QuestionForGM:
    """Ask for a spell's CN or threshold, and for what it does if nothing says that either."""

    def line_for(said: str) -> str:
        return line + re.sub(r"[\s,:]+", ":", said) if said[:1].isdigit() else ""

    if not _is_only_a_name(spell):
        return QuestionForGM(f"The {what} of {spell.name}?", "4", line_for)
    harm = "missile4" if spell.art == "spell" else "damage=1d10"
    example = f"4 {harm}, or 4 ws+10 rounds6"
    return QuestionForGM(f"{spell.name}'s {what}, and what it does?", example, line_for)


def check_can_act(scene: Scene, who: str, others: Iterable[str], to: str) -> None:
    """Refuse if `who` is Unconscious, or anyone involved has left. Warn if Stunned or Surprised.

    `to` is the verb for the message, such as “cast”.
    """
    for handle in (who, *others):
        if scene[handle].status != "in":
            line = f"back {scene.encounter.word_for(handle)}"
            raise Refusal(f"{scene[handle].name} has left the fight.", first=line)
    if UNCONSCIOUS in scene[who].conditions:
        raise Refusal(f"{scene[who].name} is Unconscious, and cannot {to}.")
    for condition, _ in scene.rules.held_conditions(scene[who]):
        if condition.name.lower() in (STUNNED, SURPRISED):
            scene.warn(who, f"tries to {to} although {condition.name} ({condition.bars}).")


def running_spells(scene: Scene, caster: str = "") -> dict[tuple[str, str], Magic]:
    """The spells in effect on anyone in the fight, by caster and name. `caster` narrows it."""
    found = {}
    for holder in scene.everyone.values():
        for effect in holder.effects if holder.status == "in" else ():
            if effect.magic and caster in ("", effect.magic.by):
                found[effect.magic.by, effect.text] = effect.magic
    return found


def spells_about_to_end(scene: Scene) -> list[tuple[str, str]]:
    """The caster and name of each spell that is in its last round and could be kept up."""
    found = []
    for holder in scene.everyone.values():
        for effect in holder.effects:
            magic = effect.magic
            if effect.rounds == 1 and magic and magic.extendable and magic.by in scene.everyone:
                found.append((magic.by, effect.text))
    return list(dict.fromkeys(found))


def is_from_spell(effect: Effect, caster: str, name: str) -> bool:
    """Whether the effect was left by that caster's spell of that name."""
    return bool(effect.magic and effect.magic.by == caster and effect.text == name)


def with_duration(scene: Scene, owner: str, effect: Effect, tags: Tags, times: int = 1) -> Effect:
    """The effect with the duration that the tags give, so many `times` over.

    The tracker counts off rounds and days. Minutes and hours are only shown.
    """
    unit = next((unit for unit in DURATION_UNITS if unit in tags), "")
    if not unit:
        return effect.but(lasts=tags.get("lasts", ""))
    number = max(1, amount_of(scene, owner, tags[unit], f"{effect.text}: {unit}")) * times
    if unit in ("rounds", "days"):
        return effect.but(**{unit: min(number, _MOST_ROUNDS)})
    return effect.but(lasts=pluralise(number, unit.removesuffix("s")))


def has_a_duration(tags: Tags) -> bool:
    return "lasts" in tags or any(unit in tags for unit in DURATION_UNITS)


def is_hostile(rules: Rulebook, spell: Spell) -> bool:
    """Whether the spell does Damage, gives a Condition, or lowers more than it raises."""
    harms = spell.tags.keys() & {"missile", "damage", *rules.conditions}
    # An amount that is not worked out yet counts by its sign.
    signed = (
        (-1 if by.startswith("-") else 1) if isinstance(by, str) else by for _, by in spell.changes
    )
    return bool(harms) or sum(signed) < 0


def is_helpful(rules: Rulebook, spell: Spell) -> bool:
    """Whether the spell heals, blesses, changes numbers or is for its caster, with no harm."""
    is_a_blessing = squash(spell.name).startswith("blessing")
    helps = spell.changes or spell.tags.keys() & {"heal", "you"} or is_a_blessing
    return bool(helps) and not is_hostile(rules, spell)


def tags_as_typed(tags: Tags, changes: Changes) -> list[str]:
    """Each tag and change as the GM would type it, such as `missile4` or `ws+10`."""
    said = [
        f"{tag}{value}" if not value or value.isdigit() else f"{tag}={value}"
        for tag, value in tags.items()
    ]
    return said + [changes_as_typed((change,)) for change in changes]


def as_typed(spell: Spell) -> str:
    """The whole spell as the GM would type it: `Dart:0:missile0`."""
    cn = [] if spell.cn is None else [str(spell.cn)]
    text = [f"text={spell.text}"] if spell.text else []
    return ":".join([spell.name, *cn, *tags_as_typed(spell.tags, spell.changes), *text])


def in_words(spell: Spell, figures: Callable[[str], str] = str) -> str:
    """What the spell does, in a phrase. `figures` puts an amount into the caster's own numbers."""
    distance = "m" if spell.art == "power" else "yd"
    phrases = []
    for tag, value in spell.tags.items():
        if tag in _TAG_WORDING:
            phrase = _TAG_WORDING[tag].replace("yd", distance).format(figures(value))
        else:
            phrase = f"{tag} {value}".strip()
        phrases.append(re.sub(r"^(1 \w+)s$", r"\1", phrase))  # "1 round", and not "1 rounds".
    if changes := changes_as_typed(spell.changes):
        phrases.append(changes)
    return ", ".join(phrases)


def does_damage(spell: Spell) -> bool:
    return "missile" in spell.tags or "damage" in spell.tags


def damage_formula(spell: Spell) -> str:
    """The Damage before SL. A magic missile adds the caster's Willpower Bonus."""
    if "missile" in spell.tags:
        return f"{spell.tags['missile'] or 0}+wpb"
    return spell.tags["damage"]


class SpellTag(NamedTuple):
    """A tag that a spell or a table's row may have, such as `missile` or `rounds`."""

    # What it means, for help.
    about: str
    # What follows its name: an amount, a word, or nothing.
    takes: Literal["", "amount", "word"] = ""
    # Its amount if none is given.
    usual: str = ""


# The tags that say how long something lasts.
DURATIONS = {
    "rounds": SpellTag("how long it lasts; or minutes, hours or days", "amount"),
    **dict.fromkeys(DURATION_UNITS[1:], SpellTag("", "amount")),
    "lasts": SpellTag("any other duration, which is only shown", "word"),
}
