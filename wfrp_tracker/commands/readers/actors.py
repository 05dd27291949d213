"""Reading who acts: `by WHO`, wherever it stands, and whom a line means when it has none."""

from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.engine.combat.target_numbers import most_skilled_at
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.vocabulary import Vocabulary

BY = Vocabulary({"by": "by"})


def read_actor_ahead(reader: Reader, does: str) -> str:
    """The one who acts: whoever a later `by` names, or else the active combatant.

    `does` is the verb for a refusal, as in “Name just one who casts”.
    """
    who, *others = actors_ahead(reader) or (reader.encounter.active or "",)
    if others or not who:
        why = "Name just one" if others else "It is nobody's turn: say"
        raise Refusal(f"{why} who {does}, with “by WHO”.")
    return who


def actors_ahead(reader: Reader) -> tuple[str, ...]:
    """Those whom a later `by WHO` names. Nothing is taken, since other words may come first."""
    start = reader.at
    actors: tuple[str, ...] = ()
    for index, token in enumerate(reader.tokens):
        if index >= start and token.is_bare and token.key == "by":
            reader.at = index + 1
            actors = reader.whom(explicit=True)
    reader.at = start
    return actors


def skip_the_actor(reader: Reader) -> None:
    """Step over a next `by WHO`, which has been read ahead."""
    if reader.keyword("by"):
        reader.who(explicit=True)


def read_healer(reader: Reader, patient: str, skill: str) -> str:
    """Take `by WHO`. Left out, the healer is the best at that skill on the patient's side."""
    if reader.keyword("by"):
        return reader.who(explicit=True)
    everyone = reader.encounter.combatants
    healer = most_skilled_at(
        skill, (each for each in everyone.values() if not each.is_enemy_of(everyone[patient]))
    )
    if healer is None:
        reader.missing(f"by WHO, as nobody here is trained in {skill}")
    return healer.handle
