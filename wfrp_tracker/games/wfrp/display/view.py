"""What the screen shows of a WFRP fight: the order's rows, a combatant's sheet, and the log."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from wfrp_tracker.engine.abilities.ability import ask
from wfrp_tracker.engine.abilities.kinds import Badges
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, stats_of
from wfrp_tracker.engine.combat.d100 import ignores_psychology
from wfrp_tracker.engine.combat.hands import UNARMED
from wfrp_tracker.engine.combat.target_numbers import best_target
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.game import Column, State
from wfrp_tracker.games.shared.display import COMMON_DEEDS
from wfrp_tracker.games.shared.turn import weapons_by_likelihood
from wfrp_tracker.games.wfrp.rules import advantage, injury, loading, movement, round_end
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING
from wfrp_tracker.games.wfrp.rules.data import POINTS
from wfrp_tracker.games.wfrp.rules.defence import parry_forbidden_by, skill_to_parry
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN
from wfrp_tracker.games.wfrp.rules.skill_tests import InAnAttack, target_for
from wfrp_tracker.games.wfrp.rules.weapons import abilities_to_parry, skill_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import Line, listed, number_or_dash, pluralise, signed

_ADVANTAGE_COLUMN = Column(
    "Adv",
    3,
    lambda _, combatant: (f"+{combatant.advantage}" if combatant.advantage else "", "good"),
    for_players=True,
)


def columns(scene: Scene) -> Sequence[Column]:
    """The order's extra columns: Advantage, unless it is pooled."""
    return [] if pools(scene) else [_ADVANTAGE_COLUMN]


def pools(scene: Scene) -> dict[str, int] | None:
    """Each side's pool of Group Advantage, or None if that is not in use."""
    return advantage.system(scene).pools()


def headline(scene: Scene) -> Line:
    """The pools of Group Advantage, for the top of the screen."""
    if not (both := pools(scene)):
        return []
    return [("Adv ", "dim"), (f"allies {both['allies']}", "pc"), (f" foes {both['foes']}", "foe")]


def tags(scene: Scene, combatant: Combatant) -> list[str]:
    """The short words on a combatant's row, other than their Conditions."""
    words = []
    if combatant.critical_wounds:
        is_at_risk = combatant.wounds == 0 and combatant.status == "in"
        if is_at_risk and round_end.has_too_many_criticals(scene, combatant):
            words.append("DYING" if UNCONSCIOUS in combatant.conditions else "dies if Unconscious")
        words.append(f"Crit {combatant.critical_wounds}")
    if combatant.grapples:
        words.append("grappling")
    if HIDDEN in combatant.marks:
        words.append("hidden")
    if loading.empty_weapons(combatant):
        words.append("unloaded")
    badges = ask(Badges(combatant), abilities_of(scene, combatant.handle)).words
    words += filter(None, dict.fromkeys(badges))
    if combatant.fears and not ignores_psychology(scene, combatant.handle):
        words.append("afraid")
    return words


def states(scene: Scene, combatant: Combatant) -> Iterator[State]:
    """What the players are told of a combatant. Only a PC's peril and mind are shown."""
    if combatant.grapples:
        yield State("Grappling", "warn", "An Action may crush, hold tighter or get free.")
    if combatant.side != "pc":
        return
    if combatant.wounds == 0:
        yield _at_no_wounds(scene, combatant)
    if combatant.fears and not ignores_psychology(scene, combatant.handle):
        yield State(
            "Afraid",
            "pink",
            "−1 SL against what they fear, and a Cool Test to go nearer it. It ends once Cool"
            " Tests at the rounds' ends have gathered enough SL.",
        )
    for weapon in loading.empty_weapons(combatant):
        yield State(f"{weapon} unloaded", "warn", "Reloading is an Action, and an Extended Test.")
    for ability in abilities_of(scene, combatant.handle):
        if ability.kind == "stance":
            yield State(ability.name.capitalize(), "accent", ability.about)


def _at_no_wounds(scene: Scene, pc: Combatant) -> State:
    if round_end.has_too_many_criticals(scene, pc):
        about = (
            "More Critical Wounds than Toughness Bonus: they die at a round's end if they are"
            " Unconscious at 0 Wounds. Healing even 1 Wound saves them."
        )
        return State("Dying", "bad", about)
    if BLEEDING in pc.conditions and UNCONSCIOUS in pc.conditions:
        about = "At each round's end, each Bleeding is a 10% chance of death. Stop the bleeding."
        return State("Dying", "bad", about)
    about = (
        "Every further hit is a Critical Wound. They fall unconscious after as many rounds as their"
        " Toughness Bonus, unless they are healed."
    )
    return State("At 0 Wounds", "bad", about)


def details(scene: Scene, combatant: Combatant) -> list[Line]:
    """WFRP's own lines on a combatant's sheet."""
    profile, stats = combatant.profile, stats_of(scene, combatant.handle)
    toughness = number_or_dash(stats.bonus("t"))
    mover = stats_of(scene, combatant.mount or combatant.handle)
    numbers: Line = [("TB ", "dim"), (toughness, "")]
    numbers += [("  SB ", "dim"), (number_or_dash(stats.bonus("s")), "")]
    numbers += [("  M ", "dim"), (number_or_dash(mover.movement), "")]
    if paces := movement.paces(scene, combatant.handle):
        numbers.append((f" ({_paces_in_words(combatant, paces)})", "dim"))
    lines = [numbers]

    build = [profile.size.title()] if profile.size != "average" else []
    if profile.minion:
        build.append("Minion")
    if build:
        lines.append([(", ".join(build), "")])
    points = [f"{key.title()} {combatant.points[key]}" for key in POINTS if key in combatant.points]
    if points:
        lines.append([(" · ".join(points), "")])

    if combatant.critical_wounds:
        lines.append([(pluralise(combatant.critical_wounds, "Critical Wound"), "bad")])
    if combatant.wounds == 0 and combatant.status == "in":
        rounds = combatant.marks.get(injury.ROUNDS_AT_ZERO, 0)
        lines.append([(f"At 0 Wounds for {rounds} of {toughness} round ends", "bad")])
    lines += [[(text, "warn")] for text in _circumstances(scene, combatant)]
    lines += [[(fear.described(scene.encounter), "warn")] for fear in combatant.fears]
    return lines


def _circumstances(scene: Scene, combatant: Combatant) -> Iterator[str]:
    """A line each for a mount, a grapple, weapons that are lost or empty, and stances."""
    if other := combatant.mount or combatant.rider:
        yield f"{'Rides' if combatant.mount else 'Ridden by'} {scene[other].name}"
    if combatant.grapples:
        yield f"Grappling {listed(scene[each].name for each in combatant.grapples)}"
    yield from (f"{name} is {how}" for name, how in combatant.weapons_lost.items())
    for weapon in stats_of(scene, combatant.handle).weapons:
        if weapon.name in loading.empty_weapons(combatant):
            so_far, goal = loading.progress(scene, combatant.handle, weapon)
            yield f"{weapon.name} is unloaded: {so_far} of {goal} SL"
    stances = (each for each in abilities_of(scene, combatant.handle) if each.kind == "stance")
    yield from (f"{each.name.capitalize()}: {each.about}" for each in stances)


def _paces_in_words(combatant: Combatant, paces: Mapping[str, int]) -> str:
    """How far the combatant can go in a Move, as far as their Conditions allow."""
    held, movement = combatant.conditions, paces["walk"] // 2
    if held.keys() & {SURPRISED, UNCONSCIOUS, ENTANGLED}:
        return "no Move"
    if PRONE in held:
        return f"crawl {movement / 2:g}"
    if STUNNED in held:
        return f"walk {movement}, run {paces['run'] // 2}: halved"
    return ", ".join(f"{how} {yards}" for how, yards in paces.items())


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    """The targets that the combatant needs to attack and to defend, against nobody special."""
    combatant = scene[handle]
    weapon = next(iter(weapons_by_likelihood(scene, combatant)), UNARMED)
    striking = InAnAttack("attack", weapon, abilities_with(scene, handle, weapon), ())
    offence = target_for(scene, handle, skill_for(combatant, weapon), attack=striking).total
    if UNCONSCIOUS in combatant.conditions:
        return None, None
    if SURPRISED in combatant.conditions:
        return offence, None
    own = abilities_of(scene, handle)
    ways = [target_for(scene, handle, "Dodge", attack=InAnAttack("dodge", UNARMED, own, ()))]
    if not parry_forbidden_by(scene, handle):
        parry = InAnAttack("parry", UNARMED, abilities_to_parry(scene, handle), ())
        ways.append(target_for(scene, handle, skill_to_parry(scene, handle), attack=parry))
    return offence, best_target(ways).total


# How the log words each `Did` event, to follow the name of whoever did it.
DEEDS: dict[str, Callable[[Did], str]] = {
    **COMMON_DEEDS,
    "defend": lambda did: f"is on the defensive: {signed(did.amount or 0)} to defend",
    "aim": lambda did: f"aims: {signed(did.amount or 0)} on the next shot",
    "first": lambda did: f"will go first in round {did.amount}",
    "hide": lambda _: "hides",
    "unhide": lambda _: "is no longer hidden",
    "rest": lambda did: f"rests for {pluralise(did.amount or 0, 'hour')}",
    "strike back": lambda did: f"strikes back ({did.thing})",
    "ward": lambda _: "shrugs the blow off",
    "lie": lambda did: f"lies at 0 Wounds: round {did.amount} of {did.thing} before Unconscious",
    "gripped": lambda did: f"is in the grip of {did.thing}",
    "freed": lambda did: f"is rid of {did.thing}",
    "renewed": lambda did: f"may use {did.thing} again",
    "no critical": lambda did: f"takes no Critical Wound ({did.thing})",
    "not surprised": lambda did: f"is not Surprised ({did.thing})",
    "withstood": lambda did: f"has no damage to the {did.thing}",
    "weapon damaged": lambda did: f"has the {did.thing} damaged: −1 Damage",
    "weapon ruined": lambda did: f"has the {did.thing} ruined: it is only an improvised weapon",
    "misfire": lambda did: f"has the {did.thing} misfire",
    "reloading": lambda did: f"is reloading: {did.amount} of {did.thing}",
    "reloaded": lambda did: f"has reloaded the {did.thing}",
    "reload interrupted": lambda did: f"must start again on reloading the {did.thing}",
    "driven back": lambda did: f"is driven back {pluralise(did.amount or 0, 'yard')}",
    "feint": lambda did: f"has {signed(did.amount or 0)} SL for the next attack on that foe",
    "mount": lambda _: "mounts",
    "dismount": lambda _: "is no longer mounted",
    "land": lambda _: "lands safely",
    "sprint": lambda did: (
        f"sprints {pluralise(did.amount or 0, 'yard')} beyond a run of {did.thing}"
    ),
    "ready": lambda did: f"may cast {did.thing} at CN 0 next round",
    "finish": lambda _: "completes the Extended Test",
}
