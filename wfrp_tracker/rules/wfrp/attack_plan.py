"""What the turn bar asks about a parry."""

from wfrp_tracker.rules.wfrp.defence import skill_to_parry
from wfrp_tracker.rules.wfrp.weapon_abilities import abilities_to_parry

__all__ = ["abilities_to_parry", "skill_to_parry"]
