"""What the log, the screen and the JSON show of a Dark Heresy fight, and what its menus offer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from wfrp_tracker.engine.abilities.ability import ask
from wfrp_tracker.engine.abilities.kinds import Badges
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, stats_of
from wfrp_tracker.engine.choice import Choice, also_on, sparing
from wfrp_tracker.engine.combat.hands import UNARMED
from wfrp_tracker.engine.combat.target_numbers import best_target
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.ruleset import Pick
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import (
    actions,
    conditions,
    data,
    fate,
    guns,
    movement,
    powers,
)
from wfrp_tracker.games.dark_heresy.rules.actions import BASIC_ACTIONS
from wfrp_tracker.games.dark_heresy.rules.fate import FATE
from wfrp_tracker.games.dark_heresy.rules.reactions import reaction_tests, why_no_reaction
from wfrp_tracker.games.dark_heresy.rules.situation import ATTACK_WORDS
from wfrp_tracker.games.dark_heresy.rules.skill_tests import target_for
from wfrp_tracker.games.game import Column, JsonView, State
from wfrp_tracker.games.shared.display import COMMON_DEEDS, common_attack_picks, struck_by_an_area
from wfrp_tracker.games.shared.turn import weapons_by_likelihood
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Attacked, Did, Harmed, Mishap
from wfrp_tracker.model.profile import ArmourPiece
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, Span, number_or_dash, pluralise, signed

# How many further victims are offered after a hit.
_MOST_VICTIMS_TO_OFFER = 4


# The log


def margin(success: bool, degrees: int) -> str:
    """A Test's result in words, such as “passes by 2 degrees”."""
    verb = "passes" if success else "fails"
    return f"{verb} by {pluralise(abs(degrees), 'degree')}" if degrees else verb


def short_margin(success: bool, degrees: int) -> str:
    """A Test's result in fewer words, such as “passes by 2”."""
    verb = "passes" if success else "fails"
    return f"{verb} by {abs(degrees)}" if degrees else verb


def _up_to(did: Did) -> str:
    """How far a move may go, if that is known."""
    return "" if did.amount is None else f", up to {did.amount} m"


_AT_A_RUNNER = (
    f"shots {signed(data.AT_A_RUNNER['ranged'])}, melee {signed(data.AT_A_RUNNER['melee'])}"
)
# How the log words each kind of `Did` event, to follow the combatant's name.
DEEDS: dict[str, Callable[[Did], str]] = {
    "aim": lambda did: f"aims ({did.thing} action): {signed(did.amount or 0)} on the next attack",
    "move": lambda did: f"moves ({did.thing} action){_up_to(did)}",
    "run": lambda did: f"runs{_up_to(did)}: {_AT_A_RUNNER}",
    **COMMON_DEEDS,
    "cover": lambda did: f"takes cover of {did.amount} AP ({did.thing})",
    "feint": lambda _: "has an opening: a plain attack now meets no reaction",
    "driven back": lambda _: "is moved 1 metre",
    "panic": lambda _: "loses the turn to the flames",
    "unjam": lambda did: f"clears the {did.thing}, which is now empty",
    "reloading": lambda did: f"is reloading: {did.amount} of {did.thing}",
    "reload": lambda _: "reloads",
    "jam": lambda did: f"jams the {did.thing}",
}


# A combatant's row and sheet


def _actions_left(scene: Scene, encounter: Encounter, combatant: Combatant) -> Span:
    if combatant.handle != encounter.active:
        return "", ""
    halves = actions.halves_left(scene, combatant.handle)
    if halves < 0:
        return "over", "bad"
    if halves == 0 or conditions.disabled_by(combatant):
        return "none", "accent"
    return "half" if halves == 1 else "full", "accent"


def _reaction(encounter: Encounter, combatant: Combatant) -> Span:
    return ("–", "dim") if why_no_reaction(encounter, combatant) else ("ready", "good")


def columns(scene: Scene) -> Sequence[Column]:
    """This game's own columns in the order of play."""
    return [Column("Left", 4, partial(_actions_left, scene)), Column("React", 5, _reaction)]


def tags(scene: Scene, combatant: Combatant) -> list[str]:
    """The words on a combatant's row for what they are doing, and for the state of their guns."""
    marks, weapons = combatant.marks, combatant.profile.weapons
    words = [f"aim {signed(marks[actions.AIMING])}"] if actions.AIMING in marks else []
    words += [mark for mark in (actions.RUNNING, actions.ALL_OUT) if mark in marks]
    words += ask(Badges(combatant), abilities_of(scene, combatant.handle)).words
    if combatant.grapples:
        words.append("grappling")
    if any(guns.is_jammed(combatant, weapon) for weapon in weapons):
        words.append("jam")
    if any(guns.rounds_left(combatant, weapon) == 0 for weapon in weapons):
        words.append("empty")
    return words


def states(scene: Scene, combatant: Combatant) -> Iterator[State]:
    """What the players are told of a combatant. Of a foe, that is only what anyone could see."""
    if actions.COVER in combatant.marks:
        about = "Cover takes its AP off hits on what it hides, and wears away. Moving leaves it."
        yield State("In cover", "sand", about)
    if actions.RUNNING in combatant.marks:
        yield State("Running", "accent", f"Until their next turn: {_AT_A_RUNNER}.")
    if combatant.grapples:
        yield State("Grappling", "warn", "Their turn is spent on the grapple, until one gets free.")
    if combatant.side != "pc":
        return
    if (combatant.wounds or 0) < 0:
        about = "Past their Wounds, every further hit is worse than the last, and may kill."
        yield State("Near death", "bad", about)
    if scene.encounter.under_way:
        about = "One Dodge or Parry a round. It comes back as the next round starts."
        is_ready = not why_no_reaction(scene.encounter, combatant)
        yield (
            State("Reaction ready", "good", about)
            if is_ready
            else State("No reaction", "dim", about)
        )
    if actions.AIMING in combatant.marks:
        bonus = signed(combatant.marks[actions.AIMING])
        yield State(
            "Aiming", "accent", f"{bonus} on their next attack, if it is their next action."
        )
    for weapon in combatant.profile.weapons:
        if guns.is_jammed(combatant, weapon):
            yield State(f"{weapon.name} jammed", "warn", "It takes a full action to clear.")
        elif guns.rounds_left(combatant, weapon) == 0:
            yield State(f"{weapon.name} empty", "warn", "It must be reloaded.")


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    """This game's own lines on a combatant's sheet."""

    def labelled(label: str, value: str) -> Line:
        return [(f"{label} ", "dim"), (value, "")]

    stats, profile = stats_of(scene, combatant.handle), combatant.profile
    lines: list[Line] = [
        labelled("TB", number_or_dash(stats.bonus("t")))
        + labelled("  SB", number_or_dash(stats.bonus("s")))
        + labelled("  AgB", number_or_dash(stats.bonus("ag")))
        + labelled("  Damage", str(combatant.lost))
    ]
    if FATE in combatant.points:
        lines.append(labelled("Fate", f"{combatant.points[FATE]}/{profile.points.get(FATE, 0)}"))
    if data.steps_of_size(combatant):
        lines.append([(data.SIZE_NAMES[profile.size].title(), "")])
    if profile.minion:
        lines.append([("Minion", "")])
    if actions.COVER in combatant.marks:
        hides = ArmourPiece("", 0, tuple(movement.hidden_by_cover(combatant))).where
        lines.append(labelled("Cover", f"{combatant.marks[actions.COVER]} AP, {hides}"))
    if rates := movement.move_rates(scene, combatant.handle):
        paces = ", ".join(f"{pace} {metres}" for pace, metres in rates.items())
        lines.append(labelled("Move", paces))
    if why := why_no_reaction(scene.encounter, combatant):
        lines.append([(f"No reaction: {why}", "warn")])
    for weapon in profile.weapons:
        if (left := guns.rounds_left(combatant, weapon)) is not None:
            lines.append(labelled(f"{weapon.name} holds", f"{left}/{weapon.qualities['clip']}"))
    return lines


# Menus and dialogs


def choices(scene: Scene, combatant: Combatant) -> list[Choice]:
    """This game's own entries in a combatant's menu."""
    who = scene.encounter.word_for(combatant.handle)
    menu = [
        Choice(f"{verb.title()}: a {length} action", f"{verb} {who} {length}")
        for verb in ("aim", "move")
        for length in actions.HALVES
    ]
    menu.append(Choice("Run", f"run {who}"))
    if any(weapon.ranged for weapon in combatant.profile.weapons):
        menu.append(Choice("Reload", f"reload {who}"))
    if PRONE in combatant.conditions:
        menu.append(Choice("Stand up", f"stand {who}"))
    menu.append(Choice("Take cover", f"cover {who} {{}}", "number"))
    menu += fate.choices(scene, combatant)
    if actions.COVER in combatant.marks:
        menu.append(Choice("Leave cover", f"cover {who} off"))
    for verb, action in BASIC_ACTIONS.items():
        if action.used_on == "self" and not action().why_not(scene, combatant.handle, ""):
            menu.append(Choice(action.name, f"{verb} {who}"))
    return [
        *menu,
        Choice("Test against Fear", f"fear {who} {{}}", "number"),
        Choice("First aid", f"treat {who} by ", "more"),
        Choice("Psychic powers: give one", "spells"),
        Choice("Fate returns", f"refill {who}"),
        Choice("Give the initiative die", f"roll {who} init {{}}", "die"),
    ]


def attack_picks(scene: Scene, attacker: Combatant) -> list[Pick]:
    """What the attack dialog lets the GM pick, with the attack word that each option adds."""
    reactions = {"the better one": "", "Dodge": "dodge", "Parry": "parry", "no reaction": "noreact"}
    switches = ("charge", "allout", "semi", "auto", "aimed", "alone")
    situations = {
        ATTACK_WORDS[word].about: word for word in (*data.CIRCUMSTANCES, "guarded", "dual")
    }
    picks = common_attack_picks(scene, attacker.handle, reactions, ATTACK_WORDS, switches)
    return [*picks, Pick("Situation", {"nothing more": ""} | situations)]


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    """The targets that the combatant needs to attack and to react, against nobody special."""
    combatant = scene[handle]
    if conditions.disabled_by(combatant):
        return None, None
    weapon = next(iter(weapons_by_likelihood(scene, combatant)), UNARMED)
    own = abilities_with(scene, handle, weapon)
    offence = target_for(scene, handle, "bs" if weapon.ranged else "ws", role="attack", own=own)
    reaction = best_target(reaction_tests(scene, handle, None, ()).values())
    return offence.total, reaction.total


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What may still be done about a step: Fate, and more victims for a Blast or for spare hits."""
    return fate.second_thoughts(scene, step) + _further_victims(scene, step)


def _further_victims(scene: Scene, step: Step) -> list[Choice]:
    """Offers to change whom an area took, or to give spare hits after a kill to a friend."""
    hit = next((event for event in step.events if isinstance(event, Attacked) and event.hits), None)
    if not (hit and step.id and step.verb == "attack" and hit.who in scene.everyone):
        return []
    victim = scene.encounter.anyone(hit.against)
    if victim is None:
        return []
    in_an_area = struck_by_an_area(scene, step)
    landed = sum(isinstance(event, Harmed) and event.who == hit.against for event in step.events)
    has_spare_hits = hit.hits > landed and victim.status == "dead"
    if in_an_area and victim.place is not None:
        return sparing(scene, step, in_an_area)
    if not (in_an_area or has_spare_hits):
        return []
    named = {step.action.get("target"), *step.action.get("also", ())}
    friends = [
        handle
        for handle in scene.fighting()
        if handle not in named
        and not scene[handle].is_enemy_of(victim)
        and not conditions.disabled_by(scene[handle])
    ]
    return list(also_on(scene, step, friends[:_MOST_VICTIMS_TO_OFFER]))


# The JSON that a script prints

_MAGIC_VERBS = ("manifest",)
_VERBS_WITH_A_RESULT = (
    *("test", "attack", "use", "grapple", "reload", "treat", "suppress", "stun", "knockdown"),
    *("feint", "manoeuvre", "unjam", "staunch", "fear", "extinguish", "invoke", *_MAGIC_VERBS),
)


def _combatant_as_json(scene: Scene, combatant: Combatant) -> dict[str, Any]:
    """This game's own keys for a combatant."""
    empty = (gun for gun in combatant.profile.weapons if guns.rounds_left(combatant, gun) == 0)
    return {
        "fate": combatant.points.get(FATE),
        "max_fate": combatant.profile.points.get(FATE),
        "cover": combatant.marks.get(actions.COVER, 0),
        "damage": combatant.lost,
        "unloaded": [gun.name.lower() for gun in empty],
        "reaction": combatant.status == "in" and not why_no_reaction(scene.encounter, combatant),
    }


def _mishaps_as_json(mishaps: Sequence[Mishap]) -> dict[str, Any]:
    """The total of the first roll for Psychic Phenomena."""
    phenomena = (mishap for mishap in mishaps if mishap.table == powers.PHENOMENA)
    totals = ((mishap.roll or 0) + mishap.modifier for mishap in phenomena)
    return {"phenomena": next(totals, None)}


JSON_VIEW = JsonView(_combatant_as_json, _VERBS_WITH_A_RESULT, _MAGIC_VERBS, _mishaps_as_json)
