"""What a spell, a prayer or a psychic power does to its targets, once it has worked."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence
from typing import ClassVar

from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import need_bonus
from wfrp_tracker.engine.combat.amounts import (
    amount_of,
    require_amounts,
    resolve_changes,
    rolled_terms,
)
from wfrp_tracker.engine.combat.areas import caught_by_a_spell
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.overcasting import overcast
from wfrp_tracker.engine.combat.spells import (
    damage_formula,
    does_damage,
    has_a_duration,
    with_duration,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Effect, Magic
from wfrp_tracker.model.events import Invoked, Terms
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import listed


def require_numbers(scene: Scene, caster: str, spell: Spell, targets: Sequence[str]) -> None:
    """Refuse a spell that would need a number that someone has not been given.

    Call this before the roll: to refuse only the rolls that work would load the dice.
    """
    if does_damage(spell) and "notb" not in spell.tags:
        for target in targets:
            need_bonus(scene, target, "t")
    require_amounts(scene, caster, spell.changes)


class Landing(ABC):
    """One spell, prayer or power taking effect. Each game fills in the steps that are its own.

    The overcasts are spent first. Then each target that it reaches takes its Damage, its
    healing, its Conditions and its lasting effect, in that order.
    """

    # What the caster lacked, if some of those who were named are left out.
    shortfall: ClassVar[str]

    def __init__(self, scene: Scene, caster: str, spell: Spell, conditions: Container[str]) -> None:
        self.scene = scene
        self.caster = caster
        self.spell = spell
        # The tags that name a Condition in this game.
        self.conditions = conditions
        # What the spell leaves on each target, once the overcasts have settled its duration.
        self.effect: Effect | None = None

    def land(
        self, invoked: Invoked, named: Sequence[str], asked_for: Terms, spared: Container[str]
    ) -> tuple[str, ...]:
        """Log the success, and bring it to as many of the `named` as it can take. Return those.

        `asked_for` are the overcasts that the caster wants before any go on targets or duration.
        An area also takes all who are inside it, but for the `spared`.
        """
        scene = self.scene
        bought = overcast(scene, self.caster, self.spell, named, asked_for, invoked.picks)
        on_area = dict(bought.spent).get("area", 0)
        targets = caught_by_a_spell(scene, self.caster, self.spell, bought.targets, spared, on_area)
        scene.emit(invoked.but(targets=targets, spent=bought.spent))
        self.spell = self.spell.but(tags=bought.tags)
        self.effect = self._lasting_effect(bought.durations)
        self.deliver_to_all(targets)
        if left_out := named[len(bought.targets) :]:
            names = listed(scene[handle].name for handle in left_out)
            scene.warn(self.caster, f"has {self.shortfall} to reach {names}.")
        return targets

    def deliver_to_all(self, targets: Sequence[str]) -> None:
        """Bring the spell to each target who is still in the fight, each in its own exchange."""
        for index, target in enumerate(targets):
            if index:
                self.scene.begin_exchange()
            if self.scene[target].status == "in":
                self.deliver(target)

    def take_effect(self, target: str) -> None:
        """Do all that the spell does to one target, whom it has reached."""
        scene, tags = self.scene, self.spell.tags
        if does_damage(self.spell):
            base = rolled_terms(scene, self.caster, damage_formula(self.spell), "Damage", "dmg")
            if not self.strike(target, base):
                return
        self.add_side_effects(target)
        if scene[target].status != "in":
            return
        if "heal" in tags:
            self.heal(target, self.amount(tags["heal"], "Healing"))
        for tag, stacks in tags.items():
            if tag in self.conditions:
                self.inflict(target, tag, self.amount(stacks or "1", tag.title()))
        if self.effect and scene[target].status == "in":
            self.leave_effect(target, self.effect)

    def amount(self, formula: str, about: str) -> int:
        """Work out one of the spell's amounts by the caster's numbers. `about` labels any die."""
        return amount_of(self.scene, self.caster, formula, about)

    def new_blow(self, target: str, location: Location, base: Terms) -> Blow:
        """The spell's Damage, past armour or Toughness if its tags say so."""
        blow = Blow(self.scene, target, location, base, by=self.caster)
        blow.past_armour = "noap" in self.spell.tags
        blow.past_toughness = "notb" in self.spell.tags
        return blow

    def _lasting_effect(self, durations: int) -> Effect | None:
        scene, spell = self.scene, self.spell
        if not (spell.changes or has_a_duration(spell.tags) or "sustained" in spell.tags):
            return None
        extendable = "extend" in spell.tags or "sustained" in spell.tags
        effect = Effect(
            spell.name,
            changes=resolve_changes(scene, self.caster, spell.changes, spell.name),
            magic=Magic(self.caster, spell.art, spell.cn or 0, extendable),
        )
        return with_duration(scene, self.caster, effect, spell.tags, durations)

    # Each game's own steps

    @abstractmethod
    def deliver(self, target: str) -> None:
        """Make any Test to touch or to resist, and call `take_effect` if the spell gets through."""

    @abstractmethod
    def strike(self, target: str, base: Terms) -> bool:
        """Deal the spell's Damage from that sum. Return whether the rest of the spell follows."""

    @abstractmethod
    def heal(self, target: str, amount: int) -> None:
        """Give back up to that many Wounds."""

    @abstractmethod
    def inflict(self, target: str, condition: str, stacks: int) -> None:
        """Give a Condition that the spell's tags name."""

    def add_side_effects(self, target: str) -> None:  # noqa: B027
        """Do what the game adds to the spell's own tags, such as a Lore's effect."""

    def leave_effect(self, target: str, effect: Effect) -> None:
        """Put the spell's lasting effect on the target."""
        give_effect(self.scene, target, effect)
