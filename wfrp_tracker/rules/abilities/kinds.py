"""The kinds of ability that both games have."""

from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import FixedChanges
from wfrp_tracker.rules.abilities.ability import Ability, UsedOn
from wfrp_tracker.rules.abilities.attack import AttackWord
from wfrp_tracker.rules.abilities.changes import Plain, changes_in
from wfrp_tracker.rules.choice import AbilityChoice
from wfrp_tracker.rules.scene import Scene


class Usable(Ability):
    """One for `use`. It is on the turn bar while nothing speaks against it."""

    used_on: ClassVar[UsedOn] = "self"
    rolls = True
    cost = ""

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        foe = (
            target.handle if target and target.is_enemy_of(owner) and self.used_on == "one" else ""
        )
        if (self.used_on == "one" and not foe) or self.why_not(scene, owner.handle, foe):
            return []
        return [AbilityChoice(f"{self.name} {self.cost}".strip(), on=foe, rolls=self.rolls)]

    def line(self, scene: Scene, owner: str) -> str:
        return f"use {scene.encounter.word_for(owner)} {self.name.lower()}"


class Hide(Plain):
    """A trait that gives AP everywhere. A printed profile has them in its AP already."""

    state, changes = "included", changes_in("ap+1")

    def brings(self, profile: Profile, gained: bool) -> FixedChanges:
        return super().brings(profile, gained) if self.rating else ()

    def least_armour(self) -> int:
        """For a profile whose AP leave it out."""
        return 0 if self.lent else self.rating or 0


class Stance(Ability):
    """Something taken on for a while, and kept as a mark of its name."""

    def tag(self, owner: Combatant) -> str:
        return self.name


def takes_on(scene: Scene, owner: str, kind: type[Ability], level: int = 1) -> None:
    scene.mark(owner, kind.name, level)
    scene.emit(Did(owner, "stance", thing=kind.name))


def word(
    about: str, *, only: str = "", second_target: bool = False, defence: str = ""
) -> AttackWord:
    return AttackWord(about, only=only, second_target=second_target, defence=defence)
