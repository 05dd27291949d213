"""How abilities answer the rules' questions."""

from dataclasses import dataclass, field
from inspect import getmembers, isfunction, signature

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.engine.abilities.ability import Ability, Moment, Question, Tag, ask, on
from wfrp_tracker.engine.combat.combatant_state import ConditionGained, add_stacks
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES, trait


@dataclass
class RollCall(Question):
    present: list[str] = field(default_factory=list)


class Elder(Ability):
    @on
    def speaks(self, call: RollCall):
        call.present.append("elder")


def descendants(kind):
    found = {each for child in kind.__subclasses__() for each in (child, *descendants(child))}
    return {each for each in found if each.__module__.startswith("wfrp_tracker")}


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def test_a_base_class_answers_before_its_heir():
    class Heir(Elder):
        @on
        def also_speaks(self, call: RollCall):
            call.present.append("heir")

    assert ask(RollCall(), [Heir(), Ability()]).present == ["elder", "heir"]


def test_a_method_of_the_same_name_takes_the_place_of_the_answer():
    class Usurper(Elder):
        def speaks(self, call: RollCall):
            call.present.append("usurper")

    assert ask(RollCall(), [Usurper()]).present == ["usurper"]


def test_no_answer_lacks_its_mark():
    questions = descendants(Question) | descendants(Moment)
    for ability in descendants(Ability):
        marked = {each for handlers in ability.handlers.values() for each in handlers}
        for name, method in getmembers(ability, isfunction):
            shape = signature(method)
            takes = [each.annotation for each in shape.parameters.values()][1:]
            if len(takes) == 1 and takes[0] in questions and shape.return_annotation is None:
                assert method in marked, f"{ability.__name__}.{name} has no @on"


def test_every_question_has_an_ability_that_answers_it():
    answered = {kind for ability in descendants(Ability) for kind in ability.handlers}
    questions = descendants(Question) | descendants(Moment)
    assert {each for each in questions if not descendants(each)} == answered


def test_every_tag_is_had_by_an_ability():
    assert not [tag for tag in Tag.__subclasses__() if not tag.__subclasses__()]


def test_abilities_that_set_each_other_off_come_to_an_end(fight, monkeypatch):
    monkeypatch.setattr(ABILITIES, "_entries", {**ABILITIES._entries})

    @trait("Spite", "Whoever has it shares each Condition with their foes.")
    class Spite(Ability):
        @on
        def shares(self, gained: ConditionGained):
            for foe in gained.scene[gained.owner].engaged:
                add_stacks(gained.scene, foe, gained.condition, 1)

    fight.do("set anka,m1 trait=Spite; engage anka m1; anka bleeding")
    fight.has("anka", conditions={"bleeding": 2}).has("mook1", conditions={"bleeding": 1})
