"""The verbs of Critical Wounds and of healing."""

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.actors import BY, read_healer
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.notation.values import LOCATION_WORDS
from wfrp_tracker.games.wfrp.rules.aftermath import INFECTION, Aftermath
from wfrp_tracker.games.wfrp.rules.healing import DRAUGHTS, Drink, Operate, Treat
from wfrp_tracker.games.wfrp.rules.injury import GiveCritical
from wfrp_tracker.games.wfrp.rules.magic.mishaps import CORRUPTION
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_DRAUGHTS = Vocabulary({name: name for name in ("healing", *DRAUGHTS)})
_WHERE = Vocabulary(
    {word: word for word in (*LOCATION_WORDS.words, *LOCATION_WORDS.short, "arm", "leg")}
)


def _reword_critical(reader: Reader, action: GiveCritical) -> Action:
    if limb := reader.take("arm|leg"):
        action = action.but(location=None, limb=limb[0])
    where = reader.match(LOCATION_WORDS)
    while reader.named_die({"crit": 100, "loc": 100, "side": 10}) or reader.die("crit"):
        continue
    return action.but(location=where or reader.match(LOCATION_WORDS) or action.location)


@verb(
    "crit WHO [LOCATION] [DIE]",
    "Give a Critical Wound. Your table's row becomes an injury; with none, “injury” names it."
    " For a plain “arm” or “leg”, the side is rolled.",
    "crit anka head 37",
    reword=_reword_critical,
)
def _crit(reader: Reader) -> Action:
    return _reword_critical(reader, GiveCritical(reader.whom(then=_WHERE)))


def _reword_treatment(reader: Reader, action: Treat) -> Action:
    modifiers = read_test_options(reader, "roll", len(action.who))
    bandages = bool(reader.keyword("bandages", "bandage")) or action.bandages
    modifiers += read_test_options(reader, "roll", len(action.who))
    return action.but(modifiers=modifiers or action.modifiers, bandages=bandages)


@verb(
    "treat WHO [by WHO] [DIFFICULTY] [bandages] [DIE]",
    "The Heal Test: a pass heals the Int bonus + SL, once a patient after each fight. A bad"
    " failure costs Wounds, and −6 SL infects.",
    "treat anka by mira 26",
    "treat pcs",
    reword=_reword_treatment,
    short={"WHO treats|treat|heals|tends WHOM …": "treat WHOM by WHO …"},
)
def _treat(reader: Reader) -> Action:
    patients = reader.whom(then=BY)
    return _reword_treatment(reader, Treat(patients, read_healer(reader, patients[0], "Heal")))


@verb(
    "draught WHO [healing|vitality|faxtoryll|salwort]",
    "Heals TB, once a fight and not at 0 Wounds; or ends Fatigued, Bleeding or 1 Stunned.",
    "draught anka",
)
def _draught(reader: Reader) -> Action:
    return Drink(reader.whom_or_active(_DRAUGHTS), reader.match(_DRAUGHTS) or "healing")


@verb(
    "surgery WHO [by WHO] [goal=N] [DIE] [dmg=DIE]",
    "One roll of Extended Heal, to 5 SL unless said. Each costs d10 Wounds and 1 Bleeding. At the"
    " goal, an amputation no longer blocks a Wound.",
    "surgery anka by mira goal=7 21",
)
def _surgery(reader: Reader) -> Action:
    reader.take_dice_anywhere({"dmg": 10})
    patient = reader.who(then=BY)
    surgeon = read_healer(reader, patient, "Heal")
    goal = number_in(reader.named("goal") or "5", "The goal", 1, 99)
    return Operate(patient, surgeon, goal, read_test_options(reader, "roll"))


def _with_aftermath_dice(reader: Reader, aftermath: Aftermath) -> Action:
    reader.take_dice_anywhere({CORRUPTION: 100, INFECTION: 100})
    return aftermath


@verb(
    "aftermath [corruption=DIE,…] [infection=DIE,…]",
    "After a fight, every Test that it calls for: against the worst Corruption among the foes, and"
    " against infection for each Critical Wound. The dice go in the party's order.",
    "aftermath",
    reword=_with_aftermath_dice,
)
def _aftermath(reader: Reader) -> Action:
    return _with_aftermath_dice(reader, Aftermath())


VERBS = [_aftermath, _crit, _treat, _draught, _surgery]
