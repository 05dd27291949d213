"""The verbs of a WFRP melee: attacking, Advantage, and getting away."""

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, signed
from wfrp_tracker.rules.attack import Attack, AttackWord, range_words, read_attack
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.engagement import disengage, part
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.tests import read_test_options
from wfrp_tracker.rules.verbs.verb import Action, Reader, for_each, verb
from wfrp_tracker.rules.wfrp import advantage, conditions
from wfrp_tracker.rules.wfrp.attack import make_attack
from wfrp_tracker.rules.wfrp.attack_plan import AIMING, DEFENDING, MODIFIERS, melee_weapon
from wfrp_tracker.rules.wfrp.data import RANGES
from wfrp_tracker.rules.wfrp.qualities import weapons_of
from wfrp_tracker.rules.wfrp.skill_tests import EFFORT, judge, make_opposed_test, target_for

ATTACK_WORDS = {
    "charge": AttackWord("+1 Advantage before the roll", only="melee"),
    "parry": AttackWord("the target defends with Melee", "defence"),
    "dodge": AttackWord("the target defends with Dodge", "defence"),
    "unopposed": AttackWord("the target does not defend", "defence"),
    "alone": AttackWord("no outnumbering"),
    "flank": AttackWord(f"{signed(MODIFIERS['flank'])} from the flank or rear"),
    "aimed": AttackWord(f"{signed(MODIFIERS[AIMING])} for an Action spent aiming"),
    "offhand": AttackWord(f"{signed(MODIFIERS['off hand'])} with the off hand"),
    "free": AttackWord("a Bite or Tail's free attack, for 1 Advantage"),
    **range_words(RANGES),
    "critical": AttackWord("a called-out SL was a Critical", "double"),
    "fumble": AttackWord("a called-out SL was a Fumble", "double"),
}
_DICE = {"roll": 100, "def": 100, "loc": 100, "crit": 100, "fumble": 100, "ward": 10, "dmg": 100}


@verb(
    "attack WHO [by WHO] [with WEAPON] [WORD…] [DIE [DIE]] [NAME=DIE…]",
    "A whole exchange, by the active combatant with its first weapon unless said."
    " The dice are the attacker's, then the defender's.",
    "a g3 23 41",
    "attack g1 charge +3 -1",
    "a g2 with bow long",
    "a anka by g1 called=head dodge",
    aliases=("a",),
)
def _attack(reader: Reader) -> Action:
    attack = read_attack(reader, ATTACK_WORDS, _DICE, weapons_of)
    return for_each([attack.attacker], lambda scene, _: make_attack(scene, attack))


@verb(
    "adv WHO [+N|-N|0]",
    "Gain Advantage (1 unless said), lose some, or clear it. With Group Advantage, WHO's pool.",
    "v g3",
    "adv anka +2",
    "adv anka 0",
    aliases=("v", "advantage"),
)
def _adv(reader: Reader) -> Action:
    handles = reader.whom()
    typed = reader.take(r"[+-]?[0-9]+")
    amount = number_in(typed[0], "Advantage", -999, 999) if typed else 1

    def act(scene: Scene) -> None:
        # Several of one side still change their pool once.
        by_pool = {advantage.pool_of(scene[handle]): handle for handle in handles}
        for handle in by_pool.values() if advantage.pooled(scene) else handles:
            before = advantage.held_by(scene, handle)
            if amount > 0:
                advantage.gain(scene, handle, "", amount)
            else:
                advantage.set_to(scene, handle, max(0, before + amount) if amount else 0, "")
            if advantage.held_by(scene, handle) == before:
                scene.remark(handle, f"stays at Advantage {before}.")

    return act


_SPENDS = Vocabulary({name: name for name in (*advantage.SPENDS, "effort")})


@verb(
    "spend WHO batter|trick|leave|action|effort [N]",
    "Spend Group Advantage. Effort adds +10 to WHO's next Test for 2, and +10 for each more.",
    "spend anka batter",
    "spend anka effort 3",
)
def _spend(reader: Reader) -> Action:
    handle, what = reader.whom_or_active(_SPENDS)[0], reader.choose("spend", _SPENDS)
    cost = advantage.SPENDS.get(what) or (reader.number("the points", 2, 99) if reader.next else 2)

    def act(scene: Scene) -> None:
        if not advantage.pooled(scene):
            raise Refusal("That needs Group Advantage.", first="option advantage group")
        names = {"effort": EFFORT, "action": "an extra Action", "leave": "leaving melee"}
        advantage.spend(scene, handle, cost, names.get(what, what.title()))
        if what == "effort":
            scene.mark(handle, EFFORT, scene[handle].marks.get(EFFORT, 0) + 10 * (cost - 1))
        elif what == "leave":
            _opponents(scene, handle)
            _leave(scene, handle)

    return act


@verb("defend WHO", "Go on the defensive: +20 to defend until their next turn.", "defend anka")
def _defend(reader: Reader) -> Action:
    def defend(scene: Scene, handle: str) -> None:
        scene.mark(handle, DEFENDING, 1)
        scene.remark(handle, f"is on the defensive: {signed(MODIFIERS[DEFENDING])} to defend.")

    return for_each(reader.whom_or_active(), defend)


@verb("aim WHO", "Spend an Action aiming: +20 on their next attack.", "aim cora")
def _aim(reader: Reader) -> Action:
    def aim(scene: Scene, handle: str) -> None:
        scene.mark(handle, AIMING, 1)
        scene.remark(handle, f"aims: {signed(MODIFIERS[AIMING])} on the next attack.")

    handles = reader.whom_or_active()
    reader.take("half|full")
    return for_each(handles, aim)


def _opponents(scene: Scene, handle: str) -> list[str]:
    if not scene[handle].engaged:
        raise Refusal(f"{scene[handle].name} is not Engaged.")
    return [other for other in scene.encounter.order if other in scene[handle].engaged]


def _leave(scene: Scene, handle: str) -> None:
    disengage(scene, handle)
    scene.remark(handle, "leaves the melee.")


def _retreat(scene: Scene, handle: str, dodge: Attempt, must_dodge: bool) -> None:
    opponents, held = _opponents(scene, handle), advantage.held_by(scene, handle)
    if advantage.pooled(scene):
        free, cost = held >= advantage.SPENDS["leave"], advantage.SPENDS["leave"]
    else:
        free, cost = all(held > scene[other].advantage for other in opponents), held
    if free and not must_dodge:
        advantage.spend(scene, handle, cost, "leaving melee")
        _leave(scene, handle)
        return
    for other in opponents:
        if make_opposed_test(scene, dodge, Attempt(other, "Melee")) is not None:
            part(scene, handle, other)
    if scene[handle].engaged:
        names = listed(scene[other].name for other in scene[handle].engaged)
        scene.remark(handle, f"is still Engaged with {names}.")
    else:
        _leave(scene, handle)


_DODGE = Vocabulary({"dodge": "dodge"})


@verb(
    "retreat WHO [dodge] [DIE DIE…]",
    "Leave melee: by giving up a lead in Advantage, or else by Dodge against each foe's Melee."
    " The dice go in pairs, one pair a foe.",
    "retreat anka",
    "retreat anka dodge 23 61",
)
def _retreat_verb(reader: Reader) -> Action:
    handle = reader.whom_or_active(_DODGE)[0]
    must_dodge = bool(reader.match(_DODGE))
    dodge = Attempt(handle, "Dodge", read_test_options(reader, "roll", most_dice=100))
    if "def" not in reader.dice and (faces := reader.dice.get("roll")):
        reader.dice |= {"roll": faces[::2], "def": faces[1::2]}
    must_dodge = must_dodge or bool(reader.dice)
    return lambda scene: _retreat(scene, handle, dodge, must_dodge)


def _flee(scene: Scene, handle: str) -> None:
    hit = False
    for other in _opponents(scene, handle):
        if scene[handle].status == "in":
            advantage.gain(scene, other, "a fleeing foe")
            words = frozenset({"unopposed", "fleeing"})
            hit |= make_attack(scene, Attack(other, handle, melee_weapon(scene[other]), words))
    if scene[handle].status != "in":
        return
    if hit and "unconscious" not in scene[handle].conditions:
        result = judge(scene).roll(scene, target_for(scene, handle, "Cool"), "cool")
        if not result.success:
            conditions.gain(scene, handle, "broken", 1 + max(0, -result.sl), "hit while fleeing")
    _leave(scene, handle)


@verb(
    "flee WHO [DIE…] [cool=DIE]",
    "Run from melee. Each foe gains 1 Advantage and a free attack at +20 (one die each);"
    " if hit, test Cool or be Broken.",
    "flee g1",
    "flee anka 45 cool=62",
)
def _flee_verb(reader: Reader) -> Action:
    handle = reader.whom_or_active()[0]
    foes = len(reader.encounter.combatants[handle].engaged)
    while reader.named_die({**_DICE, "cool": 100}) or reader.die(
        "roll" if len(reader.dice.get("roll", ())) < foes else "cool"
    ):
        continue
    return lambda scene: _flee(scene, handle)


VERBS = [_attack, _adv, _spend, _defend, _aim, _retreat_verb, _flee_verb]
