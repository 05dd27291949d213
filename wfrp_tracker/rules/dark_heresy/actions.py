"""Half and full actions, the reaction, movement and ammunition."""

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.changes import must_hold
from wfrp_tracker.rules.dark_heresy.data import AIM, AT_A_RUNNER, MOVE_RATES
from wfrp_tracker.rules.dark_heresy.injury import helpless, shed
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import Action, Reader, for_each, verb

HALVES = {"half": 1, "full": 2}
SPENT = "half actions spent"
ATTACKED = "attacked"
REACTED = "reacted"
AIMING = "aiming"
RUNNING = "running"
ALL_OUT = "all-out"
_LENGTHS = Vocabulary({name: name for name in HALVES})


def spend(scene: Scene, handle: str, length: str) -> None:
    """Going over is a warning, never a refusal. Any action loses the aim."""
    scene.mark(handle, AIMING, 0)
    if why := helpless(scene[handle]):
        scene.warn(handle, f"acts although {why}.")
    if handle == scene.encounter.active:
        spent = scene[handle].marks.get(SPENT, 0) + HALVES[length]
        scene.mark(handle, SPENT, spent)
        if spent > HALVES["full"]:
            scene.warn(handle, "goes over one full action this turn.")


def no_reaction(combatant: Combatant) -> str:
    """Why it has none, if it has none."""
    if why := helpless(combatant):
        return f"is {why}"
    if ALL_OUT in combatant.marks:
        return "made an all-out attack"
    return "has used this round's" if REACTED in combatant.marks else ""


def turn_started(scene: Scene, handle: str) -> None:
    for mark in (SPENT, ATTACKED, RUNNING, ALL_OUT):
        scene.mark(handle, mark, 0)


def round_started(scene: Scene) -> None:
    for handle in scene.everyone:
        scene.mark(handle, REACTED, 0)


def fight_ended(scene: Scene) -> None:
    for handle in scene.encounter.order:
        turn_started(scene, handle)
        scene.mark(handle, AIMING, 0)
        if scene[handle].status != "dead":
            shed(scene, handle, "unconscious", 1, "the fight is over")
    round_started(scene)


def move_rates(combatant: Combatant) -> dict[str, int] | None:
    """In metres: as printed, or from the Agility Bonus."""
    if printed := combatant.profile.move_rates:
        return dict(zip(MOVE_RATES, printed, strict=True))
    agility = combatant.profile.bonus("ag")
    return None if agility is None else {pace: agility * n for pace, n in MOVE_RATES.items()}


def fired(weapon: Weapon) -> str:
    return f"fired from {weapon.name}"


def jammed(weapon: Weapon) -> str:
    return f"jammed {weapon.name}"


def rounds_left(combatant: Combatant, weapon: Weapon) -> int | None:
    clip = weapon.qualities.get("clip")
    return None if clip is None else max(0, clip - combatant.marks.get(fired(weapon), 0))


def _distance(combatant: Combatant, pace: str) -> str:
    rates = move_rates(combatant)
    return f", up to {rates[pace]} m" if rates else ""


@verb(
    "aim WHO [half|full]",
    "Aim: +10 for a half action, +20 for a full one, on the next attack.",
    "aim vex full",
)
def _aim(reader: Reader) -> Action:
    handles, length = reader.whom_or_active(_LENGTHS), reader.match(_LENGTHS) or "half"

    def aim(scene: Scene, handle: str) -> None:
        spend(scene, handle, length)
        scene.mark(handle, AIMING, AIM[length])
        scene.remark(handle, f"aims ({length} action): {signed(AIM[length])} on the next attack.")

    return for_each(handles, aim)


@verb("move WHO half|full", "Move, as a half or a full action.", "move vex half")
def _move(reader: Reader) -> Action:
    handles, length = reader.whom_or_active(_LENGTHS), reader.choose("length", _LENGTHS)

    def move(scene: Scene, handle: str) -> None:
        spend(scene, handle, length)
        scene.remark(handle, f"moves ({length} action){_distance(scene[handle], length)}.")

    return for_each(handles, move)


@verb(
    "run WHO",
    "A full action: harder to shoot and easier to strike until their next turn.",
    "run vex",
)
def _run(reader: Reader) -> Action:
    def run(scene: Scene, handle: str) -> None:
        spend(scene, handle, "full")
        scene.mark(handle, RUNNING, 1)
        odds = f"shots {signed(AT_A_RUNNER['ranged'])}, melee {signed(AT_A_RUNNER['melee'])}"
        scene.remark(handle, f"runs{_distance(scene[handle], 'run')}: {odds}.")

    return for_each(reader.whom_or_active(), run)


def reload(scene: Scene, handle: str) -> None:
    guns = [each for each in scene[handle].profile.weapons if each.ranged]
    if not guns:
        raise Refusal(f"{scene[handle].name} has no ranged weapon to reload.")
    spend(scene, handle, "full")
    for gun in guns:
        scene.mark(handle, fired(gun), 0)
        scene.mark(handle, jammed(gun), 0)
    scene.remark(handle, "reloads.")


@verb("reload WHO", "A full action: refill their clips, and clear any jam.", "reload vex")
def _reload(reader: Reader) -> Action:
    return for_each(reader.whom_or_active(), reload)


def stand(scene: Scene, handle: str) -> None:
    must_hold(scene, handle, "prone")
    spend(scene, handle, "half")
    shed(scene, handle, "prone", 1, "stands up")


@verb("stand WHO", "A half action: no longer Prone.", "stand vex")
def _stand(reader: Reader) -> Action:
    return for_each(reader.whom_or_active(), stand)


VERBS = [_aim, _move, _run, _reload, _stand]
