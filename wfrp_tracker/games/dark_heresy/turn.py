"""What a Dark Heresy combatant may do now, for the turn bar and the forecast alike."""

from collections.abc import Iterable, Iterator

from wfrp_tracker.engine.abilities.stats import abilities_of, has
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.areas import is_in_range
from wfrp_tracker.engine.combat.hands import UNARMED
from wfrp_tracker.engine.combat.places import Heading, gap
from wfrp_tracker.engine.combat.spells import does_damage, is_helpful
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import (
    actions,
    conditions,
    fate,
    first_aid,
    guns,
    movement,
)
from wfrp_tracker.games.dark_heresy.rules.actions import BASIC_ACTIONS, OVERWATCH, TakeAction
from wfrp_tracker.games.dark_heresy.rules.conditions import SNARED
from wfrp_tracker.games.dark_heresy.rules.data import FISTS, is_full_game
from wfrp_tracker.games.dark_heresy.rules.powers import Manifest
from wfrp_tracker.games.dark_heresy.rules.situation import longest_shot, range_band
from wfrp_tracker.games.dark_heresy.rules.turn_tests import RollTurnTest
from wfrp_tracker.games.dark_heresy.rules.weapon_attacks import MakeAttack
from wfrp_tracker.games.shared.turn import Turn, in_its_band
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import as_token

# The verbs of the basic actions that come before all else, when they can be taken.
_URGENT = ("extinguish", "unjam")
_PACE_LABELS = {"half": "Move", "full": "Full move", "run": "Run"}
_HINT_FOR_COVER = "its AP, from 4 for a crate to 32"


class DarkHeresyTurn(Turn):
    """What a Dark Heresy combatant may do with what is left of their turn."""

    attack_action, use_action, run_action = MakeAttack, TakeAction, movement.Run

    def __init__(self, scene: Scene, actor: Combatant) -> None:
        super().__init__(scene, actor)
        self.halves_left = actions.halves_left(scene, actor.handle)
        self.has_a_full_action = self.halves_left == actions.HALVES["full"]
        self.can_act = self.halves_left > 0 and not conditions.disabled_by(actor)
        if not (actor.engaged or actor.wielding):
            # Until their hands are known, a gun is likelier than a blade or a grenade.
            self.weapons.sort(key=lambda weapon: not weapon.ranged or "thrown" in weapon.qualities)

    def choices(self, target: Combatant | None) -> Iterator[Choice]:
        if not self.can_act:
            yield from self._overwatch_of_foes()
        elif struggles := list(self.struggles()):
            yield from struggles
            if SNARED in self.actor.conditions:
                yield from self._overwatch_of_foes()
        else:
            yield from self._overwatch_of_foes()
            yield from self.flight()
            yield from self._ways_to_fight(target)
        yield from fate.choices(self.scene, self.actor)

    def _ways_to_fight(self, target: Combatant | None) -> Iterator[Choice]:
        """All that is open to one who is free to act, the likeliest first."""
        actor = self.actor
        other = None if target is actor else target
        attacks = list(self.attacks(other)) if other else []
        powers, aid = list(self._powers(target)), list(self._first_aid(target))
        empty = [gun for gun in guns.guns_of(actor) if self.is_out_of_action(gun)]
        is_unarmed_at_range = not (actor.engaged or guns.guns_of(actor))
        yield from self.basic_actions(_URGENT, other)
        yield from self.stand_up()
        yield from self.reloads(empty)
        approaches = list(self.approaches(other)) if other else []
        if not any(each.weapon for each in attacks):
            attacks, approaches = approaches[:1] + attacks, approaches[1:]
        if target and not target.is_enemy_of(actor):
            yield from (*aid, *powers, *attacks)
        elif is_unarmed_at_range and any(map(does_damage, actor.profile.spells)):
            yield from (*powers, *attacks, *aid)
        else:
            yield from (*attacks[:1], *powers, *attacks[1:], *aid)
        yield from self.uses_of(abilities_of(self.scene, self.handle), other)
        yield from approaches
        yield from self._aiming_and_moving(other)
        yield from self.basic_actions(
            (verb for verb in BASIC_ACTIONS if verb not in _URGENT), other
        )
        yield from self.reloads(gun for gun in guns.guns_of(actor) if gun not in empty)
        yield from self.pick_up()

    # Distance

    def reaches(self, target: Combatant, weapon: Weapon) -> bool:
        metres = gap(self.actor, target)
        if metres is None or metres <= movement.REACH or target.handle in self.actor.engaged:
            return True
        if weapon.ranged:
            return metres <= (longest_shot(self.scene, self.handle, weapon) or metres)
        if self.actor.engaged or not self.has_a_full_action:
            return False
        return self._would_charge(target) or metres <= self._metres_at("half")

    def _metres_at(self, pace: str) -> int:
        return movement.metres_at(self.scene, self.handle, pace) or 0

    def _would_charge(self, target: Combatant) -> bool:
        return movement.would_be_a_charge(self.scene, self.handle, target.handle)

    def approaches(self, target: Combatant) -> Iterator[Choice]:
        """The moves toward the target. A Run leads unless a full move would set up a charge."""
        metres = gap(self.actor, target) or 0
        if metres <= movement.REACH or self.actor.engaged:
            return
        paces = ["half"]
        if self.has_a_full_action and metres > self._metres_at("half"):
            is_far = metres > self._metres_at("full") + self._metres_at("charge")
            paces = ["run", "full", "half"] if is_far else ["full", "run", "half"]
        for pace in paces:
            if length := self._metres_at(pace):
                label = self.way_to(_PACE_LABELS[pace], length, metres)
                yield self._move(label, pace, Heading(target.handle))._replace(closes_in=True)

    def _move(self, label: str, pace: str, heading: Heading) -> Choice:
        handles = (self.handle,)
        where = f"{'from' if heading.away else 'to'} {self.word_for(heading.who)}"
        if pace == "run":
            return Choice(label, f"run {self.who} {where}", action=movement.Run(handles, heading))
        move = movement.Move(handles, "half" if pace == "half" else "full", heading)
        return Choice(label, f"move {self.who} {pace} {where}", action=move)

    def flight(self) -> Iterator[Choice]:
        """The Run from the foes, for one who has a place and must flee."""
        is_able = self.actor.place is not None and self.has_a_full_action
        if is_able and has(self.scene, self.handle, movement.MustFlee):
            action = TakeAction(self.handle, BASIC_ACTIONS["flee"].name)
            yield Choice(f"Flee {self._metres_at('run')} m", f"flee {self.who}", action=action)

    def _with_the_distance(self, choice: Choice, target: Combatant, weapon: Weapon) -> Choice:
        """The attack, labelled with the charge or the range band that the places make of it."""
        metres = gap(self.actor, target)
        if metres is None or target.handle in self.actor.engaged:
            return choice
        if weapon.ranged:
            return in_its_band(choice, range_band(self.scene, self.handle, weapon, metres))
        return self.as_a_charge(choice, weapon, metres) if self._would_charge(target) else choice

    # Attacks

    def attacks(self, target: Combatant) -> Iterator[Choice]:
        """Every attack on the target, the likeliest first."""
        actor = self.actor
        ready = [w for w in self.weapons if self._is_ready(w) and self.reaches(target, w)]
        if not self.weapons and self.reaches(target, UNARMED):
            yield self.attack("Attack", target)._replace(weapon=UNARMED)
        for weapon in ready:
            yield self._with_the_distance(self.usual_attack(target, weapon), target, weapon)
            yield from self.area_attacks(target, weapon)
            yield from self.bursts(target, weapon)
            yield from self._suppressing_fire(target, weapon)
        if ready or not self.weapons:
            yield from self.as_a_mob(target)
        if not self.reaches(target, FISTS):
            return
        if all(weapon.ranged for weapon in self.weapons):
            if actor.engaged and self.weapons:
                yield self.attack(FISTS.name, target, FISTS)
        elif self.has_a_full_action and actor.engaged:
            yield self.attack("All-out", target, word="allout")
            yield self.attack("Guarded", target, word="guarded")
        elif self.has_a_full_action and gap(actor, target) is None:
            yield self.attack("Charge", target, word="charge")

    def serves_in_melee(self, weapon: Weapon) -> bool:
        return not guns.is_too_long_for_melee(self.scene, self.handle, weapon)

    def _is_ready(self, weapon: Weapon) -> bool:
        """Whether the actor could attack with that weapon just now."""
        return not (
            self.is_out_of_action(weapon)
            or not self.serves_in_melee(weapon)
            or guns.why_not_fire(self.scene, self.handle, weapon)
        )

    def bursts(self, target: Combatant, weapon: Weapon) -> Iterator[Choice]:
        """The semi-auto and then the full-auto burst, if the weapon has them and there is time."""
        for mode in ("semi", "auto"):
            if weapon.qualities.get(mode) and self.has_a_full_action:
                yield self.attack(f"{weapon.name} {mode}", target, weapon, mode)

    def _suppressing_fire(self, target: Combatant, weapon: Weapon) -> Iterator[Choice]:
        if weapon.qualities.get("auto") and self.has_a_full_action:
            others = self.other_foes(target)
            foes = ",".join(map(self.word_for, (target.handle, *others)))
            line = f"suppress {foes} with {as_token(weapon.name)} {{}}"
            fire = MakeAttack(
                (self.handle,), target.handle, weapon.name, ("suppress",), also=others
            )
            yield Choice("Suppress all foes", line, "die", shows_odds=False, action=fire)

    def _overwatch_of_foes(self) -> Iterator[Choice]:
        """The shot of each foe on overwatch. It asks for no die, so bare dice stay the actor's."""
        for handle in self.scene.fighting():
            foe = self.scene[handle]
            if OVERWATCH in foe.marks and foe.is_enemy_of(self.actor):
                line = f"attack {self.who} by {self.word_for(handle)}"
                shot = MakeAttack((handle,), self.handle)
                yield Choice(f"{foe.name}: overwatch", line, pressing=True, action=shot)

    # Guns

    def is_out_of_action(self, weapon: Weapon) -> bool:
        """Whether that weapon is jammed or empty."""
        return guns.is_jammed(self.actor, weapon) or guns.rounds_left(self.actor, weapon) == 0

    def reloads(self, weapons: Iterable[Weapon]) -> Iterator[Choice]:
        """A choice for each of those guns that a reload would help, if there is time for it."""
        for gun in weapons:
            if guns.is_jammed(self.actor, gun):
                # Only in the quick-start does a reload clear a jam.
                would_help = not is_full_game(self.scene)
            else:
                would_help = guns.fired_mark(gun) in self.actor.marks
            length = guns.time_to_reload(self.scene, gun)
            if would_help and actions.HALVES[length] <= self.halves_left:
                line = f"reload {self.who} with {as_token(gun.name)}"
                action = guns.Reload((self.handle,), gun.name)
                yield Choice(f"Reload {gun.name}", line, action=action, weapon=gun)

    # Psychic powers

    def _powers(self, target: Combatant | None) -> Iterator[Choice]:
        """The choice to manifest each power, with those that do damage first."""
        for power in sorted(self.actor.profile.spells, key=lambda power: not does_damage(power)):
            yield from self.manifest(power, target)

    def manifest(self, power: Spell, target: Combatant | None) -> Iterator[Choice]:
        """The choice to manifest that power: on the target if it suits them, else on oneself."""
        helps = is_helpful(self.scene.rules, power)
        is_too_slow = "full" in power.tags and not self.has_a_full_action
        is_too_far = (
            target and not helps and not is_in_range(self.scene, self.handle, power, target.handle)
        )
        if is_too_slow or is_too_far or (target is self.actor and not helps):
            return
        line, action = f"manifest {as_token(power.name.lower())}", Manifest(self.handle, power.name)
        is_at_a_foe = target and target.is_enemy_of(self.actor)
        suits_the_target = not helps if is_at_a_foe else "you" not in power.tags
        if (
            target
            and suits_the_target
            and is_in_range(self.scene, self.handle, power, target.handle)
        ):
            line += f" at {self.word_for(target.handle)} {{}}"
            yield Choice(power.name, line, "die", action=action.but(targets=(target.handle,)))
        else:
            yield Choice(f"{power.name} (self)", f"{line} {{}}", "die", action=action)

    # Other actions

    def struggles(self) -> Iterator[Choice]:
        """All that is left to one who is Snared or in a grapple, and nothing for anyone else."""
        actor = self.actor
        if SNARED in actor.conditions:
            test = RollTurnTest((self.handle,), SNARED)
            yield Choice("Get free", f"roll {self.who} snared {{}}", "die", action=test)
        elif actor.grapples:
            foe = actor.grapples[0]
            line = f"grapple {self.word_for(foe)}"
            contest = TakeAction(self.handle, BASIC_ACTIONS["grapple"].name, (foe,))
            if actor.held_by in actor.grapples:
                yield Choice("Get free", f"{line} {{}}", "die", action=contest)
                take_hold = contest.but(way="hold")
                yield Choice("Take hold", f"{line} hold {{}}", "die", action=take_hold)
            else:
                yield Choice("Crush", f"{line} {{}}", "die", action=contest)

    def stand_up(self) -> Iterator[Choice]:
        if PRONE in self.actor.conditions:
            stand = movement.Stand((self.handle,))
            yield Choice("Stand up", f"stand {self.who}", free=True, action=stand)

    def aim(self, length: actions.Length) -> Choice:
        label = "Aim" if length == "half" else "Full aim"
        return Choice(label, f"aim {self.who} {length}", action=actions.Aim((self.handle,), length))

    def _aiming_and_moving(self, target: Combatant | None) -> Iterator[Choice]:
        handles, is_placed = (self.handle,), self.actor.place is not None
        yield self.aim("half")
        if not is_placed:
            yield Choice("Move", f"move {self.who} half", action=movement.Move(handles, "half"))
        elif target and target.place is not None and not self.actor.engaged:
            away = Heading(target.handle, away=True)
            yield self._move(f"Back off {self._metres_at('half')} m", "half", away)
        yield Choice("Take cover…", f"cover {self.who} {{}}", "number", what=_HINT_FOR_COVER)
        if self.has_a_full_action:
            yield self.aim("full")
            if not is_placed:
                yield Choice("Run", f"run {self.who}", action=movement.Run(handles))

    def basic_actions(self, verbs: Iterable[str], target: Combatant | None) -> Iterator[Choice]:
        """Each of the basic actions with those verbs that may be taken now."""
        for verb in verbs:
            ability = BASIC_ACTIONS[verb]()
            for use in ability.choices(self.scene, self.actor, target):
                parties = f"{self.word_for(use.on)} by {self.who}" if use.on else self.who
                action = TakeAction(self.handle, ability.name, (use.on,) if use.on else ())
                if use.rolls:
                    line = f"{verb} {parties} {{}}"
                    yield Choice(use.label, line, "die", shows_odds=not use.on, action=action)
                else:
                    yield Choice(use.label, f"{verb} {parties}", action=action)

    def _first_aid(self, target: Combatant | None) -> Iterator[Choice]:
        """What the actor could do for each friend, and first for one who is the target."""
        if not self.has_a_full_action:
            return
        first = [target.handle] if target else []
        for handle in dict.fromkeys(first + self.scene.fighting()):
            if not self.scene[handle].is_enemy_of(self.actor):
                yield from first_aid.aid_for(self.scene, self.actor, [self.scene[handle]])
