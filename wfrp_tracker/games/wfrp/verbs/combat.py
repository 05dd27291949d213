"""The verbs of a WFRP melee: attacking, Advantage, getting away, and Fear."""

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.attack_line import SHORT_FORMS, AttackReader
from wfrp_tracker.commands.readers.places import (
    HEADING_WORDS,
    read_heading,
    take_distance_of_a_shot,
)
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.action import Action
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.rules.advantage import SPENDS, ChangeAdvantage
from wfrp_tracker.games.wfrp.rules.manoeuvres import Aim, Defend, Flee, Retreat, Spend
from wfrp_tracker.games.wfrp.rules.psychology import Frighten, Terrify
from wfrp_tracker.games.wfrp.rules.situation import ATTACK_WORDS
from wfrp_tracker.games.wfrp.rules.weapon_attacks import MakeAttack
from wfrp_tracker.model.encounter import Fear
from wfrp_tracker.model.refusal import MAX_DICE
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_DICE = {"roll": 100, "def": 100, "loc": 100, "crit": 100, "fumble": 100, "dmg": 100}
_ATTACK = AttackReader(MakeAttack, ATTACK_WORDS | ABILITIES.words, _DICE, areas=True)
_SPENDS = Vocabulary({name: name for name in (*SPENDS, "effort")})
_DODGE = Vocabulary({"dodge": "dodge"})
_AFTER_A_RETREAT = Vocabulary({word: word for word in ("dodge", *HEADING_WORDS.labels)})


def _reword_attack(reader: Reader, attack: MakeAttack) -> Action:
    yards = take_distance_of_a_shot(reader)
    return _ATTACK.reword(reader, attack if yards is None else attack.but(yards=yards))


@verb(
    "attack WHO[,WHO…] [by WHO,WHO…] [with WEAPON] [WORD…] [CHANGE…] [DIE [DIE]] [NAME=DIE…]",
    "A whole exchange, by the active combatant with what is in hand unless said. The dice are"
    " the attacker's, then the defender's. Several attackers are a mob: “next” passes them all."
    " With “spread”, a mob shares out its attacks, and the Engaged keep to their own."
    " Several targets are for a Blast or a Breath. yards=N picks the range.",
    "a g3 23 41",
    "attack g1 charge +3 -1",
    "a g2 with bow long",
    "a anka by g1 called=head dodge",
    "a anka by g1-3 def=57,14,80",
    "a g1 with fists damage+1",
    "a g2 with bow cover=soft dark",
    aliases=("a",),
    reword=_reword_attack,
    short=SHORT_FORMS,
)
def _attack(reader: Reader) -> Action:
    yards = take_distance_of_a_shot(reader)
    return _ATTACK.read(reader).but(yards=yards)


def _reword_amount(reader: Reader, change: ChangeAdvantage) -> Action:
    typed = reader.take(r"[+-]?[0-9]+")
    return change.but(by=number_in(typed[0], "Advantage", -999, 999)) if typed else change


@verb(
    "adv WHO [+N|-N|0]",
    "Gain Advantage (1 unless said), lose some, or clear it. With Group Advantage, WHO's pool.",
    "v g3",
    "adv anka +2",
    "adv anka 0",
    aliases=("v", "advantage"),
    reword=_reword_amount,
    short={
        "WHO ±N advantage|adv": "adv WHO ±N",
        "WHO gains|gain|gets|get N advantage|adv": "adv WHO +N",
        "WHO loses|lose N advantage|adv": "adv WHO -N",
    },
)
def _adv(reader: Reader) -> Action:
    return _reword_amount(reader, ChangeAdvantage(reader.whom()))


@verb(
    "spend WHO batter|trick|leave|action|effort [N]",
    "Spend Group Advantage. Effort adds +10 to WHO's next Test for 2, and +10 for each more.",
    "spend anka batter",
    "spend anka effort 3",
)
def _spend(reader: Reader) -> Action:
    handles, what = reader.whom_or_active(_SPENDS), reader.choose("spend", _SPENDS)
    cost = SPENDS.get(what) or (reader.number("the points", 2, 99) if reader.next else 2)
    return Spend(handles, what, cost)


@verb("defend WHO", "Go on the defensive: +20 to defend until their next turn.", "defend anka")
def _defend(reader: Reader) -> Action:
    return Defend(reader.whom_or_active())


@verb("aim WHO", "Spend an Action aiming: +20 on their next attack, if it is a shot.", "aim cora")
def _aim(reader: Reader) -> Action:
    handles = reader.whom_or_active()
    # Dark Heresy's words for how long to aim are harmless here.
    reader.take("half|full")
    return Aim(handles)


def _reword_retreat(reader: Reader, retreat: Retreat) -> Action:
    retreat = retreat.but(heading=read_heading(reader) or retreat.heading)
    """Read “dodge”, a difficulty and the dice. Giving any die means a Dodge."""
    says_dodge = bool(reader.match(_DODGE))
    had_named_dice = "roll" in reader.dice or "def" in reader.dice
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    faces = reader.dice.get("roll")
    if faces and not had_named_dice and "def" not in reader.dice:
        # Bare dice go in pairs: the Dodge, and then that foe's Melee.
        reader.dice |= {"roll": faces[::2], "def": faces[1::2]}
    dodging = retreat.dodging or says_dodge or bool(reader.dice)
    return retreat.but(dodging=dodging, modifiers=modifiers or retreat.modifiers)


@verb(
    "retreat WHO [to|from WHERE] [dodge] [DIE DIE…]",
    "Leave melee: by giving up a lead in Advantage, or else by a Dodge that beats every foe."
    " The dice go in pairs, one pair a foe.",
    "retreat anka",
    "retreat anka dodge 23 61",
    reword=_reword_retreat,
)
def _retreat(reader: Reader) -> Action:
    return _reword_retreat(reader, Retreat(reader.whom_or_active(_AFTER_A_RETREAT)))


@verb(
    "flee WHO [to|from WHERE] [DIE…] [cool=DIE]",
    "Run from melee. Each foe gains 1 Advantage and a free attack at +20 (one die each);"
    " if hit, test Cool or be Broken. With places, they then run from the foes.",
    "flee g1",
    "flee anka 45 cool=62",
)
def _flee(reader: Reader) -> Action:
    handles, heading = reader.whom_or_active(HEADING_WORDS), read_heading(reader)
    foes = sum(len(reader.encounter.combatants[each].engaged) for each in handles)
    while True:
        # Bare dice are each foe's attack, and then the Cool Test.
        bare_die = "roll" if len(reader.dice.get("roll", ())) < foes else "cool"
        if not (reader.named_die({**_DICE, "cool": 100}) or reader.die(bare_die)):
            return Flee(handles, heading)


VERBS = [_attack, _adv, _spend, _defend, _aim, _retreat, _flee]


def _read_source(reader: Reader) -> str:
    return reader.who(explicit=True) if reader.keyword("from") else ""


@verb(
    "fear WHO N [from WHO]",
    "Fear N: −1 SL against the source, until Cool Tests at the round's end add up to N SL.",
    "fear pcs 2 from g1",
)
def _fear(reader: Reader) -> Action:
    return Frighten(reader.whom(), Fear(reader.number("the rating", 0, 99), _read_source(reader)))


def _reword_terror(reader: Reader, terror: Terrify) -> Action:
    modifiers = read_test_options(reader, "roll", len(terror.who))
    fear = terror.fear.but(source=_read_source(reader) or terror.fear.source)
    modifiers += read_test_options(reader, "roll", len(terror.who))
    return terror.but(fear=fear, modifiers=modifiers or terror.modifiers)


@verb(
    "terror WHO N [DIE] [from WHO]",
    "Terror N: a failed Cool Test gives N + SL Broken. Either way, Fear N follows.",
    "terror anka 2 62 from g1",
    reword=_reword_terror,
)
def _terror(reader: Reader) -> Action:
    return _reword_terror(reader, Terrify(reader.whom(), Fear(reader.number("the rating", 1, 99))))


# Only an edition with Psychology has these.
PSYCHOLOGY_VERBS = [_fear, _terror]
