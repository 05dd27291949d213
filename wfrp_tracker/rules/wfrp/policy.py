"""How a WFRP combatant plays a turn in the forecast."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from wfrp_tracker.model.encounter import Fear
from wfrp_tracker.model.refusal import Lacking
from wfrp_tracker.rules import memory
from wfrp_tracker.rules.abilities.ability import Played
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.hooks import abilities_of
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.attack import lacks_to_attack
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.hands import choose_weapon
from wfrp_tracker.rules.policy import Policy, Turn, has_casters, others_hit, points_held, to_play
from wfrp_tracker.rules.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.spells import spell_of
from wfrp_tracker.rules.targets import trained_total
from wfrp_tracker.rules.wfrp import advantage, free_attacks, loading, psychology
from wfrp_tracker.rules.wfrp.condition_table import ABLAZE, BROKEN
from wfrp_tracker.rules.wfrp.conditions import is_down
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.magic import mishaps
from wfrp_tracker.rules.wfrp.magic.casting import Cast
from wfrp_tracker.rules.wfrp.magic.prayer import Pray
from wfrp_tracker.rules.wfrp.recovery import recover, stand
from wfrp_tracker.rules.wfrp.using import UseInWfrp
from wfrp_tracker.rules.wfrp.weapon_abilities import serves_in_melee
from wfrp_tracker.rules.wfrp.weapon_attacks import make_attack

_ABOUT = (
    "Each attacks once a turn, or casts their best damaging spell if that does more, and then"
    " makes every free attack. Fear, Terror, Frenzy, abilities and effects count. A PC rerolls"
    " failures while Fortune lasts. The Stunned and Broken do nothing. 0 Wounds is down."
)
_IDLE = frozenset({STUNNED, BROKEN, SURPRISED})
_MOST_FREE_ATTACKS = 8


def _lacks(scene: Scene, handle: str) -> list[str]:
    skills = {"ws": "Melee", "bs": "Ranged"}
    trained = (key for key, skill in skills.items() if trained_total(scene[handle], skill))
    return lacks_to_attack(scene, handle, trained)


def _confront(scene: Scene, newcomers: Sequence[str]) -> None:
    for source, others in psychology.meetings(scene, newcomers) if _has_dread(scene) else ():
        fresh = [h for h in others if all(f.source not in ("", source) for f in scene[h].fears)]
        for (kind, rating), victims in psychology.who_must_test(scene, source, fresh).items():
            dread = psychology.Terrify if kind == psychology.TERROR else psychology.Frighten
            for victim in victims:
                with suppress(Lacking):
                    dread((victim,), Fear(rating, source)).carry_out(scene)


def _has_dread(scene: Scene) -> bool:
    profiles = [each.profile for each in scene.everyone.values()]
    unusual = any(each.traits or each.size != profiles[0].size for each in profiles)
    return edition(scene).psychology and (
        unusual or any(c.effects for c in scene.everyone.values())
    )


def _take_turn(scene: Scene, turn: Turn) -> None:
    who, fighter = turn.who, scene[turn.who]
    if fighter.conditions and not _gets_free(scene, who):
        return
    if is_able := bool(abilities_of(scene, who)):
        _use(scene, turn, "first")
    if turn.spell:
        invoke = Cast if spell_of(fighter, "spell", turn.spell) else Pray
        invoke(who, turn.spell, turn.caught).carry_out(scene)
        scene.change(who, last_target=turn.target)
    elif not (is_able and _use(scene, turn, "action")):
        words = [w for each in to_play(scene, turn, "word") for w in each.words] if is_able else ()
        _attack(scene, turn, frozenset(words))
    if is_able or fighter.profile.size != scene[turn.target].profile.size:
        _follow_up(scene, turn)
    if mount := fighter.mount and scene[who].mount:
        willing = not any(a.will_not_fight_ridden(scene, mount) for a in abilities_of(scene, mount))
        if willing and (its := _on_those_left(scene, turn._replace(who=mount, spell=""))):
            _take_turn(scene, its)


def _gets_free(scene: Scene, who: str) -> bool:
    """Return whether the Action is still theirs."""
    conditions = scene[who].conditions
    if not _IDLE.isdisjoint(conditions):
        return False
    if PRONE in conditions:
        stand(scene, who)
    for condition, characteristic in ((ABLAZE, "ag"), (ENTANGLED, "s")):
        known = characteristic in scene[who].profile.characteristics
        if known and condition in conditions and condition in scene.rules.conditions:
            recover(scene, who, condition, Attempt(who, ""))
            return False
    return True


def _use(scene: Scene, turn: Turn, when: Played) -> bool:
    """What works on its owner is tried once a fight, as it may cost every Action."""
    for each in to_play(scene, turn, when):
        if not memory.recall(scene[turn.who], "fight", tried := f"tried {each.name}"):
            memory.remember(scene, turn.who, "fight", tried, each.used_on == "self")
            targets = (turn.target,) if each.used_on == "one" else ()
            with suppress(Lacking):
                UseInWfrp(turn.who, each.name, targets).carry_out(scene)
                return True
    return False


def _attack(scene: Scene, turn: Turn, words: frozenset[str]) -> None:
    who = turn.who
    weapon = choose_weapon(scene, who)
    if weapon.ranged and scene[who].engaged:
        weapon = choose_weapon(scene, who, partial(serves_in_melee, scene, who))
    if weapon.ranged and weapon.name in loading.unloaded(scene[who]):
        loading.reload(scene, who, weapon)
    else:
        also = others_hit(scene, turn, weapon) if weapon.ranged and not words else ()
        make_attack(scene, Attack(who, turn.target, weapon, words, also=also))


def _on_those_left(scene: Scene, turn: Turn) -> Turn | None:
    """None if the last blow has ended it, for either side."""
    foes = [each for each in turn.foes if not is_down(scene[each])]
    if not foes or is_down(scene[turn.who]) or not _IDLE.isdisjoint(scene[turn.who].conditions):
        return None
    near = [each for each in foes if each in scene[turn.who].engaged] or foes
    return turn._replace(target=turn.target if turn.target in foes else near[0], foes=foes)


def _follow_up(scene: Scene, turn: Turn) -> None:
    if now := _on_those_left(scene, turn):
        _use(scene, now, "free")
    for _ in range(_MOST_FREE_ATTACKS):
        now = _on_those_left(scene, turn)
        if not (attack := now and (_deathblow(scene, now) or _free_attack(scene, now))):
            return
        make_attack(scene, attack)


def _deathblow(scene: Scene, turn: Turn) -> Attack | None:
    weapon, near = (
        choose_weapon(scene, turn.who, lambda each: not each.ranged),
        scene[turn.who].engaged,
    )
    due = (h for h in turn.foes if h in near and free_attacks.has_a_deathblow(scene, turn.who, h))
    return next((Attack(turn.who, each, weapon, frozenset({"deathblow"})) for each in due), None)


def _free_attack(scene: Scene, turn: Turn) -> Attack | None:
    """The dearest that they can pay for."""
    numbers, held, found = numbers_of(scene, turn.who), advantage.held_by(scene, turn.who), []
    for weapon in (choose_weapon(scene, turn.who), *numbers.weapons, *numbers.special_attacks):
        attack = Attack(turn.who, turn.target, weapon, frozenset({"free"}))
        grant = free_attacks.grant_for(scene, attack)
        is_known = weapon.damage is not None and not (weapon.ranged and "bs" not in numbers.scores)
        if grant and is_known and not grant.doubt and grant.cost <= held:
            found.append((grant.cost, attack._replace(also=others_hit(scene, turn, weapon))))
    return max(found, key=lambda pair: pair[0], default=(0, None))[1]


def _left_out(scene: Scene) -> list[str]:
    found, everyone = points_held(scene, "fate", "resolve", "resilience"), scene.fighting()
    causes = [a.name for h in everyone for a in abilities_of(scene, h) if a.causes]
    if not edition(scene).psychology:
        found += [f"{each} (Core rules only)" for each in causes]
    elif any(psychology.meetings(scene, everyone)):
        unknown = (h for h in everyone if psychology.nerve(scene, h, "").base is None)
        found += [f"{scene[each].name}'s Cool (not known)" for each in unknown]
    if has_casters(scene):
        found += ["channelling", "dispelling"]
        found += [] if mishaps.MINOR in scene.tables else ["Miscasts (no table)"]
    if "body" not in scene.tables:
        found.append("what Criticals do (no table)")
    return [*found, "deflecting", "charges"]


POLICY = Policy(_ABOUT, _lacks, _confront, _take_turn, _left_out)
