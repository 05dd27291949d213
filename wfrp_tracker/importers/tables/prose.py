"""Finds the Conditions that a row gives in words, such as “Gain 2 Stunned Conditions”."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wfrp_tracker.model.text import fold

# Each word that matters here, and a pattern for it in French, German, Polish and Russian. The
# patterns are for folded text, which has no accents.
_TRANSLATIONS = {
    "ablaze": r"en flammes|enflamme\w*|brennend\w*|podpal\w+|горени\w+|охвачен\w* огнем",
    "bleeding": r"hemorragi\w+|blutend\w*|krwawien\w+|кровотечени\w+|истека\w+ кровью",
    "blinded": r"aveugle\w*|geblendet\w*|oslepi\w+|ослеп\w+",
    "broken": r"brise\w*|demoralisiert\w*|panik[aie]|сломлен\w*",
    "deafened": r"assourdi\w*|taub|ogluszen\w+|огло[хш]\w+|глухот\w+",
    "entangled": r"empetre\w*|verstrickt\w*|pochwyc\w+|обездвижен\w*",
    "fatigued": r"extenue\w*|erschopft\w*|zmecz\w+|устал\w+|уставш\w+",
    "poisoned": r"empoisonne\w*|vergiftet\w*|zatruc\w+|отравлен\w*",
    "prone": r"a terre|niedergestreckt\w*|liegend\w*|powal\w+|сбит\w* с ног",
    "stunned": r"sonne\w*|betaubt\w*|oszolomi\w+|оглушен\w*|ошеломлен\w*",
    "surprised": r"surpris|uberrascht\w*|zaskocz\w+",
    "unconscious": r"inconscient\w*|bewusstlos\w*|utrat\w+ przytomnosci|без сознания",
    "condition": r"etats?|zustand\w*|stan(?:y|u|ow)?|poziom\w*|состояни\w+",
    "gain": r"gagnez?|recevez|recoit|subi(?:t|ssez)|erhalt(?:st)?|erleide\w+|bekomm\w+|otrzym\w+"
    r"|zysk\w+|получ\w+",
    "test": r"\w*wurf|\w*probe|testu?|testem|провер\w+",
    "if": r"si|sauf|a moins|wenn|falls|sofern|jesli|jezeli|chyba|если",
    "or": r"ou|sinon|oder|sonst|lub|albo|inaczej|или|иначе",
    "each": r"chaque|jede[mnrs]?|kazd\w+|кажд\w+",
    "and": r"et|und|oraz|и",
    "one": r"une?|eine?n?|jeden|одно",
    "two": r"deux|zwei|dwa|два",
    "three": r"trois|drei|trzy|три",
}
_FOREIGN_WORD = re.compile(
    "|".join(rf"\b(?P<{english}_>{words})\b" for english, words in _TRANSLATIONS.items())
)
_FOREIGN_GIVING_VERB = re.compile(rf"\b(?:{_TRANSLATIONS['gain']})\b")
_GIVING_VERB = re.compile(r"\b(?:gain|receive|suffer|take|get)s?\b")
# A word that makes what follows depend on something.
_PROVISO = re.compile(
    r"\b(?:tests?|fail\w*|pass\w*|succe\w+|if|unless|or|otherwise|should|each|every|when\w*"
    r"|until|after|may|might|cannot|not|never|ignor\w+|remov\w+|lose|opponent|ally|allies)\b"
)
# One that governs what came before it too: “gain Prone unless…”.
_TRAILING_PROVISO = re.compile(r"\b(?:if|unless|when\w*|each|every|on a fail\w*|should)\b")
_NUMBER_WORDS = {
    word: str(number)
    for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)  # noqa: SIM905
}


class ConditionsGiven(NamedTuple):
    """The Conditions that a row's words give."""

    # Those that are given whatever happens, such as `2 stunned`.
    certain: list[str]
    # Whether any other depends on a Test or an “if”.
    has_proviso: bool


def conditions_in_prose(text: str, names: Iterable[str]) -> ConditionsGiven:
    """The Conditions that a text gives, among those with these `names`."""
    counts = "|".join(_NUMBER_WORDS)
    condition = re.compile(
        rf"(?:\b(\d*d\d+(?:[+-]\d+)?|\d+|{counts})\s*x?\s+(?:\w+ )??)?"
        rf"\b({'|'.join(map(re.escape, names))})\b"
        # A Broken Bone is an injury.
        r"(?! (?:bone|nose|jaw|rib|arm|leg|finger|teeth)s?\b)"
    )
    certain, has_proviso = [], False
    for sentence in re.split(r"[.!?;]", _in_english(fold(text))):
        verb = _GIVING_VERB.search(sentence)
        if verb is None:
            continue
        limit = _end_of_certainty(sentence)
        for mention in condition.finditer(sentence, verb.end()):
            if not (mention[1] or "condition" in sentence):
                continue
            if mention.start() < limit:
                certain.append(f"{_NUMBER_WORDS.get(mention[1], mention[1] or 1)} {mention[2]}")
            else:
                has_proviso = True
    return ConditionsGiven(certain, has_proviso)


def _in_english(text: str) -> str:
    """The text with the words that matter in English, if it gives something in another language."""
    if not _FOREIGN_GIVING_VERB.search(text):
        return text
    return _FOREIGN_WORD.sub(lambda word: (word.lastgroup or "").rstrip("_"), text)


def _end_of_certainty(sentence: str) -> int:
    """The position in a sentence from which a Condition depends on something.

    In “gain A, and pass a Test or gain B”, A is certain. In “gain A unless…”, nothing is.
    """
    proviso = _PROVISO.search(sentence)
    if proviso is None:
        return len(sentence)
    before = sentence[: proviso.start()]
    new_clause = re.search(r"\b(?:and|but|then|which)\W*$", before)
    if _TRAILING_PROVISO.match(sentence, proviso.start()) and not new_clause:
        return 0
    joints = [joint.start() for joint in re.finditer(r",|\b(?:and|but|then|which|that)\b", before)]
    return max(joints, default=0)
