"""What a WFRP combatant may do now, for the turn bar and the forecast alike."""

from collections.abc import Iterable, Iterator
from itertools import islice

from wfrp_tracker.engine.abilities.ability import Ability, Question, ask
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stats import abilities_of, has, stats_of
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.hands import UNARMED, melee_weapon
from wfrp_tracker.engine.combat.places import Heading, gap
from wfrp_tracker.engine.combat.spells import does_damage
from wfrp_tracker.engine.combat.target_numbers import base_target
from wfrp_tracker.engine.encounter.setup_actions import SetStatus
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.turn import Turn, in_its_band
from wfrp_tracker.games.wfrp.magic_choices import magic_choices
from wfrp_tracker.games.wfrp.rules import (
    advantage,
    free_attacks,
    gear,
    grapple,
    injury,
    loading,
    movement,
)
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE, BLEEDING, BROKEN
from wfrp_tracker.games.wfrp.rules.data import FISTS
from wfrp_tracker.games.wfrp.rules.magic.invoking import LANGUAGE
from wfrp_tracker.games.wfrp.rules.manoeuvres import (
    Aim,
    Defend,
    Flee,
    NeedsContact,
    Retreat,
    Spend,
    UseInWfrp,
)
from wfrp_tracker.games.wfrp.rules.movement import Move, NeverRetreats, Sprint
from wfrp_tracker.games.wfrp.rules.recovery import HIDDEN, Hide, Recover, SpendResolve, Stand
from wfrp_tracker.games.wfrp.rules.riding_and_falling import Dismount
from wfrp_tracker.games.wfrp.rules.situation import range_band
from wfrp_tracker.games.wfrp.rules.weapon_attacks import MakeAttack
from wfrp_tracker.games.wfrp.rules.weapons import furthest_aim, serves_in_melee, skill_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon

# In melee, magic comes first only for one who is this much better at it than at arms.
_MAGIC_IN_MELEE = 20
_HELPLESS = frozenset({STUNNED, SURPRISED, UNCONSCIOUS})
# The labels of the Tests that take an Action to be rid of a Condition, and of a grapple's aims.
_STRUGGLES = {ABLAZE: "Put out the flames", ENTANGLED: "Break free"}
_GRAPPLING: dict[grapple.Aim, str] = {
    "damage": "Crush",
    "hold": "Hold tighter",
    "escape": "Get free",
}


def is_helpless(actor: Combatant) -> bool:
    """Whether the combatant can do nothing but spend Resolve."""
    held = actor.conditions
    return not _HELPLESS.isdisjoint(held) or (PRONE in held and actor.wounds == 0)


def can_fight(actor: Combatant) -> bool:
    """Whether the combatant has an Action, and may use it on more than getting away."""
    return BROKEN not in actor.conditions and not is_helpless(actor)


class BeingRidden(Question):
    """Whether a mount takes an Action of its own while it is ridden."""

    scene: Scene
    mount: str
    will_fight: bool = True


class WfrpTurn(Turn):
    """What a WFRP combatant may do as things stand."""

    attack_action, use_action, run_action = MakeAttack, UseInWfrp, Sprint

    def __init__(self, scene: Scene, actor: Combatant) -> None:
        super().__init__(scene, actor)
        self.weapons = [
            each for each in self.weapons if not loading.is_out_of_ammunition(actor, each)
        ]

    def choices(self, target: Combatant | None) -> Iterator[Choice]:
        if can_fight(self.actor):
            yield from self._ways_to_fight(target)
        elif not is_helpless(self.actor):
            yield from self.ways_to_run()
        elif target and not self.actor.engaged:
            # The Stunned and the crawling have no Action, but may still have a Move.
            yield from self.move_away(target)
        yield from self._spend_resolve()

    def _ways_to_fight(self, target: Combatant | None) -> Iterator[Choice]:
        actor = self.actor
        other = None if target is actor else target
        magic = magic_choices(self.scene, actor, target)
        attacks = list(self.attacks(other)) if other else []
        approaches = list(self.approaches(other)) if other else []
        if not (magic.suited or any(each.weapon and not each.free for each in attacks)):
            attacks, approaches = approaches + attacks, []
        near = other if other and self.can_get_to(other) else None
        yield from self.stand_up()
        yield from self.struggles()
        yield from magic.urgent
        if target and not target.is_enemy_of(actor):
            yield from self._first_aid(near) if near else ()
            yield from (*magic.suited, *attacks)
        elif self._is_better_with_magic():
            yield from (*magic.suited, *attacks)
        else:
            yield from (*attacks[:1], *magic.suited, *attacks[1:])
        yield from approaches
        yield from self.uses_of(abilities_of(self.scene, self.handle), other)
        yield from (each for each in self.gear() if each not in attacks)
        yield Choice("Defend", f"defend {self.who}", action=Defend((self.handle,)))
        if actor.engaged and self.may_leave_melee:
            yield from (self._retreat(), self._flee())
        if not actor.engaged and any(weapon.ranged for weapon in self.weapons):
            yield Choice("Aim", f"aim {self.who}", action=Aim((self.handle,)))
        if other and not actor.engaged and self.may_leave_melee:
            yield from self.move_away(other)
        yield from magic.rest
        if near and near.is_enemy_of(actor):
            yield from self._start_a_grapple(near)
        if actor.mount:
            yield Choice("Dismount", f"dismount {self.who}", action=Dismount((self.handle,)))
        yield from self._spend_group_advantage()
        yield from self._first_aid(actor)
        for friend in () if near and not near.is_enemy_of(actor) else self._friends_in_reach():
            yield from self._first_aid(friend)

    def _is_better_with_magic(self) -> bool:
        """Whether the actor has magic that does Damage, and more skill at it than at arms."""
        arts = {spell.art for spell in self.actor.profile.spells if does_damage(spell)}
        at_arms = [skill_for(self.actor, weapon) for weapon in self.weapons] if arts else []

        def best_of(skills: Iterable[str]) -> int:
            totals = (base_target(self.scene, self.handle, skill).total or 0 for skill in skills)
            return max(totals, default=0)

        at_magic = best_of(LANGUAGE if art == "spell" else "Pray" for art in arts)
        return at_magic > best_of(at_arms) + (_MAGIC_IN_MELEE if self.actor.engaged else 0)

    def ways_to_run(self) -> Iterator[Choice]:
        """What is left to the Broken."""
        if ENTANGLED in self.actor.conditions:
            yield from list(self.struggles())[:1]
        elif self.actor.engaged:
            yield from (self._flee(), self._retreat())
        else:
            yield from self._run_from_the_foes() if self.actor.place is not None else ()
            if HIDDEN not in self.actor.marks:
                yield Choice("Hide", f"hide {self.who}", action=Hide((self.handle,)))

    # Distance

    def can_get_to(self, target: Combatant) -> bool:
        """Whether the actor could strike the target in this turn, without leaving a melee."""
        if self.actor.engaged and target.handle not in self.actor.engaged:
            return (gap(self.actor, target) or 0) <= movement.REACH
        return not self._is_held_back(target) and movement.can_get_to(
            self.scene, self.handle, target.handle
        )

    def _is_held_back(self, target: Combatant) -> bool:
        return bool(self.actor.fears) and movement.is_held_back_from(
            self.scene, self.handle, target.handle
        )

    def reaches(self, target: Combatant, weapon: Weapon) -> bool:
        if (yards := gap(self.actor, target)) is None:
            return True
        if weapon.ranged:
            return yards <= (furthest_aim(self.scene, self.handle, weapon) or yards)
        return self.can_get_to(target)

    def approaches(self, target: Combatant) -> Iterator[Choice]:
        """The Move toward the target, and a Sprint if that would not get there."""
        yards = gap(self.actor, target)
        if not yards or self.actor.engaged or self._is_held_back(target):
            return
        left, heading = movement.move_left(self.scene, self.handle), Heading(target.handle)
        to_them = f"{self.who} to {self.word_for(target.handle)}"
        if left != 0:
            label = self.way_to("Move", left, yards)
            move = Move((self.handle,), heading)
            yield Choice(label, f"move {to_them}", free=True, closes_in=True, action=move)
        if left is not None and left < yards and self._may_sprint:
            sprint = Sprint((self.handle,), heading=heading)
            # A PC who could charge next round would rather not run in alone, with no blow.
            is_likely = self.actor.side != "pc" or yards > 2 * left
            line = f"sprint {to_them} {{}}"
            yield Choice("Sprint", line, "die", closes_in=is_likely, action=sprint)

    def move_away(self, target: Combatant) -> Iterator[Choice]:
        """The Move away from an enemy."""
        is_apt = gap(self.actor, target) is not None and target.is_enemy_of(self.actor)
        if is_apt and (left := movement.move_left(self.scene, self.handle)):
            line = f"move {self.who} from {self.word_for(target.handle)}"
            move = Move((self.handle,), Heading(target.handle, away=True))
            yield Choice(f"Back off {left} yd", line, free=True, action=move)

    def _run_from_the_foes(self) -> Iterator[Choice]:
        handles = (self.handle,)
        if movement.is_clear_away(self.scene, self.handle) and self.actor.side != "pc":
            yield Choice("Gone", f"out {self.who}", free=True, action=SetStatus(handles, "out"))
        yield from self.stand_up()
        if left := movement.move_left(self.scene, self.handle):
            yield Choice(f"Run {left} yd", f"flee {self.who}", free=True, action=Flee(handles))
        if self._may_sprint:
            yield Choice("Sprint away", f"sprint {self.who} {{}}", "die", action=Sprint(handles))

    @property
    def _may_sprint(self) -> bool:
        has_a_move = movement.full_move(self.scene, self.handle)
        return bool(has_a_move) and PRONE not in self.actor.conditions

    def _with_the_distance(self, choice: Choice, target: Combatant, weapon: Weapon) -> Choice:
        """The attack, labelled with the charge or the range band that the places make of it."""
        yards = gap(self.actor, target)
        if yards is None or target.handle in self.actor.engaged:
            return choice
        if weapon.ranged:
            return in_its_band(choice, range_band(weapon, yards))
        return self.as_a_charge(choice, weapon, yards) if self._is_a_charge(target) else choice

    def _is_a_charge(self, target: Combatant) -> bool:
        is_free = not (self.actor.engaged or self._is_held_back(target))
        return is_free and movement.would_be_a_charge(self.scene, self.handle, target.handle)

    # Attacks

    def attacks(self, target: Combatant) -> Iterator[Choice]:
        """Every attack on the target, the likeliest first. An empty gun has its reload instead."""
        lances = [
            weapon
            for weapon in self.weapons
            if gear.is_for_charging(self.scene, self.handle, weapon)
        ]
        is_placed = gap(self.actor, target) is not None
        for lance in lances:
            if self._is_a_charge(target) if is_placed else self._may_charge:
                yield self.attack(f"{lance.name} charge", target, lance, "charge")
        yield from self.deathblow(target)
        with_each_weapon = self._with_each_weapon(target, lances)
        yield from islice(with_each_weapon, 1)
        # What is free just now would be forgotten behind a row of other weapons.
        for attack in self.free_attacks(target):
            yield attack
            yield from self.area_attacks(target, attack.weapon) if attack.weapon else ()
        yield from with_each_weapon
        for weapon in self.weapons:
            if weapon.name not in loading.empty_weapons(self.actor) and self.reaches(
                target, weapon
            ):
                yield from self.area_attacks(target, weapon)
        if (mount := self.willing_mount) and mount != target.handle and self.can_get_to(target):
            trample = self.attack_by(self.scene[mount].name, target, (mount,))
            yield trample._replace(free=not free_attacks.action_is_spent(self.scene, mount))
        yield from self.as_a_mob(target)
        if (
            not is_placed
            and self._may_charge
            and melee_weapon(self.scene, self.handle) not in lances
        ):
            yield self.attack("Charge", target, word="charge")

    def serves_in_melee(self, weapon: Weapon) -> bool:
        return serves_in_melee(self.scene, self.handle, weapon)

    def _with_each_weapon(self, target: Combatant, lances: list[Weapon]) -> Iterator[Choice]:
        """One choice for each weapon that reaches, led by fists if no weapon will serve."""
        actor, weapons = self.actor, self.weapons
        if not weapons and self.can_get_to(target):
            yield self.attack("Attack", target)._replace(weapon=UNARMED)
        elif self.has_no_weapon_for_its_melee and self.can_get_to(target):
            yield self.attack(FISTS.name, target, FISTS)
        if lances:
            # Without a charge a lance is improvised, but still better than a bow in melee.
            weapons = sorted(
                weapons,
                key=lambda weapon: (bool(actor.engaged) and weapon.ranged, weapon in lances),
            )
        for weapon in weapons:
            if not self.reaches(target, weapon) or (weapon in lances and self._is_a_charge(target)):
                continue
            is_empty = weapon.ranged and weapon.name in loading.empty_weapons(actor)
            choice = self._reload(weapon) if is_empty else self.usual_attack(target, weapon)
            if weapon in lances:
                choice = choice._replace(label=f"{choice.label} (no charge)")
            elif not is_empty:
                choice = self._with_the_distance(choice, target, weapon)
            is_a_spare = weapon is not self.weapons[0]
            if is_a_spare and stats_of(self.scene, self.handle).is_natural(weapon):
                choice = choice._replace(shows_odds=False)
            yield choice

    @property
    def _may_charge(self) -> bool:
        is_held_back = self.actor.engaged or self.actor.conditions.keys() & {PRONE, ENTANGLED}
        return not is_held_back and melee_weapon(self.scene, self.handle) is not UNARMED

    def uses_of(self, abilities: Iterable[Ability], target: Combatant | None) -> Iterator[Choice]:
        """Each use of those abilities, leaving out any that takes a foe who is out of reach."""
        if target and not self.can_get_to(target):
            abilities = [each for each in abilities if not isinstance(each, NeedsContact)]
            uses = super().uses_of(abilities, target)
            return (each for each in uses if not isinstance(each.action, MakeAttack))
        return super().uses_of(abilities, target)

    def deathblow(self, target: Combatant) -> Iterator[Choice]:
        """A Deathblow on the target, if the actor has earned one."""
        is_earned = free_attacks.has_a_deathblow(self.scene, self.handle, target.handle)
        if is_earned and self.can_get_to(target):
            yield self.attack("Deathblow", target, word="deathblow")._replace(free=True)

    def free_attacks(self, target: Combatant) -> Iterator[Choice]:
        """Each free attack that the actor can pay for, with the likeliest weapon that will do."""
        scene, granted_by = self.scene, set()
        for weapon in (*stats_of(scene, self.handle).special_attacks, *self.weapons):
            offer = free_attacks.best_offer_for(scene, Attack(self.handle, target.handle, weapon))
            if not offer or offer.doubt or offer.ability.name in granted_by:
                continue
            if offer.cost <= advantage.held_by(scene, self.handle) and self.reaches(target, weapon):
                granted_by.add(offer.ability.name)
                name = weapon.name if offer.ability.kind == "stance" else offer.ability.name
                price = f"{offer.cost} Adv" if offer.cost else "free"
                attack = self.attack(f"{name} ({price})", target, weapon, "free")
                yield attack._replace(free=True, cost=offer.cost)

    @property
    def willing_mount(self) -> str:
        """The handle of the actor's mount, if they have one that will fight while it is ridden."""
        mount = self.actor.mount
        if (
            mount
            and ask(BeingRidden(self.scene, mount), abilities_of(self.scene, mount)).will_fight
        ):
            return mount
        return ""

    def _start_a_grapple(self, foe: Combatant) -> Iterator[Choice]:
        is_held = foe.handle in self.actor.grapples
        if not is_held and injury.can_harm(self.scene, self.handle, foe.handle):
            line = f"grapple {self.word_for(foe.handle)} {{}}"
            action = grapple.Grapple(self.handle, foe.handle)
            yield Choice("Grapple", line, "die", shows_odds=False, action=action)

    # Gear

    def gear(self) -> Iterator[Choice]:
        """The choices to reload each empty weapon, and to pick up each dropped one."""
        for weapon in stats_of(self.scene, self.handle).weapons:
            if weapon.name in loading.empty_weapons(self.actor):
                yield self._reload(weapon)
        yield from self.pick_up()

    def _reload(self, weapon: Weapon) -> Choice:
        so_far, goal = loading.progress(self.scene, self.handle, weapon)
        label = f"Reload {weapon.name} {so_far}/{goal}"
        line = loading.line_to_reload(self.scene, self.handle, weapon.name)
        action = loading.Reload((self.handle,), weapon.name)
        return Choice(label, f"{line} {{}}", "die", action=action, weapon=weapon)

    # Conditions

    def stand_up(self) -> Iterator[Choice]:
        if PRONE in self.actor.conditions:
            yield Choice("Stand up", f"stand {self.who}", free=True, action=Stand((self.handle,)))

    def struggles(self) -> Iterator[Choice]:
        """The Actions against being Ablaze or Entangled, and then those within a grapple."""
        actor = self.actor
        for key in actor.conditions:
            is_the_grapple = key == ENTANGLED and actor.held_by in actor.grapples
            if key in _STRUGGLES and key in self.scene.rules.conditions and not is_the_grapple:
                line = f"recover {self.who} {key} {{}}"
                action = Recover(self.handle, key, Attempt(self.handle, ""))
                yield Choice(_STRUGGLES[key], line, "die", action=action)
        for foe in actor.grapples[:1]:
            for aim in reversed(_GRAPPLING) if ENTANGLED in actor.conditions else _GRAPPLING:
                line = f"grapple {self.word_for(foe)} {aim} {{}}"
                contest = grapple.Grapple(self.handle, foe, aim)
                yield Choice(_GRAPPLING[aim], line, "die", action=contest)

    def _friends_in_reach(self) -> Iterator[Combatant]:
        for other in map(self.scene.__getitem__, self.scene.fighting()):
            is_a_friend = other is not self.actor and not other.is_enemy_of(self.actor)
            if is_a_friend and other.conditions and self.can_get_to(other):
                yield other

    def _first_aid(self, patient: Combatant) -> Iterator[Choice]:
        cures = {BLEEDING: "Stop own bleeding"}
        if patient is not self.actor:
            cures = {BLEEDING: f"Bandage {patient.name}", ABLAZE: f"Douse {patient.name}"}
        for key, label in cures.items():
            if key in patient.conditions:
                line = f"recover {self.word_for(patient.handle)} {key} by {self.who} {{}}"
                action = Recover(patient.handle, key, Attempt(self.handle, ""))
                yield Choice(label, line, "die", action=action)

    def _spend_resolve(self) -> Iterator[Choice]:
        actor = self.actor
        if not actor.points.get("resolve"):
            return
        for key in actor.conditions:
            if key in self.scene.rules.conditions and not (key == PRONE and actor.wounds == 0):
                label, line = f"Resolve: shed {key.title()}", f"resolve {self.who} {key}"
                yield Choice(label, line, action=SpendResolve((self.handle,), key))

    # Leaving melee, and Group Advantage

    @property
    def may_leave_melee(self) -> bool:
        return not has(self.scene, self.handle, NeverRetreats)

    def _retreat(self) -> Choice:
        return Choice("Retreat", f"retreat {self.who} {{}}", "die", action=Retreat((self.handle,)))

    def _flee(self) -> Choice:
        return Choice("Flee", f"flee {self.who} {{}}", "die", action=Flee((self.handle,)))

    def _spend_group_advantage(self) -> Iterator[Choice]:
        pool = advantage.held_by(self.scene, self.handle)
        for what, cost in advantage.system(self.scene).spends.items():
            if cost <= pool and (what != "leave" or self.actor.engaged):
                label, line = f"{what.title()} ({cost})", f"spend {self.who} {what}"
                yield Choice(label, line, action=Spend((self.handle,), what, cost))
