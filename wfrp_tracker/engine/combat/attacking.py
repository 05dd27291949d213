"""What the attacks of both games share: who attacks with what, circumstances, and stray shots."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from wfrp_tracker.engine.abilities.ability import AttackWord
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.stat_changes import DEFENCE
from wfrp_tracker.engine.abilities.stats import need_bonus, stats_of
from wfrp_tracker.engine.action import Action, with_members
from wfrp_tracker.engine.combat.amounts import for_this_line
from wfrp_tracker.engine.combat.combatant_state import turn_in_a_mob
from wfrp_tracker.engine.combat.engagement import can_be_engaged, engage
from wfrp_tracker.engine.combat.hands import UNARMED, choose_weapon, weapon_named
from wfrp_tracker.engine.combat.target_numbers import OVER_THE_LIMIT, TestTarget
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import DiceDue, Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import MissingNumber, QuestionForGM, Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import Text, as_token, listed, pluralise, signed

LocationTable = Sequence[tuple[int, Location]]
"""Each hit location with the highest roll that strikes it, in rising order."""


class DeclaredAttack(Action):
    """An `attack` line, as it is stored. Each game's subclass says how one attack is made."""

    # Several attackers are a mob: all are Engaged, and then each attacks in turn.
    attackers: Annotated[tuple[Text, ...], Field(min_length=1)]
    target: Text
    # With no weapon named, each attacker uses the one that suits best.
    weapon: Text = ""
    words: tuple[Text, ...] = ()
    modifiers: Terms = ()
    # Changes that last only for this line, such as `damage+2`.
    changes: Changes = ()
    # These four, and the words and modifiers, are explained in `Attack`.
    called: Location | None = None
    at: Location | None = None
    also: tuple[Text, ...] = ()
    opposed: bool = False
    # Whether a mob shares its attacks out among the enemy, and does not all go for the target.
    spread: bool = False
    # Those whom its area leaves out, although their places are inside it.
    spared: tuple[Text, ...] = ()

    def known_words(self) -> Mapping[str, AttackWord]:
        """Every word that an attack may have in this game."""
        raise NotImplementedError

    def weapon_preferences(self, scene: Scene, attacker: str) -> list[Callable[[Weapon], bool]]:
        """What to look for in a weapon when none was named, the most pressing first."""
        return []

    def make(self, scene: Scene, attack: Attack) -> object:
        """Carry out one attacker's attack."""
        raise NotImplementedError

    def parties(self) -> Iterable[str]:
        return *self.attackers, self.target, *self.also

    def regrouped(self, old: Sequence[str], new: Sequence[str]) -> Self | None:
        attackers = with_members(self.attackers, old, new)
        targets = with_members((self.target, *self.also), old, new)
        if not (attackers and targets):
            return None
        return self.but(attackers=attackers, target=targets[0], also=targets[1:])

    def carry_out(self, scene: Scene) -> None:
        own = tuple(change for change in self.changes if change[0] != DEFENCE)
        defenders = tuple(change for change in self.changes if change[0] == DEFENCE)
        with (
            for_this_line(scene, self.attackers, own),
            for_this_line(scene, (self.target, *self.also), defenders),
        ):
            if len(self.attackers) > 1:
                self._attack_as_a_mob(scene)
            else:
                self.make(scene, self._attack_by(scene, self.attackers[0], self.target))

    def _attack_as_a_mob(self, scene: Scene) -> None:
        """Engage them all, so that every blow counts the outnumbering; then let each attack."""
        able = [handle for handle in self.attackers if UNCONSCIOUS not in scene[handle].conditions]
        mob = able or self.attackers
        targets = shared_out(scene, mob, self.target) if self.spread else [self.target] * len(mob)
        attacks = [self._attack_by(scene, *pair) for pair in zip(mob, targets, strict=True)]
        for attack in attacks:
            check_parties(scene, attack)
            if not attack.weapon.ranged and can_be_engaged(scene[attack.target]):
                engage(scene, attack.attacker, attack.target)
        idle = []
        for index, attack in enumerate(attacks):
            if scene[attack.target].status != "in":
                idle.append(scene[attack.attacker].name)
                continue
            with turn_in_a_mob(scene, attack.attacker, self.attackers):
                if not scene[attack.target].status == scene[attack.attacker].status == "in":
                    continue
                try:
                    self.make(scene, attack)
                except DiceDue:
                    if left := attacks[index + 1 :]:
                        whom = listed(dict.fromkeys(scene[each.target].name for each in left))
                        more = pluralise(len(left), "more attack")
                        scene.preview.outlook.append(f"Then {more}, on {whom}.")
                    raise
        if idle:
            scene.advise("", f"That leaves nothing for {listed(idle)} to attack.")

    def _attack_by(self, scene: Scene, attacker: str, target: str) -> Attack:
        return Attack(
            attacker,
            target,
            self._weapon_of(scene, attacker),
            frozenset(self.words),
            self.modifiers,
            self.called,
            self.at,
            self.also,
            opposed=self.opposed,
            in_a_mob=len(self.attackers) > 1,
            was_engaged=bool(scene[attacker].engaged),
        )

    def _weapon_of(self, scene: Scene, attacker: str) -> Weapon:
        """The weapon that was named, or else the best. It must suit the attack's words."""
        known = self.known_words() if self.words else {}
        only = {word: known[word].only for word in self.words if word in known and known[word].only}
        if self.weapon:
            weapon = weapon_named(scene, attacker, self.weapon)
        else:
            suits = [lambda weapon: _kind(weapon) in only.values()] if only else []
            preferences = self.weapon_preferences(scene, attacker)
            weapon = choose_weapon(scene, attacker, *suits, *preferences)
        for word, kind in only.items():
            if kind != _kind(weapon):
                cause = f"“{word}” is for {kind} attacks, and {weapon.name} is {_kind(weapon)}."
                if weapon.sounds_ranged and not weapon.ranged:
                    who, as_ranged = scene.encounter.word_for(attacker), weapon.but(ranged=True)
                    raise Refusal(cause, first=f"set {who} weapon={as_ranged.as_typed}")
                raise Refusal(cause)
        return weapon


def shared_out(scene: Scene, mob: Sequence[str], target: str) -> list[str]:
    """Whom each of a mob attacks, when it spreads out.

    The Engaged keep to their own opponents while those stand. The first of the rest takes the
    target, and each after it whoever is least beset among the target's side at that place.
    """
    aim, is_down = scene[target], scene.rules.play.is_down
    beset = {
        other.handle: len(other.engaged)
        for other in (aim, *scene.encounter.in_order)
        if other.place == aim.place
        and not (is_down(other) or other.is_enemy_of(aim) or other.rider or other.secret)
    }
    targets: list[str] = []
    for member in mob:
        if opponents := [each for each in scene[member].engaged if not is_down(scene[each])]:
            targets.append(target if target in opponents else opponents[0])
            continue
        least_beset = min(beset, key=beset.__getitem__, default=target)
        targets.append(least_beset if target in targets else target)
        if targets[-1] in beset:
            beset[targets[-1]] += 1
    return targets


def _kind(weapon: Weapon) -> str:
    return "ranged" if weapon.ranged else "melee"


def range_words(ranges: Mapping[str, int]) -> dict[str, AttackWord]:
    """An attack word for each range band, from its modifier."""
    return {
        word: AttackWord(f"{signed(points)} at this range", "range", "ranged")
        for word, points in ranges.items()
    }


def location_at(table: LocationTable, roll: int) -> Location:
    """The hit location that a roll strikes."""
    return next(location for highest, location in table if roll <= highest)


def check_parties(scene: Scene, attack: Attack) -> None:
    """Refuse an attack by or on one who is out of the fight, on oneself, or by the Unconscious."""
    attacker = scene[attack.attacker]
    for handle in (attack.attacker, attack.target, *attack.also):
        party = scene[handle]
        if party.status != "in":
            state = "is dead" if party.status == "dead" else "has left the fight"
            raise Refusal(
                f"{party.name} {state}.", first=f"back {scene.encounter.word_for(handle)}"
            )
    if attack.attacker in (attack.target, *attack.also) and not attack.may_hit_its_user:
        raise Refusal(f"{attacker.name} is the attacker: name someone else as the target.")
    if UNCONSCIOUS in attacker.conditions:
        raise Refusal(f"{attacker.name} is Unconscious, and cannot attack.")


def weapon_damage(scene: Scene, handle: str, weapon: Weapon) -> Terms:
    """The weapon's Damage before dice and SL, with any SB. A missing number is asked for."""
    if weapon.damage is None:
        name = "Weapon" if weapon is UNARMED else weapon.name
        line = f"set {scene.encounter.word_for(handle)} weapon={name}:"
        whose, who = scene[handle].name, scene.encounter.word_for(handle)
        question = QuestionForGM(
            f"{whose}'s weapon and Damage?" if weapon is UNARMED else f"{whose}'s {name} Damage?",
            f"Sword {scene.rules.example_damage}"
            if weapon is UNARMED
            else scene.rules.example_damage,
            partial(_line_to_arm, who, weapon.but(name=name)),
        )
        raise MissingNumber(f"{whose} has no weapon with a known Damage: {line}…", line, question)
    if weapon.plus_sb:
        need_bonus(scene, handle, "s")
    return stats_of(scene, handle).damage_terms(weapon) or ()


def _line_to_arm(who: str, weapon: Weapon, said: str) -> str:
    """The `set` line for a weapon that the GM gave as `8`, `Axe SB+4` or `Bow:7:ranged`.

    It is empty if that cannot be read. A weapon whose name sounds ranged is taken to be.
    """
    parts = re.fullmatch(r"(?i)(?:([^\W\d_][^:\d\"]*?)[ :]+)??(\+?(?:\d|sb\b)\S*)", said)
    if parts is None:
        return ""
    weapon = weapon.but(name=(parts[1] or weapon.name).title())
    weapon = weapon.but(ranged=weapon.ranged or weapon.sounds_ranged)
    name, _, tags = weapon.as_typed.partition("::")
    typed = ":".join(filter(None, (name, parts[2], tags)))
    return f"set {who} weapon={as_token(typed)}"


def mean_dice(weapon: Weapon) -> Terms:
    """The average of the weapon's Damage dice, rounded down."""
    return (("", weapon.dice * (weapon.sides + 1) // 2),)


def missing_attack_numbers(scene: Scene, handle: str, known: Iterable[str] = ()) -> list[str]:
    """The names of the numbers that the combatant needs in order to fight, and does not have.

    `known` are the keys of any characteristics that a skill stands in for.
    """
    stats = stats_of(scene, handle)
    known = {*known, *stats.scores}
    used = [
        choose_weapon(scene, handle),
        choose_weapon(scene, handle, lambda weapon: not weapon.ranged),
    ]
    needs = {
        "Wounds": stats.profile.max_wounds is not None,
        "T": "t" in known,
        "WS": "ws" in known,
        "BS": "bs" in known or not any(weapon.ranged for weapon in used),
        "a weapon": all(weapon.damage is not None for weapon in used),
        "S": "s" in known or not any(weapon.plus_sb for weapon in used),
    }
    return [what for what, is_known in needs.items() if not is_known]


class Circumstance(NamedTuple):
    """Something such as darkness or cover, which an attack word adds to the attacker's Test."""

    # Its name in the sum.
    label: str
    # Its modifier in melee, and to a shot. The word is refused where that is 0.
    melee: int
    ranged: int
    # When it applies, for help.
    about: str
    # Two circumstances of one group contradict each other.
    group: str = ""

    @property
    def word(self) -> AttackWord:
        """The attack word that stands for the circumstance."""
        if not self.ranged:
            only, points = "melee", signed(self.melee)
        elif not self.melee:
            only, points = "ranged", signed(self.ranged)
        elif self.melee == self.ranged:
            only, points = "", signed(self.melee)
        else:
            only, points = "", f"{signed(self.melee)}, or {signed(self.ranged)} on a shot,"
        return AttackWord(f"{points} {self.about}", self.group, only)


def circumstance_modifiers(attack: Attack, known: Mapping[str, Circumstance]) -> Terms:
    """The modifiers of the circumstances that the attack's words name."""
    if not attack.words:
        return ()
    return tuple(
        (circumstance.label, circumstance.ranged if attack.weapon.ranged else circumstance.melee)
        for word, circumstance in known.items()
        if word in attack.words
    )


def roll_stray_victim(scene: Scene, attack: Attack, among: Sequence[str]) -> str:
    """Pick at random whom a stray shot hits, and return their handle."""
    if len(among) == 1:
        return among[0]
    roll = scene.plain_die(attack.attacker, "stray", "Whom it hits", len(among)) or 1
    return among[roll - 1]


def without_the_penalty(target: TestTarget, penalty: int) -> TestTarget:
    """The target number as it would have been without one of its penalties.

    What the limit on modifiers has given back already is not given back twice.
    """
    given_back = dict(target.modifiers).get(OVER_THE_LIMIT, 0)
    relief = 0 if given_back < 0 else max(0, -penalty - given_back)
    return target._replace(modifiers=(*target.modifiers, ("", relief)))
