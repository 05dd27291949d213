"""The verbs that get rid of a Condition."""

from typing import Literal

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.actors import BY
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.rulebook import ENTANGLED
from wfrp_tracker.games.wfrp.abilities.fear import SteelOneself
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING
from wfrp_tracker.games.wfrp.rules.recovery import (
    Hide,
    Recover,
    Rest,
    SpendResolve,
    Stand,
    best_to_stop_bleeding,
)
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.vocabulary import Vocabulary

_OTHER_USES_OF_RESOLVE: Vocabulary[Literal["psychology", "criticals"]] = Vocabulary(
    {"psychology": "psychology", "criticals": "criticals"}
)


def _reword_recovery(reader: Reader, recover: Recover) -> Action:
    """Read any dressing, helper, difficulty and dice, and whoever opposes an escape."""
    if said := reader.take_out(lambda each: each.key in ("bandage", "bandages", "dex")):
        recover = recover.but(
            dressing="dex" if any(each.key == "dex" for each in said) else "bandages"
        )
    # Only an escape from Entangled can be opposed, and so take a second die.
    dice = 2 if recover.condition == ENTANGLED else 1
    modifiers = read_test_options(reader, "roll", dice)
    helper = reader.who(explicit=True) if reader.keyword("by") else recover.attempt.who
    modifiers += read_test_options(reader, "roll", dice)
    source = reader.who(explicit=True) if dice == 2 and reader.keyword("vs") else ""
    if source:
        reader.die("def")
    if len(rolls := reader.dice.get("roll", ())) == 2:
        reader.dice |= {"roll": rolls[:1], "def": rolls[1:]}
    return recover.but(
        attempt=Attempt(helper, "", modifiers or recover.attempt.modifiers),
        source=source or recover.source,
        opposed=recover.opposed or "def" in reader.dice,
    )


@verb(
    "recover WHO CONDITION [by WHO] [DIFFICULTY] [DIE] [vs WHO [DIE]]",
    "The Test that removes a Condition: a pass sheds 1 + SL. “vs” names what entangles. With"
    " “bandages”, Bleeding sheds 1 more; with “dex”, Dexterity stands in for Heal.",
    "recover anka ablaze 35",
    "recover bruno bleeding by anka",
    reword=_reword_recovery,
)
def _recover(reader: Reader) -> Action:
    handle = reader.who(then=reader.rules.condition_words)
    condition = reader.choose("Condition", reader.rules.condition_words)
    return _reword_recovery(reader, Recover(handle, condition, Attempt(handle, "")))


@verb(
    "bandage WHO [by WHO] [DIE]",
    "Stop Bleeding: the Heal Test of the best healer on their side, or else Dexterity.",
    "bandage anka",
    reword=_reword_recovery,
    short={
        "staunch|stanch WHO …": "bandage WHO …",
        "treat|heal WHO bleeding …": "bandage WHO …",
        "WHO bandages WHOM …": "bandage WHOM by WHO …",
    },
)
def _bandage(reader: Reader) -> Action:
    everyone = reader.encounter.combatants
    patient = everyone[reader.who(then=BY)]
    helpers = [each for each in everyone.values() if not each.is_enemy_of(patient)]
    if reader.keyword("by"):
        helpers = [everyone[reader.who(explicit=True)]]
    if (best := best_to_stop_bleeding(helpers)) is None:
        line = f"cond {reader.encounter.word_for(patient.handle)} bleeding off"
        raise Refusal("That needs someone awake, with Heal or Dexterity.", offer=line)
    recover = Recover(patient.handle, BLEEDING, Attempt(best[0].handle, ""), dressing=best[1])
    return _reword_recovery(reader, recover)


@verb(
    "resolve WHO CONDITION|psychology|criticals",
    "Spend a Resolve point: shed one stack; or ignore Psychology until the next round's end; or"
    " ignore Critical Wounds until the next round.",
    "resolve anka stunned",
    "resolve anka psychology",
)
def _resolve(reader: Reader) -> Action:
    handle = reader.who(then=reader.rules.condition_words)
    if condition := reader.match(reader.rules.condition_words):
        return SpendResolve((handle,), condition)
    use = reader.match(_OTHER_USES_OF_RESOLVE)
    if use is None:
        reader.unknown("Condition", reader.rules.condition_words.labels)
    return SteelOneself((handle,), use)


@verb("stand WHO", "Stand up: no longer Prone.", "stand anka")
def _stand(reader: Reader) -> Action:
    return Stand(reader.whom_or_active())


@verb("hide WHO", "Go into hiding. Each full round hidden sheds 1 Broken.", "hide g1")
def _hide(reader: Reader) -> Action:
    return Hide(reader.whom_or_active())


@verb("unhide WHO", "Come out of hiding, or be found.", "unhide g1")
def _unhide(reader: Reader) -> Action:
    return Hide(reader.whom_or_active(), hidden=False)


@verb("rest WHO HOURS", "Rest in safety: sheds 1 Fatigued an hour, and wakes.", "rest pcs 3")
def _rest(reader: Reader) -> Action:
    return Rest(reader.whom(), reader.number("the hours", 1))


VERBS = [_recover, _bandage, _resolve, _stand, _hide, _unhide, _rest]
