"""The verbs that hand gear over and repair it."""

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.encounter.gear_actions import Give, Loot, Repair, things_to_loot
from wfrp_tracker.engine.notation.values import by_later_words
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes, listed
from wfrp_tracker.model.vocabulary import Vocabulary


def _take_the_source(reader: Reader) -> str:
    """Take `from WHO` out of the line, wherever it stands. They may be dead."""
    start = reader.at
    for index, token in enumerate(reader.tokens[start:], start):
        if token.is_bare and token.key == "from":
            reader.at = index + 1
            source, *others = reader.whom(anyone=True, explicit=True)
            if others:
                raise Refusal("Take from one at a time.")
            del reader.tokens[index : reader.at]
            reader.at = start
            return source
    return ""


def _read_loot(reader: Reader, taker: str, source: str) -> Action:
    if taker == source:
        raise Refusal("Name two: who takes it, and from whom.")
    scene = reader.scene
    if not (has := things_to_loot(scene, source)):
        raise Refusal(f"{scene[source].name} has no gear to take.")
    if reader.take("all|everything"):
        return Loot(taker, source, tuple(has))
    words, things = Vocabulary({name: name for name in has}, by_later_words(has)), list[str]()
    while reader.next or not things:
        reader.take("an?|the")
        if not (thing := reader.match(words)):
            choice = listed([*has, "all"], "or", 20)
            if reader.next and not words.starting(reader.next.key):
                lacking = in_quotes(reader.next.text)
                raise Refusal(f"{scene[source].name} has no {lacking}. Take {choice}.")
            reader.missing(f"what to take: {choice}")
        things.append(thing)
        reader.take(",|and")
    return Loot(taker, source, tuple(dict.fromkeys(things)))


@verb(
    "give WHO THING[, THING…] [from WHO]",
    "Hand over weapons, ammunition and armour by name. With “from” it is loot, which may be “all”."
    " What is not known is kept as a note.",
    "give anka sword, shield, mail shirt",
    "give anka crossbow with 10 bolts",
    short={"WHO loots|searches WHOM": "give WHO all from WHOM"},
    section="Setting up",
)
def _give(reader: Reader) -> Action:
    source = _take_the_source(reader)
    handles = reader.whom(explicit=True)
    if source and handles[1:]:
        raise Refusal("Only one can take it.")
    if source:
        return _read_loot(reader, handles[0], source)
    catalogue, start = reader.library.catalogue(reader.rules.game), reader.at
    # Only the list's last item is still being typed.
    reader.at = max(
        [start, *(at + 1 for at, t in enumerate(reader.tokens) if t.text.endswith(","))]
    )
    reader.suggest((name.lower(), "") for name in catalogue.names)
    reader.at = start
    text = reader.rest("the gear, such as sword, mail shirt")
    everyone = reader.encounter.combatants
    gear, *others = (catalogue.gear_in(text, everyone[each].profile.weapons) for each in handles)
    if any(other != gear for other in others):
        raise Refusal("They shoot different weapons: give ammunition to one at a time.")
    if not (gear.weapons or gear.pieces or gear.counts or gear.unknown):
        raise Refusal("Say how many, as in: 10 arrows")
    return Give(handles, gear)


@verb(
    "repair WHO [THING]",
    "Mend all their damaged gear, or one weapon, piece of armour or location.",
    "repair anka",
    section="Setting up",
)
def _repair(reader: Reader) -> Action:
    handles = reader.whom()
    profile = reader.encounter.combatants[handles[0]].profile
    names = [
        *(each.name for each in profile.weapons),
        *(each.name for each in profile.pieces),
        *LOCATIONS,
    ]
    things = Vocabulary({name: name for name in names})
    reader.suggest((name.lower(), "") for name in names)
    return Repair(handles, reader.choose("weapon or armour", things) if reader.next else "")


VERBS = [_give, _repair]
