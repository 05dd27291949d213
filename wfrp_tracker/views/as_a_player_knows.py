"""The fight as the players know it, from which their sheets and their choices are made.

Nobody secret is in it, and every foe has the same stand-in numbers. So nothing that the rules work
out from it can give anything away.
"""

from collections.abc import Collection

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import RULESETS, scene_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.views.players import effects_on, names_known_to_players, without_preparations
from wfrp_tracker.views.sightings import Sightings

_STAND_IN_SCORE, _STAND_IN_WOUNDS = 30, 10


def scene_as_known(history: History) -> Scene:
    """The party as it is, less any secret effect; and a stand-in for everyone else in sight."""
    encounter = history.encounter
    known = names_known_to_players(history, Sightings(history))
    here = [handle for handle in encounter.order if handle in known]
    everyone = {}
    for handle in here:
        combatant = without_preparations(encounter, encounter.combatants[handle])
        rider = encounter.combatants.get(combatant.rider)
        if combatant.side == "pc" or (rider and rider.side == "pc"):
            felt = (*combatant.injuries, *effects_on(history, known, combatant))
            combatant = combatant.but(effects=felt, unnamed=())
        else:
            combatant = _stand_in_for(combatant, encounter.rules)
        everyone[handle] = _tied_only_to(here, combatant).but(name=known[handle][0])
    return scene_of(
        encounter.but(
            combatants=everyone,
            removed={},
            order=tuple(here),
            active=encounter.active if encounter.active in here else None,
            waiting=(),
            answers={},
        )
    )


def _stand_in_for(other: Combatant, rules_name: str) -> Combatant:
    rules = RULESETS[rules_name]
    scores = dict.fromkeys(rules.characteristics, _STAND_IN_SCORE)
    profile = Profile(
        "", rules.game, other.side, characteristics=scores, max_wounds=_STAND_IN_WOUNDS
    )
    in_plain_sight = (
        "serial",
        "status",
        "conditions",
        "place",
        "engaged",
        "grapples",
        "mount",
        "rider",
    )
    return Combatant(
        other.handle,
        "",
        profile,
        lost=_STAND_IN_WOUNDS if rules.play.is_down(other) else min(1, other.lost),
        **{name: getattr(other, name) for name in in_plain_sight},
    )


def _tied_only_to(here: Collection[str], combatant: Combatant) -> Combatant:
    """The combatant with no mention of anyone who is not `here`."""
    handles = {
        name: getattr(combatant, name) for name in ("mount", "rider", "held_by", "last_target")
    }
    return combatant.but(
        **{name: handle if handle in here else "" for name, handle in handles.items()},
        engaged={handle: since for handle, since in combatant.engaged.items() if handle in here},
        grapples=tuple(handle for handle in combatant.grapples if handle in here),
        fears=tuple(
            fear if fear.source in here else fear.but(source="") for fear in combatant.fears
        ),
    )
