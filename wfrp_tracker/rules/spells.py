"""What spells, prayers and powers share: who knows one, how long it lasts, and its words."""

import re
from collections.abc import Callable, Iterable

from wfrp_tracker.model.encounter import Combatant, Effect, Magic
from wfrp_tracker.model.refusal import Lacking, Question, Refusal
from wfrp_tracker.model.spell import Art, Changes, Spell, Tags
from wfrp_tracker.model.text import counted, quote, squash
from wfrp_tracker.rules.abilities.changes import described
from wfrp_tracker.rules.amounts import amount_of
from wfrp_tracker.rules.rulebook import STUNNED, SURPRISED, UNCONSCIOUS, Rulebook
from wfrp_tracker.rules.scene import Scene

UNITS = ("rounds", "minutes", "hours", "days")
_MOST_ROUNDS = 999
_IN_WORDS = {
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
    **{unit: f"{{}} {unit}" for unit in UNITS},
}


def spell_of(combatant: Combatant, art: Art, name: str) -> Spell | None:
    own = combatant.profile.spells
    return next(
        (each for each in own if (each.art, squash(each.name)) == (art, squash(name))), None
    )


def known_spell(scene: Scene, handle: str, art: Art, name: str, cn: int | None = None) -> Spell:
    """With a `cn`, it need not be listed."""
    spell, start = (
        spell_of(scene[handle], art, name),
        f"set {scene.encounter.word_for(handle)} {art}=",
    )
    if cn is not None:
        return (spell or Spell(name, art)).but(cn=cn)
    if spell is None:
        raise Refusal(f"{scene[handle].name} does not know {name}.", first=start + quote(name))
    if spell.cn is None and art != "prayer":
        line, what = f"{start}{spell.name}:", "CN" if art == "spell" else "threshold"
        question = _ask_for(spell, what, line)
        raise Lacking(f"The {what} of {spell.name} is not known: {line}…", line, question)
    if _is_only_a_name(spell):
        scene.advise("", f"Nothing is entered for what {spell.name} does: “spells” adds that.")
    return spell


def _is_only_a_name(spell: Spell) -> bool:
    return not (spell.tags or spell.changes or spell.text)


def _ask_for(spell: Spell, what: str, line: str) -> Question:
    def line_for(said: str) -> str:
        return line + re.sub(r"[\s,:]+", ":", said) if said[:1].isdigit() else ""

    if not _is_only_a_name(spell):
        return Question(f"The {what} of {spell.name}?", "4", line_for)
    harm = "missile4" if spell.art == "spell" else "damage=1d10"
    example = f"4 {harm}, or 4 ws+10 rounds6"
    return Question(f"{spell.name}'s {what}, and what it does?", example, line_for)


def must_be_able(scene: Scene, who: str, others: Iterable[str], to: str) -> None:
    for each in map(scene.__getitem__, (who, *others)):
        if each.status != "in":
            line = f"back {scene.encounter.word_for(each.handle)}"
            raise Refusal(f"{each.name} has left the fight.", first=line)
    if UNCONSCIOUS in scene[who].conditions:
        raise Refusal(f"{scene[who].name} is Unconscious, and cannot {to}.")
    for held, _ in scene.rules.held_conditions(scene[who]):
        if held.name.lower() in (STUNNED, SURPRISED):
            scene.warn(who, f"tries to {to} although {held.name} ({held.bars}).")


def running(scene: Scene, caster: str = "") -> dict[tuple[str, str], Magic]:
    """The spells that are up, each by its caster and its name."""
    return {
        (effect.magic.by, effect.text): effect.magic
        for each in scene.everyone.values()
        if each.effects and each.status == "in"
        for effect in each.effects
        if effect.magic and caster in ("", effect.magic.by)
    }


def ending(scene: Scene) -> list[tuple[str, str]]:
    """Those in their last round that could be kept up, each by its caster and its name."""
    effects = (effect for each in scene.everyone.values() for effect in each.effects)
    last = (
        (e.magic.by, e.text) for e in effects if e.rounds == 1 and e.magic and e.magic.extendable
    )
    return [each for each in dict.fromkeys(last) if each[0] in scene.everyone]


def comes_of(effect: Effect, caster: str, name: str) -> bool:
    return bool(effect.magic and effect.magic.by == caster and effect.text == name)


def timed(scene: Scene, owner: str, effect: Effect, tags: Tags, times: int = 1) -> Effect:
    """With the duration that the tags give, so many `times` over."""
    unit = next((each for each in UNITS if each in tags), "")
    if not unit:
        return effect.but(lasts=tags.get("lasts", ""))
    number = max(1, amount_of(scene, owner, tags[unit], f"{effect.text}: {unit}")) * times
    if unit in ("rounds", "days"):
        return effect.but(**{unit: min(number, _MOST_ROUNDS)})
    return effect.but(lasts=counted(number, unit.removesuffix("s")))


def has_a_duration(tags: Tags) -> bool:
    return "lasts" in tags or any(unit in tags for unit in UNITS)


def is_hostile(rules: Rulebook, spell: Spell) -> bool:
    harms = spell.tags.keys() & {"missile", "damage", *rules.conditions}
    # An amount that is not worked out yet counts by its sign.
    signed = (
        (-1 if by.startswith("-") else 1) if isinstance(by, str) else by for _, by in spell.changes
    )
    return bool(harms) or sum(signed) < 0


def is_helpful(rules: Rulebook, spell: Spell) -> bool:
    helps = spell.changes or spell.tags.keys() & {"heal", "you"}
    return bool(helps) and not is_hostile(rules, spell)


def tags_as_typed(tags: Tags, changes: Changes) -> list[str]:
    said = [
        f"{tag}{value}" if not value or value.isdigit() else f"{tag}={value}"
        for tag, value in tags.items()
    ]
    return said + [described((each,)) for each in changes]


def as_typed(spell: Spell) -> str:
    cn = [] if spell.cn is None else [str(spell.cn)]
    text = [f"text={spell.text}"] if spell.text else []
    return ":".join([spell.name, *cn, *tags_as_typed(spell.tags, spell.changes), *text])


def in_words(spell: Spell, figures: Callable[[str], str] = str) -> str:
    """What it does. `figures` puts an amount into the caster's own numbers."""
    said = [
        _IN_WORDS[tag].replace("yd", "m" if spell.art == "power" else "yd").format(figures(value))
        if tag in _IN_WORDS
        else f"{tag} {value}".strip()
        for tag, value in spell.tags.items()
    ]
    said = [re.sub(r"^(1 \w+)s$", r"\1", each) for each in said]
    return ", ".join([*said, *filter(None, [described(spell.changes)])])


def does_damage(spell: Spell) -> bool:
    return "missile" in spell.tags or "damage" in spell.tags


def damage_formula(spell: Spell) -> str:
    if "missile" in spell.tags:
        return f"{spell.tags['missile'] or 0}+wpb"
    return spell.tags["damage"]
