"""What the screen shows of a Dark Heresy fight, and what its menus offer."""

from collections.abc import Callable, Sequence
from functools import partial

from wfrp_tracker.engine.abilities.ability import ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import CoversAnArea
from wfrp_tracker.engine.abilities.kinds import Badges
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, stats_of
from wfrp_tracker.engine.choice import Choice, also_on
from wfrp_tracker.engine.combat.hands import UNARMED
from wfrp_tracker.engine.combat.target_numbers import best_target
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.ruleset import Pick
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import actions, data, fate, guns
from wfrp_tracker.games.dark_heresy.rules.attack_plan import ATTACK_WORDS
from wfrp_tracker.games.dark_heresy.rules.basic_actions import ACTIONS
from wfrp_tracker.games.dark_heresy.rules.injury import helpless
from wfrp_tracker.games.dark_heresy.rules.reactions import no_reaction, targets_to_react
from wfrp_tracker.games.dark_heresy.rules.skill_tests import target_for
from wfrp_tracker.games.game import Column
from wfrp_tracker.games.shared.display import COMMON_DEEDS, common_attack_picks
from wfrp_tracker.games.shared.turn import weapons_by_likelihood
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import Attacked, Did, Harmed
from wfrp_tracker.model.profile import ArmourPiece
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Line, Span, number_or_dash, signed

_MOST_TO_OFFER = 4


def _up_to(did: Did) -> str:
    return "" if did.amount is None else f", up to {did.amount} m"


_AT_A_RUNNER = (
    f"shots {signed(data.AT_A_RUNNER['ranged'])}, melee {signed(data.AT_A_RUNNER['melee'])}"
)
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


def _actions_left(scene: Scene, encounter: Encounter, combatant: Combatant) -> Span:
    if combatant.handle != encounter.active:
        return "", ""
    if (left := actions.halves_left(scene, combatant.handle)) < 0:
        return "over", "bad"
    return ("none", "half", "full")[0 if helpless(combatant) else min(left, 2)], "accent"


def _reaction(encounter: Encounter, combatant: Combatant) -> Span:
    return ("–", "dim") if no_reaction(encounter, combatant) else ("ready", "good")


def columns(scene: Scene) -> Sequence[Column]:
    return [Column("Left", 4, partial(_actions_left, scene)), Column("React", 5, _reaction)]


def tags(scene: Scene, combatant: Combatant) -> list[str]:
    marks, weapons = combatant.marks, combatant.profile.weapons
    found = [f"aim {signed(marks[actions.AIMING])}"] if actions.AIMING in marks else []
    found += [mark for mark in (actions.RUNNING, actions.ALL_OUT) if mark in marks]
    found += ask(Badges(combatant), abilities_of(scene, combatant.handle)).words
    states = {
        "grappling": combatant.grapples,
        "jam": any(guns.jammed(each) in marks for each in weapons),
        "empty": any(guns.rounds_left(combatant, each) == 0 for each in weapons),
    }
    return found + [tag for tag, holds in states.items() if holds]


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    bonuses: Line = []
    for label, key in (("TB ", "t"), ("  SB ", "s"), ("  AgB ", "ag")):
        bonuses += [
            (label, "dim"),
            (number_or_dash(stats_of(scene, combatant.handle).bonus(key)), ""),
        ]
    lines: list[Line] = [[*bonuses, ("  Damage ", "dim"), (str(combatant.lost), "")]]
    if "fate" in combatant.points:
        held, most = combatant.points["fate"], combatant.profile.points.get("fate", 0)
        lines.append([("Fate ", "dim"), (f"{held}/{most}", "")])
    if data.steps_of_size(combatant):
        lines.append([(data.SIZE_NAMES[combatant.profile.size].title(), "")])
    if combatant.profile.minion:
        lines.append([("Minion", "")])
    if actions.COVER in combatant.marks:
        hides = ArmourPiece("", 0, tuple(actions.hidden_by_cover(combatant))).where
        lines.append([("Cover ", "dim"), (f"{combatant.marks[actions.COVER]} AP, {hides}", "")])
    if rates := actions.move_rates(scene, combatant.handle):
        lines.append([("Move ", "dim"), (", ".join(f"{p} {m}" for p, m in rates.items()), "")])
    if why := no_reaction(scene.encounter, combatant):
        lines.append([(f"No reaction: {why}", "warn")])
    for weapon in combatant.profile.weapons:
        if (left := guns.rounds_left(combatant, weapon)) is not None:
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
    if any(each.ranged for each in combatant.profile.weapons):
        found.append(Choice("Reload", f"reload {who}"))
    found += [Choice("Stand up", f"stand {who}")] if PRONE in combatant.conditions else []
    found += [Choice("Take cover", f"cover {who} {{}}", "number"), *fate.choices(scene, combatant)]
    found += [Choice("Leave cover", f"cover {who} off")] if actions.COVER in combatant.marks else []
    for verb, each in ACTIONS.items():
        if each.used_on == "self" and not each().why_not(scene, combatant.handle, ""):
            found.append(Choice(each.name, f"{verb} {who}"))
    found += [
        Choice("Test against Fear", f"fear {who} {{}}", "number"),
        Choice("First aid", f"treat {who} by ", "more"),
    ]
    found += [Choice("Psychic powers: give one", "spells"), Choice("Fate returns", f"refill {who}")]
    return [*found, Choice("Give the initiative die", f"roll {who} init {{}}", "die")]


def attack_picks(scene: Scene, attacker: Combatant) -> list[Pick]:
    reactions = {"the better one": "", "Dodge": "dodge", "Parry": "parry", "no reaction": "noreact"}
    switches = ("charge", "allout", "semi", "auto", "aimed", "alone")
    rest = {ATTACK_WORDS[word].about: word for word in (*data.CIRCUMSTANCES, "guarded", "dual")}
    picks = common_attack_picks(scene, attacker.handle, reactions, ATTACK_WORDS, switches)
    return [*picks, Pick("Situation", {"nothing more": ""} | rest)]


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    """The targets that the combatant needs to attack and to react, against nobody special."""
    combatant = scene[handle]
    if helpless(combatant):
        return None, None
    weapon = next(iter(weapons_by_likelihood(scene, combatant)), UNARMED)
    own = abilities_with(scene, handle, weapon)
    offence = target_for(scene, handle, "bs" if weapon.ranged else "ws", role="attack", own=own)
    return offence.total, best_target(targets_to_react(scene, handle, None, ()).values()).total


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What may still be done about a step: Fate, and more victims for a Blast or for spare hits."""
    found, said = fate.second_thoughts(scene, step), step.action
    hit = next((each for each in step.events if isinstance(each, Attacked) and each.hits), None)
    if not (hit and step.id and step.verb == "attack" and hit.who in scene.everyone):
        return found
    stats, victim = stats_of(scene, hit.who), scene.encounter.anyone(hit.against)
    weapons = (each for each in stats.weapons if each.name == hit.weapon)
    is_an_area = any(tagged(stats.of_weapon(each), CoversAnArea) for each in weapons)
    landed = sum(isinstance(each, Harmed) and each.who == hit.against for each in step.events)
    if victim and (is_an_area or (hit.hits > landed and victim.status == "dead")):
        named = {said.get("target"), *said.get("also", ())}
        beside = (h for h in scene.fighting() if not scene[h].is_enemy_of(victim))
        others = [h for h in beside if h not in named and not helpless(scene[h])]
        found += also_on(scene, step, others[:_MOST_TO_OFFER])
    return found
