"""Terse lines that put the combatant first, such as `tomas adv 0` or `t1 7 dmg`.

One rule reads them all: drop the units and the small words, and put the verb first.
"""

import re

from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import Reader, Verb
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash

# Words that add nothing after a name. A “not” or an “if” is never among them.
_SMALL_WORDS = frozenset({"is", "are", "gets", "now", "knocked", "rolls", "hp", "wound", "wounds"})
# Other words for a verb, as a GM might say them of someone.
OTHER_WORDS_FOR_A_VERB = {
    **dict.fromkeys(("dead", "dies", "killed"), "kill"),
    **dict.fromkeys(("leaves", "gone", "escapes", "surrenders"), "out"),
    **dict.fromkeys(("regains", "healed"), "heal"),
    "dmg": "damage",
    "advantage": "adv",
    "flees": "flee",
}


def terse_line_meant(reader: Reader) -> str:
    """The command that a line which starts with a combatant stands for; empty if it is none."""
    reader.at = 0
    try:
        handles = reader.find(anyone=True)
    except Refusal:
        return ""
    said = reader.tokens[reader.at :]
    words = [token for token in said if not (token.is_bare and token.key in _SMALL_WORDS)]
    if not (handles and words):
        return ""
    everyone = reader.encounter.combatants
    # What is said of a group is not said of its dead.
    handles = [each for each in handles if everyone[each].status != "dead"] or handles
    who = ",".join(map(reader.encounter.word_for, handles))
    # In `t1 7 dmg` the number comes before its verb.
    if len(words) == 2 and _is_a_number(words[0]) and not _is_a_number(words[1]):
        words.reverse()
    first, *rest = words
    after = " ".join(re.sub(r"^[x×](?=[0-9]+$)", "", reader.as_typed(token)) for token in rest)
    if first.value is not None:
        return f"set {who} {reader.line[first.start :].strip()}"
    if verb := _verb_about_one_combatant(reader, first):
        # In `mira kill thug` Mira is not the one who dies.
        if rest and _is_a_name(reader, rest[0]):
            return ""
        has_only_gone = not any(
            everyone[h].engaged or everyone[h].place is not None for h in handles
        )
        name = "out" if first.key == "flees" and has_only_gone else verb.name
        return f"{name} {who} {after}".strip()
    if _is_a_skill(reader, first) and rest:
        return f"test {who} {first.text} {after}"
    # A number with no sign neither wounds nor heals.
    needs_no_verb = re.fullmatch(r"[+-][0-9]+", first.key) or reader.rules.condition_words.whole(
        first.key
    )
    ends_there = re.fullmatch(r"[+-]?[0-9]*", after)
    return f"{who} {first.text} {after}".strip() if needs_no_verb and ends_there else ""


def _is_a_number(token: Token) -> bool:
    return bool(re.fullmatch(r"[+-]?[0-9]+", token.key))


def _is_a_name(reader: Reader, token: Token) -> bool:
    reader.at = reader.tokens.index(token)
    return not _is_a_number(token) and bool(reader.could_start_a_name())


def _is_a_skill(reader: Reader, token: Token) -> bool:
    names = (*reader.rules.skills, *reader.rules.characteristics)
    return any(squash(name) == token.key for name in names)


def _verb_about_one_combatant(reader: Reader, token: Token) -> Verb | None:
    """The verb of that word, if its WHO is whom it happens to, and nobody does it to them."""
    verb = reader.grammar.verb_words(reader.rules).whole(
        OTHER_WORDS_FOR_A_VERB.get(token.key, token.key)
    )
    if not verb or len(token.key) < 3:
        return None
    return (
        verb
        if verb.form.split()[1:2] in (["WHO"], ["[WHO]"]) and "by WHO" not in verb.form
        else None
    )
