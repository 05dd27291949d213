"""That a step which is well formed also follows on from those before it."""

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.games.registry import GAMES, RULESETS
from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.step import Mend, Step


def check_entry(entry: Step | Mend, history: History) -> None:
    if isinstance(entry, Step):
        encounter, last_id = history.encounter, history.last_id
    else:
        encounter, last_id = history.before(history.index_of(entry.mends)), entry.mends - 1
    for step in (entry,) if isinstance(entry, Step) else entry.steps:
        _check_id(step, last_id)
        encounter, last_id = changed_by(step.change, encounter), step.id
        _check(encounter, step)


def _check_id(step: Step, last_id: int) -> None:
    if step.id <= last_id:
        raise ValueError(f"there has been a step {step.id} already")


def _check(encounter: Encounter, step: Step) -> None:
    """That whatever has changed refers only to what is there."""
    everyone, frame = encounter.combatants, step.change.encounter
    named = [each for each in (*encounter.waiting, encounter.active) if each is not None]
    regrouped = "order" in frame or len(everyone) != len(encounter.order)
    for fields in step.change.combatants.values():
        if fields is None or "handle" in fields:
            regrouped = True
        if fields:
            named += [*fields.get("engaged", ()), *fields.get("grapples", ())]
            named += filter(None, (fields.get("mount"), fields.get("rider")))
            if "profile" in fields and fields["profile"].game not in GAMES:
                raise ValueError("a profile is of no game that is known")
    if regrouped:
        named += [other for each in everyone.values() for other in each.engaged]
        handles = sorted(each.handle for each in everyone.values())
        if not (sorted(encounter.order) == sorted(everyone) == handles and all(handles)):
            raise ValueError("the order and the combatants disagree")
    for handle in named:
        if handle not in everyone:
            raise ValueError("it names a combatant who is not there")
    if "rules" in frame or "options" in frame:
        check_rules(encounter)


def check_rules(encounter: Encounter) -> None:
    if encounter.rules not in RULESETS:
        raise ValueError(f"there is no rule set {encounter.rules[:20]!r}")
    if not RULESETS[encounter.rules].allows(encounter.options):
        raise ValueError("an option is not one of its rule set's")
