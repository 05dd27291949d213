"""Random commands under every rule set: what must hold whatever the GM does."""

from collections import Counter

import pytest
from helpers import Fight
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from lines import CAST, FIREFIGHT, FORMS, PARTS, USING, lines

from wfrp_tracker.engine.encounter.apply import Awaiting, Done
from wfrp_tracker.games.registry import GRAMMAR, RULESETS, ruleset_of
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.model.events import Turn
from wfrp_tracker.model.refusal import MAX_STACKS, Fault, MissingNumber, Refusal
from wfrp_tracker.storage.save_format import line_for, read_lines_into, read_save
from wfrp_tracker.ui.preview import preview_lines
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.players import players_view
from wfrp_tracker.views.report import as_markdown, summarise
from wfrp_tracker.views.script_output import as_text


def dealt(game, *kinds):
    applied = (
        each
        for each in ruleset_of(game).abilities
        if each.kind in kinds and each.state == "applied"
    )
    return sorted(each.name for each in applied)


DETAILS = {"Breath": "5:fire", "Hatred": "All", "Animosity": "All", "Immunity": "fire"}


def hands(game):
    traits = [f"{n}:{DETAILS.get(n, 5)}" for n in dealt(game, "trait", "talent")]
    qualities = [f"{n}2" for n in dealt(game, "quality") if n != "Range"]
    hand = st.tuples(
        st.lists(st.sampled_from(traits), min_size=6, max_size=16),
        st.lists(st.sampled_from(qualities), min_size=1, max_size=5),
    )
    return st.tuples(*[hand] * 5)


def state_foreseen(preview):
    """None unless the preview had every die."""
    if mending := preview.mending:
        whole = not (isinstance(mending.now, Awaiting) or mending.later.awaiting)
        return mending.later.encounter if whole else None
    return preview.outcome.scene.encounter if isinstance(preview.outcome, Done) else None


class AnyFight(RuleBasedStateMachine):
    rules_name = ""

    @initialize(seed=st.integers(0, 99))
    def begin(self, seed):
        self.fight = Fight(f"rules {self.rules_name}", seed=seed)
        self.fight.do("; ".join([*CAST[RULESETS[self.rules_name].game], "start"]))
        self.tracker = self.fight.tracker
        # Alongside each step: who has finished a turn this round, as seen from outside.
        self.finished = {len(self.tracker.history.done): Counter()}
        self.followed = read_save(line_for(self.tracker.journal.header), "").history
        self.bytes_followed = 0

    @rule(line=lines())
    def play(self, line):
        before, depth = self.tracker.encounter, len(self.tracker.history.done)
        preview = self.tracker.preview(line)
        preview_lines(preview)
        foreseen = state_foreseen(preview)
        assert self.tracker.encounter == before
        try:
            reply = self.tracker.submit(line)
        except Refusal as refusal:
            assert not isinstance(refusal, Fault)
            assert self.tracker.encounter == before
            assert foreseen is None and (
                not preview.refusal or str(preview.refusal) == str(refusal)
            )
            return
        assert preview.refusal is None
        assert foreseen in (None, self.tracker.encounter)
        if reply.entry and not reply.message:
            if isinstance(preview.outcome, Done):
                assert tuple(preview.outcome.events) == reply.entry.new[0].events
            for step in reply.entry.new:
                Log(self.tracker.encounter).paragraphs(step.events)
            self.finished[depth + 1] = (
                None
                if reply.entry.old
                else self.turns_after(reply.entry.new[0], before, self.finished.get(depth))
            )

    def turns_after(self, step, before, finished):
        """Nobody acts twice, and a round does not end while someone able is still owed a turn."""
        verb, after = step.verb, self.tracker.encounter
        if verb == "start" or after.round != before.round:
            new_round = Counter()
        elif finished is None:
            return None
        else:
            new_round = None
        finished = (
            None if finished is None else finished + Counter([before.active] * (verb == "next"))
        )
        if verb == "attack" and finished is not None:
            mob = (h for h, c in after.combatants.items() if c.acted != before.combatants[h].acted)
            finished += Counter(mob)
        if verb == "next" and before.phase == "turn" and finished is not None:
            assert before.active is None or finished[before.active] == 1
            if after.phase == "round_end" or after.round != before.round:
                assert not [each.name for each in self.owed(before) if not finished[each.handle]]
        turns = (each for each in step.events if isinstance(each, Turn))
        idle = Counter(each.who for each in turns if each.skipped_for in ABILITIES.stances)
        return (finished if new_round is None else new_round) + idle

    def owed(self, encounter):
        """Those with no excuse, now or at any time this round, for having had no turn."""
        history = self.tracker.history
        states = (history.before(index) for index in reversed(range(len(history.steps))))
        this_round = []
        for state in states:
            if (state.phase, state.round) != ("turn", encounter.round):
                break
            this_round.append(state)
        loses_turn = self.tracker.rules.play.loses_turn_to
        return [
            each
            for each in encounter.in_order
            if all(
                (c := s.combatants.get(each.handle))
                and c.status == "in"
                and not (loses_turn(c) or c.rider)
                for s in this_round
            )
        ]

    @invariant()
    def numbers_stay_in_range(self):
        encounter, wfrp = self.tracker.encounter, self.tracker.rules.game == "wfrp"
        assert sorted(encounter.order) == sorted(encounter.combatants)
        assert all(points >= 0 for points in encounter.pools.values())
        for each in encounter.in_order:
            assert min(each.lost, each.advantage, *each.points.values()) >= 0
            assert not wfrp or each.wounds is None or each.wounds >= 0
            assert all(0 < stacks <= MAX_STACKS for stacks in each.conditions.values())
            assert all(each.handle in encounter.combatants[other].engaged for other in each.engaged)
            assert all(each.handle in encounter.combatants[h].grapples for h in each.grapples)
            assert not each.mount or encounter.combatants[each.mount].rider == each.handle

    @invariant()
    def the_save_gives_the_same_state(self):
        """Each new line of the save is read as it comes. `teardown` opens the whole of it."""
        written = bytes(self.tracker.journal.steps)
        self.bytes_followed = read_lines_into(self.followed, written, self.bytes_followed, "")
        assert self.followed.encounter == self.tracker.encounter

    def teardown(self):
        if not hasattr(self, "tracker"):
            return
        history, end = self.tracker.history, self.tracker.encounter
        journal = self.tracker.journal
        assert read_save(line_for(journal.header) + journal.steps, "").history.encounter == end
        players_view(history)
        as_markdown(summarise(history, "Any"))
        as_text(self.tracker.scene)
        steps = len(history.done)
        assert self.fight.do("; ".join(["undo"] * steps)).encounter == Fight().encounter
        assert self.fight.do("; ".join(["redo"] * steps)).encounter == end


@pytest.mark.parametrize("rules", RULESETS)
def test_any_commands_keep_the_fight_sound(rules):
    machine = type(f"Fight under {rules}", (AnyFight,), {"rules_name": rules})
    examples = settings().max_examples // 2
    run_state_machine_as_test(
        machine, settings=settings(max_examples=examples, stateful_step_count=60)
    )


class AnyAbilities(AnyFight):
    """Everyone is dealt abilities at random, and the Advantage to pay for them."""

    rules_name = "core"
    numbers, weapons = "m=4 bs=40 int=30 w=30 adv=3", ("Axe:7", "Bow:7:ranged")

    @initialize(seed=st.integers(0, 99), hands=hands("wfrp"))
    def begin(self, seed, hands):
        self.deal(seed, hands)

    def deal(self, seed, hands):
        super().begin(seed)
        self.fight.do(f"set all {self.numbers}; set all wounds=30")
        for each, (traits, qualities) in zip(self.tracker.encounter.order, hands, strict=True):
            fields = [f'trait="{name}"' for name in traits]
            fields += [f'weapon="{w}:{":".join(qualities)}"' for w in self.weapons]
            self.fight.do(f"set {each} {' '.join(fields)}")
        self.finished = {len(self.tracker.history.done): Counter()}

    @rule(line=lines([*USING, *["attack {one} by {one} {word} {die}"] * 9, "next", "round"]))
    def fight_on(self, line):
        self.play(line)

    @rule(index=st.integers(0, 20), whom=st.integers(0, 9))
    def choose_from_the_bar(self, index, whom):
        """Whatever it offers against a foe can be done."""
        scene, active = self.tracker.scene, self.tracker.encounter.active
        foes = [h for h in scene.fighting() if active and scene[h].is_enemy_of(scene[active])]
        if foes and scene[active].status == "in" and scene.encounter.phase == "turn":
            bar = self.tracker.game.view.turn(scene, scene[active], scene[foes[whom % len(foes)]])
            if whole := [each.filled("") for each in bar if each.asks in ("", "die")]:
                line = whole[index % len(whole)]
                refusal = self.tracker.preview(line).refusal
                assert refusal is None or isinstance(refusal, MissingNumber), line
                self.play(line)


class AnyFirefight(AnyAbilities):
    rules_name = "dh"
    numbers, weapons = "bs=40 wp=30 w=30", ("Axe:1d10+SB", "Bow:1d10:range30:semi2:auto4:clip9")

    @initialize(seed=st.integers(0, 99), hands=hands("dh"))
    def begin(self, seed, hands):
        self.deal(seed, hands)

    @rule(line=lines([*FIREFIGHT, *["attack {one} by {one} {word} {die}"] * 9, "next", "round"]))
    def fight_on(self, line):
        self.play(line)


@pytest.mark.parametrize("machine", [AnyAbilities, AnyFirefight])
def test_any_abilities_keep_the_fight_sound(machine):
    examples = settings().max_examples * 2 // 3
    run_state_machine_as_test(
        machine, settings=settings(max_examples=examples, stateful_step_count=40)
    )


# What random lines never say, or never get past a refusal with: each after all that it needs.
_IN_BOTH = [
    "effect an Might ws+10; unset an might",
    "note an Owes a crown",
    "an -3; heal an 2",
    "engage an m1; disengage an",
    "set m2 secret=yes; reveal m2",
    "an prone; stand an",
]
SELDOM = {
    "wfrp": [
        *_IN_BOTH,
        "option advantage group; adv an +4; spend an effort 3",
        "set an weapon=Gun:8:ranged:reload2; attack m1 by an with gun 90; reload an",
        "set an spell=Lash:9:missile3; channel lash by an 12; interrupt an",
        "hide m1; unhide m1",
        "set an talent=Surgery; injury br Stump amputation; surgery br by an",
    ],
    "dh": [
        *_IN_BOTH,
        "move an half",
        "mishap an perils",
        "end fight; days 2",
        "engage an m1; flee an",
        "an on fire; extinguish an",
        "cover an 8; advance an",
        "set an talent=Swift Attack; use an swift attack on m1",
        "br blood loss; staunch br by an",
        "set an psy=2 power=Veil:1:sustained; manifest veil by an 5; sustain veil by an",
    ],
}


class AnySeldomVerbs(AnyFight):
    @rule(data=st.data())
    def lead_up_to_a_verb(self, data):
        for line in data.draw(st.sampled_from(SELDOM[self.tracker.rules.game])).split("; "):
            self.play(line)


@pytest.mark.parametrize("rules", ["core", "dh"])
def test_verbs_that_need_leading_up_to_keep_the_fight_sound(rules):
    machine = type(f"Seldom under {rules}", (AnySeldomVerbs,), {"rules_name": rules})
    examples = settings().max_examples // 5
    run_state_machine_as_test(
        machine, settings=settings(max_examples=examples, stateful_step_count=20)
    )


@pytest.mark.parametrize("rules", ["core", "dh"])
def test_every_verb_that_changes_a_fight_is_among_the_random_lines(rules):
    game, said = RULESETS[rules].game, set()
    for script in SELDOM[game]:
        fight = Fight("; ".join([f"rules {rules}", *CAST[game], "start", script]))
        said |= {step.verb for step in fight.tracker.history.steps}
    for first in (form.split()[0] for form in FORMS):
        said.update(PARTS.get(first.strip("{}"), ()) if "{" in first else [first])
    verbs = {
        each.name
        for each in GRAMMAR.verbs_of(RULESETS[rules])
        if each.section != "Around the fight"
    }
    assert not verbs - said


WORDS = sorted(
    {word for form in FORMS for word in form.split()}
    | {verb.name for rules in RULESETS.values() for verb in GRAMMAR.verbs_of(rules)}
    | {
        "an",
        "m1",
        "=",
        '"',
        ",",
        "-",
        "²",
        "٣",
        "x0",
        "weapon=:",
        "skill.=1",
        "sl=",
        "step=1",
        "step=-1",
        "as",
        "vs",
        "by",
        "for",
        "9" * 30,
    }
)


@pytest.mark.parametrize("rules", RULESETS)
@settings(max_examples=settings().max_examples * 4)
@given(words=st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=6))
def test_any_text_gives_a_result_or_a_refusal(rules, words):
    fight = Fight(
        f"rules {rules}; add Anka pc ws=40 t=30 w=9 weapon=Axe:8; add Mook x2; start; test an t"
    )
    before, line = fight.encounter, " ".join(words)
    assert preview_lines(fight.tracker.preview(line, "m1"))
    try:
        fight.tracker.submit(line, "m1")
    except Refusal as refusal:
        assert not isinstance(refusal, Fault)
        assert fight.encounter == before
