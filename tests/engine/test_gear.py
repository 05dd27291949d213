"""Gear by name: the catalogue, giving, looting, ammunition, layers and repairs."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.engine.notation.catalogue import Catalogue
from wfrp_tracker.games.registry import ruleset_of, view_of
from wfrp_tracker.games.shared.stock import stock_catalogue

CAST = (
    "rules core; add Hans pc m=4 ws=50 bs=50 s=45 t=30 i=50 ag=30 wp=30 w=12;"
    " add Reaver ws=30 s=30 t=30 i=20 ag=20 wp=20 w=60 weapon=Club:7; start"
)
DH = (
    "rules dh; add Kade pc ws=50 bs=50 s=30 t=30 ag=30 w=12 init=20;"
    " add Scav x2 t=30 ag=20 w=60 init=1; start"
)


@pytest.fixture
def fight():
    return Fight(CAST)


def weapons(combatant):
    return [weapon.name for weapon in combatant.profile.weapons]


@pytest.mark.parametrize("game", ["wfrp", "dh"])
def test_every_stock_line_is_read_and_has_only_known_qualities(game):
    catalogue, abilities = stock_catalogue(game), ruleset_of(game).abilities
    assert catalogue.faults == []
    for name in catalogue.names:
        gear = catalogue.gear_in(name)
        assert not gear.unknown
        for thing in (*gear.weapons, *gear.pieces):
            assert all(abilities.find(quality, ("quality",)) for quality in thing.qualities), name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("dagger, sword", ["Sword", "Dagger"]),
        ("shield and a quality axe", ["Axe", "Shield"]),
        ("2 daggers", ["Dagger"]),
        ("halberd or pike", ["Halberd"]),
        ("Hand Weapon (boat hook)", ["Boat Hook"]),
        ("ARBALÈTE", ["Arbalète"]),
        ("zweihander", ["Zweihänder"]),
        ("sling bag, hammer and nails, grappling hook", []),
    ],
)
def test_names_are_read_as_people_write_them_and_the_best_comes_first(fight, text, names):
    assert weapons(fight.do(f"give hans {text}")["hans"]) == names


def test_what_is_not_known_is_kept_and_said(fight):
    fight.do("give hans swrod").says("“swrod” as a note")
    assert fight["hans"].profile.notes == ("swrod",)


def test_a_name_alone_is_a_whole_weapon_with_its_ordinary_ammunition(fight):
    fight.do("set hans weapon=Pistol; a reaver 31").last(damage=11).has("hans", unloaded=["pistol"])


def test_with_a_typed_damage_a_name_gives_only_that_it_is_shot_and_its_range(fight):
    [bow] = fight.do("set hans weapon=Longbow:5")["hans"].profile.weapons
    assert (bow.ranged, bow.damage, bow.qualities) == (True, 5, {"range": 100})


def test_a_thrown_weapons_range_follows_the_strength_bonus(fight):
    fight.do("give hans javelin; a reaver yards=12 95").last(target=50)
    fight.do("a reaver yards=13 95").last(target=40)


def test_counted_ammunition_runs_out_and_leaves_the_bar(fight):
    fight.do("give hans bow with 1 arrow, dagger; a reaver with bow 95").has("hans", counters={})
    scene = fight.tracker.scene
    assert "Bow" not in [
        c.label for c in view_of(scene).turn(scene, fight["hans"], fight["reaver"])
    ]
    fight.do("a reaver with bow 95").says("no arrows left")


def test_loose_ammunition_changes_the_weapon_that_it_fits(fight):
    [bow] = fight.do("give hans bow; give hans 5 elf arrows")["hans"].profile.weapons
    assert (bow.formula, bow.qualities["range"], bow.ammunition) == ("SB+4", 100, "elf arrows")
    [bow] = fight.do("give hans 5 arrows")["hans"].profile.weapons
    assert (bow.formula, bow.qualities["range"], bow.ammunition) == ("SB+3", 50, "arrows")


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("leather jack, mail shirt, breastplate", 5),
        ("mail shirt, mail coat", 2),
        ("leather jerkin, leather armour", 1),
        ("heavy armour, mail shirt", 3),
    ],
)
def test_a_location_takes_one_piece_of_each_layer(fight, text, body):
    assert fight.do(f"give hans {text}")["hans"].profile.points_at("body") == body


def test_armour_that_is_not_known_is_refused_with_the_likeliest(fight):
    fight.refuses("set hans armour=Mail Shrit", "Did you mean Mail Shirt")


def test_loot_leaves_its_owner_and_takes_the_takers_strength(fight):
    fight.do("give reaver bow with 4 arrows; kill reaver; give hans all from reaver")
    fight.has("hans", counters={"arrows": 4}).has("reaver", counters={})
    assert [weapon.formula for weapon in fight["hans"].profile.weapons] == ["SB+4", "SB+3"]
    assert weapons(fight["reaver"]) == []
    assert weapons(fight.do("undo")["reaver"]) == ["Club", "Bow"]


def test_loot_that_is_not_there_is_refused(fight):
    fight.refuses("give hans sword from reaver", "has no “sword”. Take Club or all")


def test_hacked_armour_is_repaired(fight):
    fight.do("give hans mail shirt; set reaver weapon=Cleaver:2:hack")
    assert fight.do("a hans by reaver with cleaver unopposed 25")["hans"].armour_lost
    assert not fight.do("repair hans mail shirt")["hans"].armour_lost
    fight.do("repair hans").says("nothing to repair")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_gms_lines_overrule_the_stock_and_a_damaged_one_is_named(home, encoding):
    folder = home / "library" / "wfrp"
    folder.mkdir(parents=True)
    lines = "Sword = weapon SB+5\r\nBent = wepon 3\r\nKatar; Punch Dagger = weapon SB+3:impale\r\n"
    (folder / "gear.txt").write_bytes(lines.encode(encoding))
    fight = Fight(CAST).do("give hans sword, punch dagger, dagger")
    assert [weapon.formula for weapon in fight["hans"].profile.weapons] == ["SB+5", "SB+3", "SB+2"]
    assert ["line 2, “Bent”" in fault for fault in fight.tracker.library.faults] == [True]


def test_a_mend_keeps_the_figures_that_a_step_was_given(home, fight):
    fight.do("hans -1; give hans sword; set hans weapon=Axe")
    folder = home / "library" / "wfrp"
    folder.mkdir(parents=True)
    (folder / "gear.txt").write_text("Sword; Axe = weapon SB+9", encoding="utf-8")
    fight.tracker.library.reread()
    assert [w.formula for w in fight.do("undo step=-3")["hans"].profile.weapons] == ["SB+4", "SB+4"]


@pytest.mark.parametrize(
    "line", ["= weapon 3", "X = weapon", "X = ammunition lots", "X = armour 2", "X"]
)
def test_a_line_that_cannot_be_read_is_left_out(line):
    catalogue = Catalogue(line)
    assert (catalogue.names, len(catalogue.faults)) == ([], 1)


def test_primitive_armour_is_halved_against_a_modern_weapon():
    fight = Fight(DH).do("give kade lasgun; give s1 heavy leathers")
    fight.do("a s1 noreact 14 dmg=5").has("scav1", damage=4)


def test_flak_is_five_against_a_blast_but_not_at_its_centre():
    fight = Fight(DH).do("give kade 2 frag grenades; give s1,s2 guard flak")
    fight.do("a s1,s2 14 dmg=6,6,6,6").has("scav1", damage=5).has("scav2", damage=4)


def test_a_cavalry_hammer_on_foot_may_be_swung_as_a_two_handed_weapon():
    fight = Fight(A_CORE_FIGHT).do("set anka skill.Melee (Two-handed)=70; give anka cavalry hammer")
    fight.do("a m1 with cavalry hammer 23 61").last(target=70)
