"""In words, the deeds that both games have, to follow the name of whoever did them."""

from collections.abc import Callable

from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import counted

COMMON_DEEDS: dict[str, Callable[[Did], str]] = {
    "wait": lambda _: "waits, and will go last",
    "wield": lambda did: f"wields {did.thing}",
    "suffer": lambda did: f"suffers: {did.thing}",
    "sleep": lambda _: "sleeps for a night",
    "rest days": lambda did: f"rests for {counted(did.amount or 0, 'day')}",
    "use": lambda did: f"uses {did.thing}",
    "stance": lambda did: f"is {did.thing}",
    "stance over": lambda did: f"is no longer {did.thing}",
    "immune": lambda did: f"is unharmed ({did.thing})",
    "weapon dropped": lambda did: f"loses hold of the {did.thing}",
    "weapon destroyed": lambda did: f"has the {did.thing} destroyed",
    "grapple": lambda _: "takes hold: they are grappling",
    "break off": lambda _: "gets out of the grapple",
    "leave": lambda _: "leaves the melee",
    "shakes off": lambda did: f"shakes off {did.amount} {did.thing}",
}
