"""The verbs for attacking, aiming, moving, cover, reloading and Tests."""

import re
from typing import cast

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.attack_line import SHORT_FORMS, AttackReader, read_weapon_of
from wfrp_tracker.commands.readers.places import (
    HEADING_WORDS,
    read_heading,
    take_distance_of_a_shot,
)
from wfrp_tracker.commands.readers.tests import make_test_verb
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.notation.weapons import read_piece
from wfrp_tracker.games.dark_heresy.abilities import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.actions import HALVES, Aim, Length
from wfrp_tracker.games.dark_heresy.rules.data import MANOEUVRES
from wfrp_tracker.games.dark_heresy.rules.guns import Reload
from wfrp_tracker.games.dark_heresy.rules.hits import MOST_DAMAGE, TOTAL
from wfrp_tracker.games.dark_heresy.rules.movement import Move, Run, Stand, TakeCover
from wfrp_tracker.games.dark_heresy.rules.situation import ATTACK_WORDS
from wfrp_tracker.games.dark_heresy.rules.skill_tests import RollTests
from wfrp_tracker.games.dark_heresy.rules.weapon_attacks import MakeAttack
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold
from wfrp_tracker.model.vocabulary import Vocabulary

# The dice that an attack's line may name, with their sides.
_DICE = {
    "roll": 100,
    "def": 100,
    "dmg": 10,
    "confirm": 100,
    "loc": 100,
    "stray": 100,
    TOTAL: MOST_DAMAGE,
}
_ATTACK = AttackReader(
    MakeAttack, ATTACK_WORDS | ABILITIES.words, _DICE | ABILITIES.dice, areas=True
)
_LENGTHS: Vocabulary[Length] = Vocabulary({name: name for name in HALVES})
_AFTER_A_MOVER = Vocabulary({word: word for word in (*HALVES, "to", "from", "away")})


def _has_no_roll_of_its_own(reader: Reader, attack: MakeAttack) -> bool:
    """Whether the attack is with a Flame, so that the line's bare dice are its victims'."""
    carried = reader.encounter.combatants[attack.attackers[0]].profile.weapons
    # Choosing the weapon may refuse the line, which is best left until it is carried out.
    if not any("flame" in weapon.qualities for weapon in carried):
        return False
    scene = reader.scene
    return attack.is_with_a_flame(scene)


def _reword(reader: Reader, attack: MakeAttack) -> Action:
    """Read the words of a `fix` into an attack that has been made."""
    metres = take_distance_of_a_shot(reader)
    return _ATTACK.reword(reader, attack if metres is None else attack.but(metres=metres))


@verb(
    "attack WHO[,WHO…] [by WHO,WHO…] [with WEAPON] [WORD…] [CHANGE…] [also=WHO] [DIE [DIE]]"
    " [NAME=DIE…]",
    "A whole attack, by the active combatant with what is in hand unless said. The dice are the"
    " attack's, then the reaction's; dmg=, confirm= and extra= are for damage and Righteous"
    " Fury, and total= is the damage as it was called out. Several targets are for a Blast or a"
    " Flame; with places, all inside are found, but for except=WHO. metres=N picks the range.",
    "a t1 32 dmg=7",
    "a t1 with gun auto also=t2 dmg=7,4",
    "a vex by t1 charge parry",
    aliases=("a",),
    reword=_reword,
    short=SHORT_FORMS,
)
def _attack(reader: Reader) -> Action:
    metres = take_distance_of_a_shot(reader)
    attack = cast(MakeAttack, _ATTACK.read(reader))
    if "roll" in reader.dice and _has_no_roll_of_its_own(reader, attack):
        reader.dice["def"] = reader.dice.pop("roll") + reader.dice.get("def", ())
    return attack.but(metres=metres)


@verb(
    "suppress WHO,WHO… [by WHO] [with WEAPON] [DIE] [pinning=DIE,DIE…]",
    "A full action with a full-auto weapon. All there pass WP −20 or are Pinned. BS −20 hits one"
    " of them at random, and one more for each 2 degrees.",
    "suppress t1,t2 61 pinning=16,15",
    reword=_reword,
)
def _suppress(reader: Reader) -> Action:
    attack = _ATTACK.read(reader)
    if manoeuvres := {*attack.words} & MANOEUVRES.keys():
        raise Refusal(f"Suppressing fire is an action of its own: leave out “{manoeuvres.pop()}”.")
    return attack.but(words=(*attack.words, "suppress"))


@verb(
    "cover WHO AP|off [WHERE]",
    "Take cover of so many AP. It hides the body and legs, unless WHERE is such as head+body+arms."
    " Moving leaves it.",
    "cover vex 8",
    "cover vex off",
)
def _cover(reader: Reader) -> Action:
    handles = reader.whom_or_active(Vocabulary({"off": "off"}))
    if reader.keyword("off"):
        return TakeCover(handles)
    cover, where = TakeCover(handles, reader.number("its AP", 0, 99)), reader.rest()
    # "head, body and left arm" is read as armour's "head+body+left arm" is.
    where = re.sub(r"\s*(?:,|\band\b)\s*|(?<!left)(?<!right) ", "+", fold(where))
    return cover.but(hides=read_piece(f"cover:0:{where}").covers) if where else cover


@verb(
    "aim WHO [half|full]",
    "Aim: +10 for a half action, +20 for a full one, on the next attack.",
    "aim vex full",
)
def _aim(reader: Reader) -> Action:
    return Aim(reader.whom_or_active(_LENGTHS), reader.match(_LENGTHS) or "half")


def _reword_move(reader: Reader, move: Move) -> Action:
    length = reader.match(_LENGTHS)
    heading = read_heading(reader, with_length=True) or move.heading
    length = length or reader.match(_LENGTHS) or move.length
    return move.but(
        heading=heading, length=length if length or heading else reader.choose("length", _LENGTHS)
    )


@verb(
    "move WHO [half|full] [to|from WHERE [N]]",
    "Move, as a half or a full action. WHERE is a combatant, a spot or a number; with one, it is a"
    " half move if that gets there.",
    "move vex half",
    "move vex full to t1",
    reword=_reword_move,
)
def _move(reader: Reader) -> Action:
    return _reword_move(reader, Move(reader.whom_or_active(_AFTER_A_MOVER)))


def _reword_run(reader: Reader, run: Run) -> Action:
    return run.but(heading=read_heading(reader, with_length=True) or run.heading)


@verb(
    "run WHO [to|from WHERE [N]]",
    "A full action: harder to shoot and easier to strike until their next turn.",
    "run vex",
    reword=_reword_run,
)
def _run(reader: Reader) -> Action:
    return _reword_run(reader, Run(reader.whom_or_active(HEADING_WORDS)))


@verb(
    "reload WHO [with WEAPON]",
    "A full action: refill their clips, and clear any jam. In the full game, one gun takes its"
    " own time, and a jam takes “unjam”.",
    "reload vex",
)
def _reload(reader: Reader) -> Action:
    handles = reader.whom_or_active(Vocabulary({"with": "with"}))
    return Reload(handles, read_weapon_of(reader, handles[0]) if reader.keyword("with") else "")


@verb("stand WHO", "A half action: no longer Prone.", "stand vex")
def _stand(reader: Reader) -> Action:
    return Stand(reader.whom_or_active())


VERBS = [_attack, _suppress, _cover, make_test_verb(RollTests), _aim, _move, _run, _reload, _stand]
