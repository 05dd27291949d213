"""What a combatant may do now: the choices that both games have.

The turn bar shows all of a `Turn`'s choices, and the forecast picks among them by a game's
tactics. Each kind of choice has a method, and is made only when it is asked for.
"""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, tagged
from wfrp_tracker.engine.abilities.attack_moments import CoversAnArea
from wfrp_tracker.engine.abilities.kinds import Voluntary
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.triggers import UseAbility
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.choice import AbilityChoice, Choice
from wfrp_tracker.engine.combat.attacking import DeclaredAttack, shared_out
from wfrp_tracker.engine.combat.hands import UNARMED, Wield, in_hand
from wfrp_tracker.engine.combat.places import gap, in_units
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, kind_of
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import as_token

_LARGEST_MOB = 12
_HINT_FOR_A_SHOT = "such as 23 or 23 long"


def weapons_by_likelihood(scene: Scene, attacker: Combatant) -> list[Weapon]:
    """The attacker's weapons with those in hand first, or the melee ones first when Engaged."""
    weapons: list[Weapon] = []
    for weapon in (*in_hand(scene, attacker.handle), *stats_of(scene, attacker.handle).weapons):
        if weapon not in weapons:
            weapons.append(weapon)
    if attacker.engaged:
        weapons.sort(key=lambda weapon: weapon.ranged)
    return weapons


def covers_an_area(scene: Scene, owner: str, weapon: Weapon) -> bool:
    """Whether one attack with that weapon may have several targets, as with a Blast."""
    return bool(tagged(stats_of(scene, owner).of_weapon(weapon), CoversAnArea))


def in_its_band(shot: Choice, band: str) -> Choice:
    """The choice of a shot, labelled with its range band unless that is the ordinary one."""
    band = band.replace("pointblank", "point blank")
    return shot._replace(label=shot.label if band == "normal" else f"{shot.label}, {band}", what="")


def is_by_a_mob(action: Action | None) -> bool:
    """Whether several make that attack, or that move, together."""
    if isinstance(action, DeclaredAttack):
        return len(action.attackers) > 1
    return isinstance(action, ForEach) and len(action.who) > 1


class Turn:
    """What the `actor` may do as things stand. It is out of date once the scene changes.

    Each game has a subclass. The lines of its choices take the actor to be the active combatant.
    """

    # The game's own kinds of Action for an attack, for using an ability, and for a turn of running.
    attack_action: ClassVar[type[DeclaredAttack]]
    use_action: ClassVar[type[UseAbility]]
    run_action: ClassVar[type[ForEach]]

    def __init__(self, scene: Scene, actor: Combatant) -> None:
        self.scene, self.actor, self.handle = scene, actor, actor.handle
        self.word_for = scene.encounter.word_for
        self.weapons = weapons_by_likelihood(scene, actor)

    @classmethod
    def choices_of(cls, scene: Scene, actor: Combatant, target: Combatant | None) -> list[Choice]:
        """All that the turn bar shows for that actor. A foe would rather act with its mob."""
        turn = cls(scene, actor)
        choices = list(turn.choices(target))
        if actor.side != "foe":
            return choices
        attacks = [choice for choice in choices if isinstance(choice.action, DeclaredAttack)]
        if mob := next((each for each in attacks if is_by_a_mob(each.action)), None):
            first = choices.index(attacks[0])
            choices.insert(first, choices.pop(choices.index(mob)))
        if run := next((each for each in choices if isinstance(each.action, cls.run_action)), None):
            at = choices.index(run)
            choices[at:at] = turn.with_their_mob(run)
        return choices

    def choices(self, target: Combatant | None) -> Iterator[Choice]:
        """Everything that the actor may do, the likeliest first. The target may be the actor."""
        raise NotImplementedError

    @property
    def who(self) -> str:
        """The word for the actor in a line."""
        return self.word_for(self.handle)

    # Distance

    def reaches(self, target: Combatant, weapon: Weapon) -> bool:
        """Whether the distance allows an attack with that weapon. With no places, it does."""
        raise NotImplementedError

    def way_to(self, pace: str, length: int | None, distance: int) -> str:
        """The label of a move toward someone, such as `Move: 16 of 40 yd`."""
        whole = in_units(self.scene, distance)
        return f"{pace}: {length} of {whole}" if length and length < distance else f"{pace} {whole}"

    def as_a_charge(self, blow: Choice, weapon: Weapon, distance: int) -> Choice:
        """The choice of a blow, labelled as the charge that the distance makes of it."""
        is_the_likeliest = weapon is next(
            (each for each in self.weapons if not each.ranged), weapon
        )
        charge = f"Charge {in_units(self.scene, distance)}"
        return blow._replace(label=charge if is_the_likeliest else f"{blow.label} charge")

    # Attacks

    def serves_in_melee(self, weapon: Weapon) -> bool:
        """Whether the actor, if Engaged, could still use that weapon, as they could a pistol."""
        raise NotImplementedError

    @property
    def has_no_weapon_for_its_melee(self) -> bool:
        """Whether the actor is Engaged, and armed with nothing but the likes of a bow."""
        is_armed_in_melee = bool(self.actor.engaged and self.weapons)
        return is_armed_in_melee and not any(map(self.serves_in_melee, self.weapons))

    def attack(
        self, label: str, target: Combatant, weapon: Weapon | None = None, word: str = ""
    ) -> Choice:
        """An attack on the target. With no `weapon`, it is with whichever the rules would take."""
        line, action = self._declare(target, weapon.name if weapon else "", word)
        return Choice(label, line, "die", action=action, weapon=weapon)

    def usual_attack(self, target: Combatant, weapon: Weapon) -> Choice:
        """An ordinary attack with one of the actor's weapons. An only weapon goes unnamed."""
        line, action = self._declare(target, weapon.name if len(self.weapons) > 1 else "")
        hint = _HINT_FOR_A_SHOT if weapon.ranged else ""
        return Choice(weapon.name, line, "die", what=hint, action=action, weapon=weapon)

    def _declare(self, target: Combatant, weapon: str, word: str = "") -> tuple[str, Action]:
        """The line of an attack, and the Action that it reads as."""
        line = f"attack {self.word_for(target.handle)}"
        if weapon:
            line += f" with {as_token(weapon)}"
        if word:
            line += f" {word}"
        action = self.attack_action((self.handle,), target.handle, weapon, (word,) if word else ())
        return f"{line} {{}}", action

    def attack_by(
        self, label: str, target: Combatant, attackers: tuple[str, ...], *, spread: bool = False
    ) -> Choice:
        """An attack by a mount or a mob. With `spread`, a mob shares out its attacks."""
        by = ",".join(map(self.word_for, attackers)) + (" spread" if spread else "")
        line = f"attack {self.word_for(target.handle)} by {by} {{}}"
        return Choice(
            label, line, "die", action=self.attack_action(attackers, target.handle, spread=spread)
        )

    def as_a_mob(self, target: Combatant) -> Iterator[Choice]:
        """An attack together with the others of the actor's kind, if any are free to join in."""
        willing = (
            other for other in self.scene.encounter.in_order if self.may_join_a_mob(other, target)
        )
        mob = tuple(member.handle for member in willing)[:_LARGEST_MOB]
        if len(mob) > 1 and self.handle in mob and self.actor.is_enemy_of(target):
            attacked = set(shared_out(self.scene, mob, target.handle))
            spread, ways = attacked != {target.handle}, list[Choice]()
            if target.handle in attacked:
                ways.append(self.attack_by(f"Mob of {len(mob)}", target, mob, spread=spread))
            if spread and not any(self._has_another_foe(self.scene[each], target) for each in mob):
                ways.append(self.attack_by(f"All {len(mob)} on one", target, mob))
            yield from (way._replace(shows_odds=False) for way in ways)

    def with_their_mob(self, run: Choice) -> Iterator[Choice]:
        """A foe's run, made together with the others of its kind who stand free at its place."""
        mob = tuple(
            other.handle
            for other in self.scene.encounter.in_order
            if self._is_free_to_join(other)
            and other.place == self.actor.place
            and not other.engaged
        )
        if run.action and self.actor.place is not None and len(mob) > 1 and self.handle in mob:
            line = run.line.replace(f" {self.who} ", f" {','.join(map(self.word_for, mob))} ", 1)
            label, action = (
                f"Mob of {len(mob)}: {run.label.partition(':')[0].lower()}",
                run.action.but(who=mob),
            )
            yield run._replace(label=label, line=line, action=action, shows_odds=False)

    def _has_another_foe(self, member: Combatant, target: Combatant) -> bool:
        """Whether another of the actor's kind is in a melee that the target is not in."""
        return (
            member is not self.actor
            and bool(member.engaged)
            and target.handle not in member.engaged
        )

    def _is_free_to_join(self, other: Combatant) -> bool:
        """Whether the other is of the actor's kind, and able to act, with its turn to come."""
        actor, rules = self.actor, self.scene.rules.conditions
        is_alike = (kind_of(other), other.side) == (kind_of(actor), actor.side)
        has_a_turn = other.acted != self.scene.encounter.round and not other.rider
        is_barred = any(rules[key].bars for key in other.conditions if key in rules)
        return is_alike and other.status == "in" and has_a_turn and not is_barred

    def may_join_a_mob(self, other: Combatant, target: Combatant) -> bool:
        if not self._is_free_to_join(other):
            return False
        turn = type(self)(self.scene, other)
        if turn.has_no_weapon_for_its_melee:
            return False
        if other.place is None or self._has_another_foe(other, target):
            return True
        return any(turn.reaches(target, weapon) for weapon in turn.weapons or [UNARMED])

    def other_foes(self, target: Combatant) -> tuple[str, ...]:
        """The handles of all the actor's foes but the target."""
        foes = (
            handle for handle in self.scene.fighting() if self.scene[handle].is_enemy_of(self.actor)
        )
        return tuple(handle for handle in foes if handle != target.handle)

    def area_attacks(self, target: Combatant, weapon: Weapon) -> Iterator[Choice]:
        """The attacks on more foes than the target, if that weapon covers an area.

        With places there are none, as the usual attack takes all who are inside.
        """
        is_placed = gap(self.actor, target) is not None
        if is_placed or not covers_an_area(self.scene, self.handle, weapon):
            return
        others, with_it = self.other_foes(target), f"with {as_token(weapon.name)}"
        if others:
            line = f"attack {','.join(map(self.word_for, (target.handle, *others)))} {with_it} {{}}"
            action = self.attack_action((self.handle,), target.handle, weapon.name, also=others)
            yield Choice(f"{weapon.name} at all foes", line, "die", shows_odds=False, action=action)
        if len(others) > 1:
            line = f"attack {self.word_for(target.handle)} {with_it} also="
            yield Choice(f"{weapon.name} at some…", line, "more")

    # Abilities and gear

    def uses_of(self, abilities: Iterable[Ability], target: Combatant | None) -> Iterator[Choice]:
        """Each way in which the actor may use those abilities now, but for free attacks."""
        for ability in tagged(abilities, Voluntary):
            for use in ability.choices(self.scene, self.actor, target):
                if not use.attack_word:
                    yield self._use(ability, use)
                elif target:
                    yield self.attack(use.label, target, word=use.attack_word)

    def _use(self, ability: Ability, use: AbilityChoice) -> Choice:
        on = f"on {self.word_for(use.on)}" if use.on else ""
        parts = ("use", self.who, ability.name.lower(), use.way, on, "{}" if use.rolls else "")
        action = self.use_action(self.handle, ability.name, (use.on,) if use.on else (), use.way)
        line = " ".join(filter(None, parts))
        return Choice(use.label, line, "die" if use.rolls else "", action=action)

    def pick_up(self) -> Iterator[Choice]:
        """A choice for each weapon that the actor has dropped."""
        for name, how in self.actor.weapons_lost.items():
            if how == "dropped":
                line = f"wield {self.who} {as_token(name)}"
                yield Choice(f"Pick up {name}", line, action=Wield((self.handle,), (name,)))
