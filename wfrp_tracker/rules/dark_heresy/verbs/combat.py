"""The verbs of a Dark Heresy turn."""

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.dark_heresy.abilities import ABILITIES
from wfrp_tracker.rules.dark_heresy.actions import HALVES, Aim, Length, Move, Reload, Run, Stand
from wfrp_tracker.rules.dark_heresy.attack import MakeAttack
from wfrp_tracker.rules.dark_heresy.attack_plan import ATTACK_WORDS
from wfrp_tracker.rules.dark_heresy.skill_tests import Tests
from wfrp_tracker.rules.verbs.attack import SHORT_FORMS, AttackReader
from wfrp_tracker.rules.verbs.tests import the_test_verb
from wfrp_tracker.rules.verbs.verb import Reader, verb

_DICE = {"roll": 100, "def": 100, "dmg": 10, "confirm": 100, "extra": 10}
_ATTACK = AttackReader(MakeAttack, ATTACK_WORDS | ABILITIES.words, _DICE | ABILITIES.dice)
_LENGTHS: Vocabulary[Length] = Vocabulary({name: name for name in HALVES})


@verb(
    "attack WHO [by WHO,WHO…] [with WEAPON] [WORD…] [CHANGE…] [also=WHO] [DIE [DIE]] [NAME=DIE…]",
    "A whole attack, by the active combatant with what is in hand unless said. The dice are the"
    " attack's, then the reaction's; dmg=, confirm= and extra= are for damage and Righteous Fury.",
    "a t1 32 dmg=7",
    "a t1 with gun auto also=t2 dmg=7,4",
    "a vex by t1 charge parry",
    aliases=("a",),
    reword=_ATTACK.reword,
    short=SHORT_FORMS,
)
def _attack(reader: Reader) -> Action:
    return _ATTACK.read(reader)


@verb(
    "aim WHO [half|full]",
    "Aim: +10 for a half action, +20 for a full one, on the next attack.",
    "aim vex full",
)
def _aim(reader: Reader) -> Action:
    return Aim(reader.whom_or_active(_LENGTHS), reader.match(_LENGTHS) or "half")


@verb("move WHO half|full", "Move, as a half or a full action.", "move vex half")
def _move(reader: Reader) -> Action:
    return Move(reader.whom_or_active(_LENGTHS), reader.choose("length", _LENGTHS))


@verb(
    "run WHO",
    "A full action: harder to shoot and easier to strike until their next turn.",
    "run vex",
)
def _run(reader: Reader) -> Action:
    return Run(reader.whom_or_active())


@verb("reload WHO", "A full action: refill their clips, and clear any jam.", "reload vex")
def _reload(reader: Reader) -> Action:
    return Reload(reader.whom_or_active())


@verb("stand WHO", "A half action: no longer Prone.", "stand vex")
def _stand(reader: Reader) -> Action:
    return Stand(reader.whom_or_active())


VERBS = [_attack, the_test_verb(Tests), _aim, _move, _run, _reload, _stand]
