"""Which of their choices a sensible WFRP fighter picks in the forecast."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wfrp_tracker.engine.abilities.kinds import Usable, WhenPlayed
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.attacking import missing_attack_numbers
from wfrp_tracker.engine.combat.d100 import CausesFear
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.places import gap, is_laid_out
from wfrp_tracker.engine.combat.target_numbers import trained_total
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.tactics import Fighter, Tactics, has_casters, points_held
from wfrp_tracker.games.wfrp.magic_choices import cast_or_pray
from wfrp_tracker.games.wfrp.rules import psychology
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE
from wfrp_tracker.games.wfrp.rules.conditions import is_down
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.loading import Reload
from wfrp_tracker.games.wfrp.rules.movement import full_move, movement_of
from wfrp_tracker.games.wfrp.turn import WfrpTurn, can_fight, is_helpless
from wfrp_tracker.model.encounter import Fear

_ABOUT = (
    "Each attacks once a turn, or casts their best damaging spell if that does more, and then"
    " makes every free attack. Fear, Terror, Frenzy, abilities and effects count. A PC rerolls"
    " failures while Fortune lasts. The Stunned do nothing, and the Broken only run. With places,"
    " each shoots while they can, or else closes in and charges. 0 Wounds is down. Where you have"
    " no table of Criticals or mishaps, the tracker's own is used."
)
_MOST_FURTHER_BLOWS = 8


def _take_turn(fighter: Fighter) -> None:
    """Get up or get free; use the Action; take all that is free; and let a mount do the same."""
    if not can_fight(fighter.combatant):
        if fighter.combatant.place is not None and not is_helpless(fighter.combatant):
            _run_away(fighter)
        return
    if PRONE in fighter.combatant.conditions:
        fighter.takes_one_of(_turn(fighter).stand_up())
    is_beset = ABLAZE in fighter.combatant.conditions or ENTANGLED in fighter.combatant.conditions
    if is_beset and fighter.takes_one_of(_turn(fighter).struggles()):
        return
    _use_an_ability(fighter, "first")
    if not (_cast(fighter) or _use_an_ability(fighter, "action") or _attack(fighter)):
        _close_the_distance(fighter)
    if _may_have_further_blows(fighter):
        _follow_up(fighter)
    if fighter.combatant.mount and (handle := _turn(fighter).willing_mount):
        mount = replace(fighter, handle=handle, spell="")
        if _finds_a_target(mount):
            _take_turn(mount)


def _turn(fighter: Fighter) -> WfrpTurn:
    return WfrpTurn(fighter.scene, fighter.combatant)


def _use_an_ability(fighter: Fighter, when: WhenPlayed) -> bool:
    """Use an ability that is played at this point, and return whether there was one.

    One that works on its owner is tried once a fight, as it might otherwise cost every Action.
    """
    for ability in fighter.abilities_played(when):
        if (fighter.handle, ability.name) in fighter.tried:
            continue
        for choice in _turn(fighter).uses_of([ability], fighter.scene[fighter.target]):
            if isinstance(ability, Usable) and ability.used_on == "self":
                fighter.tried.add((fighter.handle, ability.name))
            if fighter.takes(choice):
                return True
    return False


def _cast(fighter: Fighter) -> bool:
    """Cast the spell that the fighter prefers to their weapons, and return whether they could."""
    scene, caster = fighter.scene, fighter.combatant
    return any(
        fighter.casts(cast_or_pray(scene, caster, spell, scene[fighter.target]), spell)
        for spell in caster.profile.spells
        if spell.name == fighter.spell
    )


def _attack(fighter: Fighter) -> bool:
    """Take the likeliest attack, or reload for it, and return whether there was one to take.

    A talent such as Dual Wielder improves on it.
    """
    turn, target = _turn(fighter), fighter.scene[fighter.target]
    talents = fighter.abilities_played("word")
    for choice in turn.attacks(target):
        if choice.weapon and not choice.free:
            is_loaded = not isinstance(choice.action, Reload)
            if talents and is_loaded and fighter.takes_one_of(turn.uses_of(talents, target)):
                return True
            if fighter.takes(choice):
                return True
    return False


def _close_the_distance(fighter: Fighter) -> None:
    """Move toward the target. Then shoot if that is in range; or sprint, if too far to charge."""
    scene = fighter.scene
    moves = (each for each in _turn(fighter).approaches(scene[fighter.target]) if each.free)
    fighter.takes_one_of(moves)
    yards = gap(fighter.combatant, scene[fighter.target]) or 0
    if not (_cast(fighter) or _attack(fighter)) and yards > (full_move(scene, fighter.handle) or 0):
        fighter.takes_one_of(_turn(fighter).approaches(scene[fighter.target]))


def _run_away(fighter: Fighter) -> None:
    """Use the Move and then the Action to get away, as the Broken must."""
    for _ in ("Move", "Action"):
        if can_be_engaged(fighter.combatant) and not is_helpless(fighter.combatant):
            fighter.takes_one_of(_turn(fighter).ways_to_run())


def _may_have_further_blows(fighter: Fighter) -> bool:
    """Whether the fighter has what a free attack or a Deathblow comes of: an ability, or Size."""
    sizes = fighter.combatant.profile.size, fighter.scene[fighter.target].profile.size
    return sizes[0] != sizes[1] or bool(abilities_of(fighter.scene, fighter.handle))


def _follow_up(fighter: Fighter) -> None:
    """Use a free ability, and then deal every Deathblow and free attack."""
    if fighter.abilities_played("free") and _finds_a_target(fighter):
        _use_an_ability(fighter, "free")
    for _ in range(_MOST_FURTHER_BLOWS):
        if not (_finds_a_target(fighter) and fighter.takes_one_of(_further_blows(fighter))):
            return


def _further_blows(fighter: Fighter) -> Iterator[Choice]:
    """The Deathblows on foes in melee, and then the free attacks, the costliest first."""
    scene, turn = fighter.scene, _turn(fighter)
    for foe in fighter.foes:
        if foe in turn.actor.engaged:
            yield from turn.deathblow(scene[foe])
    for choice in sorted(turn.free_attacks(scene[fighter.target]), key=lambda each: -each.cost):
        if choice.weapon and choice.weapon.damage is not None:
            yield choice


def _finds_a_target(fighter: Fighter) -> bool:
    """Turn to another foe if the target is down. Return whether the fighter can still fight one."""
    own = fighter.combatant
    fighter.foes = [each for each in fighter.foes if not is_down(fighter.scene[each])]
    if not fighter.foes or is_down(own) or not can_fight(own):
        return False
    if fighter.target not in fighter.foes:
        in_melee = (each for each in fighter.foes if each in own.engaged)
        fighter.target = next(in_melee, fighter.foes[0])
    return True


def _tests_of_nerve(scene: Scene, newcomers: Sequence[str]) -> Iterator[Action]:
    """A Test against each source of Fear or Terror, for each who does not fear it already."""
    if not (edition(scene).psychology and _may_cause_fear(scene)):
        return
    for source, others in psychology.sources_of_dread(scene, newcomers):
        fresh = [
            handle
            for handle in others
            if all(fear.source not in ("", source) for fear in scene[handle].fears)
        ]
        for (kind, rating), victims in psychology.who_must_test(scene, source, fresh).items():
            test = psychology.Terrify if kind == psychology.TERROR else psychology.Frighten
            for victim in victims:
                yield test((victim,), Fear(rating, source))


def _may_cause_fear(scene: Scene) -> bool:
    """Whether anyone has what Fear comes of: a trait, an effect, or another Size."""
    everyone = scene.everyone.values()
    sizes = {each.profile.size for each in everyone}
    return len(sizes) > 1 or any(each.profile.traits or each.effects for each in everyone)


def _lacks(scene: Scene, handle: str) -> list[str]:
    skills = {"ws": "Melee", "bs": "Ranged"}
    trained = (key for key, skill in skills.items() if trained_total(scene[handle], skill))
    lacks = missing_attack_numbers(scene, handle, trained)
    has_no_pace = scene[handle].place is not None and movement_of(scene, handle) is None
    return [*lacks, "M"] if has_no_pace else lacks


def _left_out(scene: Scene) -> list[str]:
    found, everyone = points_held(scene, "fate", "resolve", "resilience"), scene.fighting()
    causes = [
        ability.name
        for handle in everyone
        for ability in abilities_of(scene, handle)
        if isinstance(ability, CausesFear | psychology.CausesTerror)
    ]
    if not edition(scene).psychology:
        found += [f"{each} (Core rules only)" for each in causes]
    elif any(psychology.sources_of_dread(scene, everyone)):
        unknown = (
            handle for handle in everyone if psychology.cool_target(scene, handle, "").base is None
        )
        found += [f"{scene[each].name}'s Cool (not known)" for each in unknown]
    if has_casters(scene):
        found += ["channelling", "dispelling"]
    return [*found, "deflecting", *([] if is_laid_out(scene.encounter) else ["charges"])]


TACTICS = Tactics(_ABOUT, _lacks, _tests_of_nerve, _take_turn, _left_out)
