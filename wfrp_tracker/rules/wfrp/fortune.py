"""“Wait, I spend Fortune”: points and armour that change what has just happened."""

from wfrp_tracker.dice import ROLL_IT
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Encounter, Face
from wfrp_tracker.model.events import Counted, CriticalWound, Harmed, Tested
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Amendment, Command, Step
from wfrp_tracker.rules.amend import with_amendment, with_die
from wfrp_tracker.rules.changes import set_status
from wfrp_tracker.rules.ruleset import Choice
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import Action, Intent, Reader, Revision, for_each, verb

_FORTUNE_WORDS = Vocabulary({"sl": "sl"})
_FATE_WORDS = Vocabulary({"blow": "blow"})
# Each point that comes back, and the one that says how many.
_REFILLS = {"fortune": "fate", "resolve": "resilience"}
_LINGERING = ("Bleeding", "Poisoned")


def _own_test(step: Step, handle: str) -> Tested | None:
    """Their first failed Test in the step, or else their last."""
    own = [e for e in step.events if isinstance(e, Tested) and e.who == handle and e.die]
    return next((each for each in own if not each.success), own[-1] if own else None)


def _on_a_test(reader: Reader, handle: str, point: str, face: Face | None) -> Revision:
    """Change the die to this face, or with no face add 1 SL."""
    name, word = reader.encounter.name_of(handle), reader.encounter.word_for(handle)
    if any(key.startswith(f"{handle}.") for key in reader.encounter.answers):
        raise Refusal(
            f"The round's end has not happened yet: finish it, then spend {point.title()}."
        )

    def amend(command: Command, step: Step) -> Command:
        test = _own_test(step, handle)
        if test is None:
            raise Refusal(f"{name} made no Test in the last step that had dice.")
        if face is None:
            return with_amendment(command, Amendment("sl", handle, point, test.die))
        if test.success and point == "fortune":
            message = f"{name} passed, and only a failed Test can be rerolled."
            raise Refusal(message, offer=f"fortune {word} sl")
        command = with_die(command, test.die, face, test.nth)
        return with_amendment(command, Amendment("reroll", handle, point))

    return Revision("a Test", lambda step: any(isinstance(e, Tested) for e in step.events), amend)


def _spender(reader: Reader, then: Vocabulary[str] | None = None) -> str:
    """After an attack the selection is its target, but it is the PC in it who speaks up."""
    everyone = reader.encounter.combatants
    pcs = (h for h in (reader.selected, reader.encounter.active) if h and everyone[h].side == "pc")
    reader.selected = next(pcs, reader.selected)
    return reader.who(anyone=True, then=then)


def _typed_face(reader: Reader) -> Face:
    return reader.dice.pop("roll")[0] if reader.die("roll") else ROLL_IT


@verb(
    "fortune WHO [DIE|sl]",
    "Spend Fortune on WHO's last Test: reroll a failure, or add 1 SL. All that followed is redone.",
    "fortune anka 23",
    "fortune anka sl",
    section="Second thoughts",
)
def _fortune(reader: Reader) -> Revision:
    handle = _spender(reader, _FORTUNE_WORDS)
    face = None if reader.match(_FORTUNE_WORDS) else _typed_face(reader)
    return _on_a_test(reader, handle, "fortune", face)


@verb(
    "resilience WHO DIE",
    "Spend Resilience for good, to choose the roll of WHO's last Test.",
    "resilience anka 11",
    section="Second thoughts",
)
def _resilience(reader: Reader) -> Revision:
    handle, face = _spender(reader), _typed_face(reader)
    if face == ROLL_IT:
        reader.missing("the roll that they choose")
    return _on_a_test(reader, handle, "resilience", face)


def _deflectable(encounter: Encounter, step: Step) -> list[CriticalWound]:
    return [
        each
        for each in step.events
        if isinstance(each, CriticalWound)
        and (victim := encounter.combatants.get(each.who))
        and victim.profile.armour.get(each.location)
    ]


@verb(
    "deflect [WHO]",
    "Cancel the last Critical Wound, at the cost of 1 AP on that location.",
    "deflect",
    section="Second thoughts",
)
def _deflect(reader: Reader) -> Revision:
    named = reader.who(explicit=True, anyone=True) if reader.next else ""

    def amend(command: Command, step: Step) -> Command:
        wounds = [e for e in step.events if isinstance(e, CriticalWound) and named in ("", e.who)]
        if not wounds:
            raise Refusal(f"{reader.encounter.name_of(named)} took no Critical Wound just now.")
        victims = {e.who for e in _deflectable(reader.encounter, step) if e in wounds}
        if not victims:
            name = reader.encounter.name_of(wounds[0].who)
            raise Refusal(f"{name} has no armour on the {wounds[0].location} to deflect with.")
        if len(victims) > 1:
            raise Refusal("More than one could deflect: say who.", offer="deflect ")
        return with_amendment(command, Amendment("deflect", victims.pop()))

    def wanted(step: Step) -> bool:
        return any(isinstance(each, CriticalWound) for each in step.events)

    return Revision("a Critical Wound", wanted, amend)


def _was_struck(step: Step, handle: str) -> bool:
    return any(
        each.who == handle and (isinstance(each, CriticalWound) or each.cause not in _LINGERING)
        for each in step.events
        if isinstance(each, Harmed | CriticalWound)
    )


@verb(
    "fate WHO [blow]",
    "Spend Fate for good: the dead survive and leave the fight; otherwise, or with “blow”,"
    " the last blow on WHO is cancelled.",
    "fate anka",
    section="Second thoughts",
)
def _fate(reader: Reader) -> Intent:
    handle = reader.who(anyone=True, then=_FATE_WORDS)

    def cheat_death(scene: Scene) -> None:
        scene.spend(handle, "fate", "to cheat death")
        set_status(scene, handle, "out", "Fate")

    if not reader.match(_FATE_WORDS) and reader.encounter.combatants[handle].status == "dead":
        return cheat_death
    return Revision(
        f"a blow on {reader.encounter.name_of(handle)}",
        lambda step: _was_struck(step, handle),
        lambda command, _: with_amendment(command, Amendment("cancel", handle)),
    )


@verb(
    "refill WHO [fortune|resolve]",
    "Refill Fortune up to Fate and Resolve up to Resilience, or up to what they began with.",
    "refill pcs",
    "refill anka fortune",
)
def _refill(reader: Reader) -> Action:
    points = Vocabulary({point: point for point in _REFILLS})
    handles, only = reader.whom(then=points), reader.match(points)

    def refill(scene: Scene, handle: str) -> None:
        told = len(scene.events)
        for point in [only] if only else _REFILLS:
            held = scene[handle].points
            full = held.get(_REFILLS[point], scene[handle].profile.points.get(point, 0))
            if held.get(point, 0) < full:
                scene.change(handle, points={**held, point: full})
                scene.emit(Counted(handle, point.title(), held.get(point, 0), full, "refilled"))
        if len(scene.events) == told:
            scene.remark(handle, "has nothing to refill.")

    return for_each(handles, refill)


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """What a PC could still do about this step."""
    found = []
    involved = dict.fromkeys(
        e.who for e in step.events if isinstance(e, Tested | Harmed | CriticalWound)
    )
    for handle in involved:
        pc = scene.everyone.get(handle)
        if pc is None or pc.side != "pc":
            continue
        word = scene.encounter.word_for(handle)
        if pc.points.get("fortune") and (test := _own_test(step, handle)):
            if not test.success:
                found.append(
                    Choice(f"{pc.name}: reroll with Fortune", f"fortune {word} {{}}", "die")
                )
            found.append(Choice(f"{pc.name}: +1 SL with Fortune", f"fortune {word} sl"))
        if any(each.who == handle for each in _deflectable(scene.encounter, step)):
            found.append(Choice(f"{pc.name}: deflect the Critical Wound", f"deflect {word}"))
        if pc.points.get("fate") and pc.status == "dead":
            found.append(Choice(f"{pc.name}: cheat death with Fate", f"fate {word}"))
        elif pc.points.get("fate") and pc.wounds == 0 and _was_struck(step, handle):
            found.append(Choice(f"{pc.name}: cancel the blow with Fate", f"fate {word}"))
    return found


VERBS = [_fortune, _resilience, _deflect, _fate, _refill]
