"""Each of WFRP's deeds in words, to follow the name of whoever did it."""

from collections.abc import Callable

from wfrp_tracker.games.shared.display import COMMON_DEEDS
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import pluralise, signed

DEEDS: dict[str, Callable[[Did], str]] = {
    **COMMON_DEEDS,
    "defend": lambda did: f"is on the defensive: {signed(did.amount or 0)} to defend",
    "aim": lambda did: f"aims: {signed(did.amount or 0)} on the next shot",
    "first": lambda did: f"will go first in round {did.amount}",
    "hide": lambda _: "hides",
    "unhide": lambda _: "is no longer hidden",
    "rest": lambda did: f"rests for {pluralise(did.amount or 0, 'hour')}",
    "strike back": lambda did: f"strikes back ({did.thing})",
    "ward": lambda _: "shrugs the blow off",
    "lie": lambda did: f"lies at 0 Wounds: round {did.amount} of {did.thing} before Unconscious",
    "gripped": lambda did: f"is in the grip of {did.thing}",
    "freed": lambda did: f"is rid of {did.thing}",
    "renewed": lambda did: f"may use {did.thing} again",
    "no critical": lambda did: f"takes no Critical Wound ({did.thing})",
    "not surprised": lambda did: f"is not Surprised ({did.thing})",
    "withstood": lambda did: f"has no damage to the {did.thing}",
    "weapon damaged": lambda did: f"has the {did.thing} damaged: −1 Damage",
    "weapon ruined": lambda did: f"has the {did.thing} ruined: it is only an improvised weapon",
    "misfire": lambda did: f"has the {did.thing} misfire",
    "reloading": lambda did: f"is reloading: {did.amount} of {did.thing}",
    "reloaded": lambda did: f"has reloaded the {did.thing}",
    "reload interrupted": lambda did: f"must start again on reloading the {did.thing}",
    "driven back": lambda did: f"is driven back {pluralise(did.amount or 0, 'yard')}",
    "feint": lambda did: f"has {signed(did.amount or 0)} SL for the next attack on that foe",
    "mount": lambda _: "mounts",
    "dismount": lambda _: "is no longer mounted",
    "land": lambda _: "lands safely",
    "sprint": lambda did: (
        f"sprints {pluralise(did.amount or 0, 'yard')} beyond a run of {did.thing}"
    ),
    "ready": lambda did: f"may cast {did.thing} at CN 0 next round",
    "finish": lambda _: "completes the Extended Test",
}
