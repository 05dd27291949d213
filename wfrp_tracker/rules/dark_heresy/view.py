"""What the screen shows of a Dark Heresy fight, what its menus offer, and its reference."""

from collections.abc import Callable, Sequence

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import Line, Span, shown, signed
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.attack_picks import common_picks
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.dark_heresy import actions, data
from wfrp_tracker.rules.dark_heresy.attack_plan import ATTACK_WORDS
from wfrp_tracker.rules.pages import common_pages
from wfrp_tracker.rules.rulebook import PRONE, Rulebook
from wfrp_tracker.rules.ruleset import Column, Page, Pick
from wfrp_tracker.rules.scene import Scene


def _up_to(did: Did) -> str:
    return "" if did.amount is None else f", up to {did.amount} m"


_AT_A_RUNNER = (
    f"shots {signed(data.AT_A_RUNNER['ranged'])}, melee {signed(data.AT_A_RUNNER['melee'])}"
)
DEEDS: dict[str, Callable[[Did], str]] = {
    "aim": lambda did: f"aims ({did.thing} action): {signed(did.amount or 0)} on the next attack",
    "move": lambda did: f"moves ({did.thing} action){_up_to(did)}",
    "run": lambda did: f"runs{_up_to(did)}: {_AT_A_RUNNER}",
    "reload": lambda _: "reloads",
    "jam": lambda did: f"jams the {did.thing}",
}


def _actions_left(encounter: Encounter, combatant: Combatant) -> Span:
    if combatant.handle != encounter.active:
        return "", ""
    spent = combatant.marks.get(actions.SPENT, 0)
    return ("full", "half", "none", "over")[min(spent, 3)], "accent" if spent < 3 else "bad"


def _reaction(_: Encounter, combatant: Combatant) -> Span:
    return ("–", "dim") if actions.no_reaction(combatant) else ("ready", "good")


def columns(_: Scene) -> Sequence[Column]:
    return [Column("Left", 4, _actions_left), Column("React", 5, _reaction)]


def tags(_: Scene, combatant: Combatant) -> list[str]:
    marks, weapons = combatant.marks, combatant.profile.weapons
    found = [f"aim {signed(marks[actions.AIMING])}"] if actions.AIMING in marks else []
    found += [mark for mark in (actions.RUNNING, actions.ALL_OUT) if mark in marks]
    found += ["jam"] if any(actions.jammed(each) in marks for each in weapons) else []
    return found + (
        ["empty"] if any(actions.rounds_left(combatant, each) == 0 for each in weapons) else []
    )


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    bonuses: Line = []
    for label, key in (("TB ", "t"), ("  SB ", "s"), ("  AgB ", "ag")):
        bonuses += [(label, "dim"), (shown(numbers_of(scene, combatant.handle).bonus(key)), "")]
    lines: list[Line] = [[*bonuses, ("  Damage ", "dim"), (str(combatant.lost), "")]]
    if rates := actions.move_rates(scene, combatant.handle):
        lines.append([("Move ", "dim"), (", ".join(f"{p} {m}" for p, m in rates.items()), "")])
    if why := actions.no_reaction(combatant):
        lines.append([(f"No reaction: {why}", "warn")])
    for weapon in combatant.profile.weapons:
        if (left := actions.rounds_left(combatant, weapon)) is not None:
            lines.append(
                [(f"{weapon.name} holds ", "dim"), (f"{left}/{weapon.qualities['clip']}", "")]
            )
    return lines


def choices(scene: Scene, combatant: Combatant) -> list[Choice]:
    who, found = scene.encounter.word_for(combatant.handle), []
    for action in ("aim", "move"):
        found += [
            Choice(f"{action.title()}: a {n} action", f"{action} {who} {n}") for n in actions.HALVES
        ]
    found.append(Choice("Run", f"run {who}"))
    found += (
        [Choice("Reload", f"reload {who}")]
        if any(w.ranged for w in combatant.profile.weapons)
        else []
    )
    found += [Choice("Stand up", f"stand {who}")] if PRONE in combatant.conditions else []
    return [*found, Choice("Give the initiative die", f"roll {who} init {{}}", "die")]


def attack_picks(scene: Scene, attacker: Combatant) -> list[Pick]:
    reactions = {"the better one": "", "Dodge": "dodge", "Parry": "parry", "no reaction": "noreact"}
    switches = (*data.MANOEUVRES, "aimed", "alone")
    return common_picks(scene, attacker.handle, reactions, ATTACK_WORDS, switches)


def pages(rules: Rulebook) -> list[Page]:
    two, three = map(signed, data.OUTNUMBERING[1:])
    combat = [
        (
            "Tests",
            "A d100 at or under the target passes, with a degree for each full 10 under."
            f" Modifiers total {data.MODIFIER_LIMIT} at most, either way.",
        ),
        (
            "Opposed",
            "A lone pass wins. Of two passes, the higher bonus, then the higher score.",
        ),
        ("Initiative", "d10 + Agility Bonus, rolled once a fight."),
        ("Actions", "One full action or two halves a turn, with one attack at most."),
        (
            "Movement",
            ", ".join(f"{pace} AgB × {n}" for pace, n in data.MOVE_RATES.items()) + " metres.",
        ),
        ("Reaction", "One a round, outside one's own turn: Dodge, or Parry in melee."),
        (
            "Outnumbering",
            f"{two} at 2 to 1, {three} at 3 to 1. Shots into melee: {signed(data.INTO_MELEE)}.",
        ),
        (
            "Damage",
            "The weapon's dice and number, less TB and AP. It adds up: past Wounds is Unconscious,"
            f" and {data.DEAD_PAST_WOUNDS} past is dead.",
        ),
        ("Righteous Fury", "A 10 on the damage die, confirmed by a second Test, adds more."),
        (
            "Jams",
            "A shot jams and misses from {shot}, a burst from {burst}.".format(**data.JAMS_FROM),
        ),
        *(
            (f"Burst at the {first}", f"Further hits: {', '.join(further)}, and so on.")
            for first, further in data.FURTHER_HITS.items()
        ),
    ]
    conditions, difficulties, *others = common_pages(rules, data.HIT_LOCATIONS, ATTACK_WORDS)
    return [
        conditions,
        difficulties,
        Page("Combat", "The tracker works all this out.", combat),
        *others,
    ]
