"""Reading a line: who it names, how words may be shortened, and why it is refused."""

import pytest
from helpers import Fight

from wfrp_tracker.engine.notation.assignments import fields_of
from wfrp_tracker.games.registry import GRAMMAR, RULESETS
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import as_token


@pytest.fixture
def fight():
    return Fight(
        "add Jürgen Weiß pc ws=40 s=30 t=30 wp=40 w=12 weapon=Short Sword:7 weapon=Sword:8;"
        " add Goblin x12 ws=25 t=30 w=11; add Rat Ogre w=30; add O'Malley ally w=9; start"
    )


def hurt(fight):
    return {each.name: each.lost for each in fight.encounter.in_order if each.lost}


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("g3 -6", {"Goblin 3": 6}),
        ("  GOBLIN   3  −6 ", {"Goblin 3": 6}),
        ("gob3 –6", {"Goblin 3": 6}),
        ("goblin1 -1", {"Goblin 1": 1}),
        ("d goblin 1 12", {"Goblin 1": 9}),
        ("jurgen weiss -2", {"Jürgen Weiß": 2}),
        ("“Rat Ogre” -2", {"Rat Ogre": 2}),
        ("wou rat -2", {"Rat Ogre": 2}),
        ("o’malley -1", {"O'Malley": 1}),
        ("g1, g3 -1", {"Goblin 1": 1, "Goblin 3": 1}),
        ("g9-10,jur -1", {"Jürgen Weiß": 1, "Goblin 9": 1, "Goblin 10": 1}),
        ("goblin 1-2 -1", {"Goblin 1": 1, "Goblin 2": 1}),
        ("d jurgen 1", {"Jürgen Weiß": 1}),
        ("rat,g1-2 -1", {"Goblin 1": 1, "Goblin 2": 1, "Rat Ogre": 1}),
        ("allies -1", {"Jürgen Weiß": 1, "O'Malley": 1}),
    ],
)
def test_who_can_be_named_in_many_ways(fight, line, lost):
    assert hurt(fight.do(line)) == lost


@pytest.mark.parametrize("line", ["-2", "wounds -2", "d 5"])
def test_the_selection_stands_in_for_who(fight, line):
    fight.tracker.submit(line, "g2")
    assert hurt(fight) == {"Goblin 2": 2}


@pytest.mark.parametrize("line", ["remove", "kill", "out", "back"])
def test_the_selection_is_never_removed_or_killed_by_default(fight, line):
    fight.refuses(line, "who", selected="g2")


def test_a_mistyped_name_never_falls_on_the_selection(fight):
    fight.refuses("wounds gobiln -2", "no combatant “gobiln”", selected="g2")
    fight.refuses("cond zork prone", "no combatant “zork”", selected="g2")
    fight.refuses("a g13 23 41", "no combatant “g13”", selected="g2")


def test_a_removed_copy_is_not_mistaken_for_a_longer_number(fight):
    fight.do("remove g1").refuses("goblin1 -1", "nobody here")
    assert hurt(fight.do("g1-2 -1")) == {"Goblin 2": 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "no command"),
        ("atack g1", "Did you mean attack"),
        ("re g1", "could be"),
        ("test nobody cool 40", "no combatant “nobody”"),
        ("test jurgen cool 140", "d100 cannot show 140"),
        ("test jurgen cool 0", "00 for 100"),
        ("test jurgen athletics 40", "Athletics is not known"),
        ("add Bruno ws=lots", "WS must be a whole number, not “lots”"),
        ("add Bruno wz=3", "no field “wz”"),
        ("add Bruno weapon=Axe:sharp", "Damage must be like"),
        ("add Bruno x0", "from 1 to 500"),
        ("add Bruno x490", "500 combatants"),
        ("add " + "n" * 81, "80 characters"),
        ("note g1 " + "n" * 2000, "2,000 characters"),
        ("g1 b", "could be"),
        ("g1 bl100", "99"),
        ("g1 6", "Lost or healed"),
        ("g1 -6 more", "means nothing here"),
        ("g1 -" + "9" * 50, "whole number"),
        ("roll 101d10", "from 1 to 100"),
        ("set g1 wounds=12", "w=12"),
        ("set g1 name=Rat Ogre", "already a combatant"),
        ("g11-14 -1", "no combatant “g13”"),
        ("g1 st-1", "not Stunned"),
        ("option decay sometimes", "off or on"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(fight, line, cause):
    fight.refuses(line, cause)


def test_a_whole_word_beats_the_start_of_a_longer_one(fight):
    fight.do("a g1 with sword +1 +0").last(damage=9).do("a g2 with short sword +1 +0").last(
        damage=8
    )
    fight.do("test jurgen charm animal very hard 10").last(target=10)


def test_names_are_only_text():
    fight = Fight(
        'add "Rat [/] [bold]"; add Hans "the Knife" Ott pc; add Es\x1b[31mc; add "x5=a,b"'
    )
    assert fight.order == ["Rat [/] [bold]", 'Hans "the Knife" Ott', "Esc", "x5=a,b"]


def test_no_handle_is_a_verb_or_a_conditions_short_form():
    fight = Fight("add U; add Bloater; add Bandit x2; add Blob x2; add Stan; add 42; add Ag")
    assert not {"u", "bl", "bl1", "bl2", "st", "ag"} & set(fight.encounter.order)
    assert len(set(fight.encounter.order)) == 9


def test_set_and_unset_trigger_no_rule(fight):
    fight.do(
        "set g1 adv=2 wounds=0 bleeding=2 trait=Night Vision trait=Fear:2 ap.legs=3 alias=A shadow"
    )
    fight.has("goblin1", advantage=2, conditions={"bleeding": 2})
    assert fight["goblin1"].profile.traits == {"Night Vision": None, "Fear": 2}
    fight.do("note g1 has the key; unset g1 bl; unset g1 night; unset g1 note; unset jurgen sword")
    assert (fight["goblin1"].conditions, fight["goblin1"].profile.notes) == ({}, ())
    assert [each.name for each in fight["jürgen weiß"].profile.weapons] == ["Short Sword"]


def test_plain_dice_show_their_sum(fight):
    fight.do("roll 2d10 + 3")
    rolled = fight.tracker.history.steps[-1].events[0]
    assert rolled.total == sum(rolled.faces) + 3
    assert len(rolled.faces) == 2


@pytest.mark.parametrize(
    ("line", "completions"),
    [
        ("dam", ["damage"]),
        ("a ra", ["ra"]),
        ("g1 blee", ["bleeding"]),
        ("a g1 with s", ["sword", "short sword"]),
        ("add gob", ["Goblin"]),
        ("set g1 ap.h", ["ap.head="]),
    ],
)
def test_the_last_word_can_be_completed(fight, line, completions):
    assert [each.text for each in fight.tracker.preview(line).completions] == completions


def test_previews_and_refusals_use_up_no_dice(fight):
    twin = Fight("add Anka t=30; test anka t")
    other = Fight("add Anka t=30; add Bruno")
    other.preview("test anka t")
    other.refuses("test anka,bruno t", "not known")
    assert other.do("test anka t").state["last"] == twin.state["last"]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_no_two_verbs_share_a_word(rules):
    words = [word for verb in GRAMMAR.verbs_of(rules) for word in (verb.name, *verb.aliases)]
    assert len(words) == len(set(words))


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_box_of_the_form_reads_back_what_it_shows(rules):
    fight = Fight(f"rules {rules.name}; add Copy")
    fight.do("add Model from=thug pc trait=Hatred (Elves, Men) stunned=2 ap.head=4")
    fight.do('note model says "no"; note model a=b, c; model -2'.replace("; note", "\nnote"))
    boxes = [f for f in fields_of(rules).values() if f.group and f.key != "name"]
    said = (f"{f.key}={as_token(f.get(fight['model']), always=True)}" for f in boxes)
    fight.tracker.submit(f"set copy {' '.join(said)}")
    copy, model = fight["copy"], fight["model"]
    assert copy.profile.but(name="") == model.profile.but(name="")
    assert (copy.lost, copy.conditions) == (model.lost, model.conditions)


@pytest.mark.parametrize(
    ("line", "left"), [("g1 -bl", 2), ("g1 -bl2", 1), ("c g1 bleeding off", 0), ("g1 bl0", 0)]
)
def test_a_condition_is_shed_however_that_is_put(fight, line, left):
    assert fight.do("g1 bl3").do(line)["goblin1"].conditions.get("bleeding", 0) == left


@pytest.mark.parametrize(
    ("line", "offer"),
    [("rat hits g1 34", "attack g1 34 by ra"), ("end round", "round")],
)
def test_a_natural_guess_is_offered_the_right_line(fight, line, offer):
    assert fight.tracker.preview(line).refusal.offer == offer


def test_a_likely_slip_is_pointed_out_before_enter(fight):
    assert "Did you mean Goblin" in fight.preview("add gobblin x3")
    assert "weapon=Bow:7:ranged" in fight.preview("set g1 weapon=Bow:7")
    assert "no Fortune" in fight.preview("add Anka pc fate=2")


def test_a_verb_beats_a_name_unless_only_the_name_makes_sense(fight):
    fight.do("add Attack Dog w=9; add Dog t=0 w=9; attack dog +1 +0")
    fight.do("add Rest Keeper w=9; rest keeper -2").has("rest keeper", wounds=7)
    fight.has("attack dog", wounds=9)


@pytest.mark.parametrize(
    ("line", "name", "side", "secret"),
    [
        ("add secret Sniper", "Sniper", "foe", True),
        ("add SECRET ally Old Tom ws=30", "Old Tom", "ally", True),
        ("add pc x2 Twin", "Twin 2", "pc", False),
        ("add Secret Agent", "Secret Agent", "foe", False),
        ('add "secret door"', "secret door", "foe", False),
        ("add minion of Khorne", "minion of Khorne", "foe", False),
        ("add foe x2", "foe 2", "foe", False),
        ("add Goblin B s=30", "Goblin B", "foe", False),
        ('add Ada "Melee (Basic)=55"', "Ada", "foe", False),
        ("add Ada Outdoor Survival=40", "Ada", "foe", False),
    ],
)
def test_flags_and_fields_are_no_part_of_a_name(line, name, side, secret):
    added = Fight(line).encounter.in_order[-1]
    assert (added.name, added.side, added.secret) == (name, side, secret)


def test_a_name_that_sounds_hidden_is_pointed_out(fight):
    assert "The players see “Sniper hidden”" in fight.preview("add Sniper hidden")
    assert fight.tracker.preview("add Count alias Monk").refusal.offer == "add Count alias=Monk"


@pytest.mark.parametrize(
    "words",
    [
        '"skill.Melee (Basic)=55" t=30',
        '"Melee (Basic) = 55" "t=30"',
        'trait=Big Melee (Basic)=55 trait=Big "t=30"',
    ],
)
def test_an_assignment_ends_where_the_next_begins(words):
    profile = Fight(f"add Ada; set ada {words}")["ada"].profile
    assert (profile.skills, profile.characteristics) == ({"Melee (Basic)": 55}, {"t": 30})
    assert set(profile.traits) <= {"Big"}


@pytest.mark.parametrize(
    "words",
    ["skill.Juggling t=30", "Lore (Law) 55 dodge=30", "Melee (Basic) dodge=30", "(Basic)=5"],
)
def test_a_skill_with_no_value_does_not_swallow_the_next_field(words):
    Fight("add Ada").refuses(f"set ada {words}", "not FIELD=VALUE|is no field")


def test_a_name_that_is_also_a_handle_or_a_side_is_never_guessed_at():
    fight = Fight("add Joanna pc w=12; add Jo w=10; add Foes ally w=9")
    for line in ("Jo -3", "jo -3", "damage jo 3", "engage foes,jo jo"):
        fight.refuses(line, "could be")
    fight.do('@jo -1; joanna -1; "Jo" -3; @foes -1; "foes" -5')
    assert hurt(fight) == {"Joanna": 2, "Jo": 4, "Foes": 5}
    assert fight.tracker.preview("damage joanna 3").refusal.offer == "set @jo t="


def test_typed_dice_beyond_the_limit_are_refused_and_not_dropped():
    fight = Fight("add Anka pc ws=40 t=30 w=9; add Rat x101 ws=20 weapon=Bite:1; start")
    with pytest.raises(Refusal, match="100 dice at most; this has 101"):
        fight.do(f"attack anka by foes def={','.join(['50'] * 101)}")


@pytest.mark.parametrize(
    ("line", "candidates"),
    [("da g1 6", "days, damage or darkdeal"), ("option d off", "decay or doubles")],
)
def test_a_start_that_is_not_unique_is_refused_with_its_candidates(line, candidates):
    Fight("rules core; add Goblin x2 w=9").refuses(line, candidates)


def test_the_start_of_a_name_beats_the_start_of_a_verb_and_an_attack_word():
    fight = Fight("rules core; add Stormvermin w=9; add Knight pc i=90; start")
    fight.do("sto -3").has("stormvermin", wounds=6)
    assert fight.tracker.preview("attack storm").mentioned == [fight["stormvermin"].handle]
