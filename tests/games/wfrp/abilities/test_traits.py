"""A worked case for each creature trait."""

import pytest
from ability_cases import HIT, SHOT, STRUCK, case, play, require_a_case_for_each


def trait(name, script, says="", **wanted):
    """Mook 1 has it."""
    return case(name.split(":")[0], f"set m1 trait={name}; {script}", says, **wanted)


def holding(**stacks):
    return {"conditions": stacks}


BREATHES = "set m1 bs=40 adv=2; a anka by m1 with breath 23 def=57"
LARGE = "set m1 size=large"
CAST = "set anka skill.Language (Magick)=56 spell=Lash:3:missile3; cast lash at m2,m1 13"
CASES = [
    case("Metal Armour", "give anka mail coat, breastplate; test anka stealth 23", target=10),
    case("Metal Armour", "give anka helm; test anka perception 23", target=30),
    case(
        "Corruption",
        "set m1 trait=Corruption:major; end fight; aftermath corruption=99",
        anka={"counters": {"corruption": 3}},
    ),
    case("Disease", "set m1 trait=Disease:Pox; end fight", "carried a disease (Pox)"),
    trait(
        "Barred from Magic", "set m1 int=30; cast Fog by m1 cn=1 71", "although Barred from Magic"
    ),
    trait(
        "Painless", "injury m1 Sprain ws-10; injury m1 Hand ws-5 amputation; t m1 ws 50", target=30
    ),
    trait("Magic Resistance:2", CAST, sl=2, cast=False),
    trait(
        "Spellcaster:Beasts", "set m1 int=50; cast Fog by m1 cn=1 12 rider extra=4", "causes Fear 1"
    ),
    case("Afraid", "set anka trait=Afraid:Wolves; add wolf", "fear an 0 from w"),
    trait("Animosity:Anka", f"animosity m1 91; {STRUCK}", sl=3),
    trait(
        "Animosity:Anka",
        "set m1 fel=40; animosity m1 12; test m1 charm 12 vs anka cool 12",
        target=20,
    ),
    trait("Belligerent", "set m1 adv=1; terror m1 2 from anka", mook1=holding()),
    trait("Bestial", "m1 -9; m1 -2", "flees"),
    trait(
        "Bestial",
        "set anka bs=40 adv=2 trait=Breath:1:fire; a m1 with breath 23 def=57",
        mook1=holding(ablaze=1, broken=1),
    ),
    trait(
        "Bite:6",
        "set m1 adv=2; a anka by m1 with bite free 18 61",
        target=45,
        damage=10,
        mook1={"advantage": 2},
    ),
    trait("Bounce", "set m1 m=4; sprint m1 51", "a run of 32"),
    trait(
        "Breath:10:fire",
        f"set anka ap=3; {BREATHES}",
        wounds_lost=11,
        anka=holding(ablaze=1),
        mook1={"advantage": 1},
    ),
    trait("Breath:10:cold", f"set anka ap=1; {BREATHES}", wounds_lost=10, anka=holding(stunned=2)),
    trait("Breath:10:poison", BREATHES, anka=holding(poisoned=1)),
    trait("Breath:10:electricity", BREATHES, anka=holding(stunned=1)),
    trait("Breath:10:smoke", BREATHES, anka={"effects": ["cannot see for smoke"]}),
    trait("Breath:1:corrosion", f"{BREATHES}; set m1 adv=0; {HIT}", damage=13),
    trait("Champion", "a m1 61 13", anka={"wounds": 13}),
    trait(
        "Chill Grasp", "set m1 adv=2; use m1 chill grasp on anka 13 61 dmg=4", anka={"wounds": 13}
    ),
    trait("Cold-blooded", "test m1 cool 82", success=True),
    trait("Constrictor", STRUCK, anka=holding(entangled=1)),
    trait("Construct", "test m1 wp 91", success=True),
    trait("Corrosive Blood", f"set anka ap=1; {HIT} corrosiveblood=9", anka={"wounds": 15}),
    trait("Daemonic:8", f"{HIT} ward=8", mook1={"wounds": 20}),
    trait("Daemonic:8", f"set m1 wounds=11; {HIT} ward=7", mook1={"status": "dead"}),
    trait("Dark Vision", f"{STRUCK} dark", target=35),
    trait(
        "Die Hard",
        "set m1 t=70; kill m1; round; roll m1 diehard 12; next",
        mook1={"status": "in", "wounds": 1},
    ),
    trait("Distracting", HIT, target=30),
    trait("Ethereal", HIT, mook1={"wounds": 20}),
    trait("Fear:2", "add Ben pc wp=30", "Fear 2"),
    trait("Flight:40", f"flight m1; {SHOT}", target=35),
    trait("Frenzy", f"frenzy m1 27; {STRUCK} free", damage=11),
    trait("Frenzy", "frenzy m1 27; m1 stunned", mook1=holding(stunned=1, fatigued=1)),
    trait("Fury", f"engage anka m1; set m1 adv=1; fury m1; {STRUCK}", target=35, sl=3),
    trait("Fury", f"set m1 adv=3; use m1 fury frenzy; {STRUCK}", damage=11),
    trait(
        "Ghostly Howl",
        "set m1 adv=3; ghostly howl m1 dmg=6 ghostlyhowl=71",
        anka={"wounds": 14, **holding(deafened=3, broken=1)},
    ),
    trait("Hatred:Ankas", "hatred m1 58; a anka by m1 41 61", sl=0, hit=True),
    trait("Hatred:Ankas", "hatred m1 12; a anka by m1 41 61", sl=-1),
    trait(
        "Horns:6",
        "a anka by m1 charge 41 61; a anka by m1 with horns free 41 61",
        target=55,
        mook1={"advantage": 3},
    ),
    trait("Hungry", f"set anka wounds=7; {STRUCK} hungry=91", "is feeding"),
    trait("Immunity:fire", "m1 ablaze", mook1=holding()),
    trait("Immunity to Psychology", "terror m1 3", mook1=holding()),
    trait("Infected", f"{STRUCK} infected=71", anka={"injuries": ["festering wound"]}),
    trait("Infected", f"{STRUCK} infected=70", anka={"injuries": []}),
    trait("Infestation", HIT, target=40),
    trait("Magical", f"set anka trait=Ethereal; {STRUCK}", wounds_lost=7),
    trait(
        "Petrifying Gaze",
        "set m1 bs=40 adv=2; petrifying gaze anka by m1 23 61",
        anka=holding(stunned=2),
    ),
    trait(
        "Petrifying Gaze",
        "set m1 bs=40 adv=3; petrifying gaze anka by m1 23 61",
        anka={"status": "dead"},
    ),
    trait(
        "Prejudice:Anka",
        "set m1 fel=40; prejudice m1 12; test m1 charm 12 vs anka cool 12",
        target=30,
    ),
    trait("Ranged:8:40", "set m1 bs=40; a anka by m1 with ranged 23", damage=10),
    trait("Rear", f"{LARGE}; a anka by m1 with stomp rear dodge 13 61", mook1={"advantage": 1}),
    trait("Regenerate", "m1 -9; round; roll m1 regenerate 6; next", mook1={"wounds": 17}),
    trait("Skittish", "skittish m1", mook1=holding(broken=3)),
    case("Stomp", f"{LARGE} adv=2; a anka by m1 with stomp dodge 37 51", target=45, damage=10),
    trait("Stride", "set m1 m=4; sprint m1 51", "a run of 24"),
    trait("Stupid", "set m1 int=10; kill m2,m3; round; roll m1 stupid 71; next", "is bewildered"),
    trait("Swarm", "engage anka m1; round; next", anka={"wounds": 19}),
    trait(
        "Tail Attack:8",
        f"{LARGE} adv=1; a anka by m1 with tail free 26 41",
        wounds_lost=11,
        anka=holding(prone=1),
    ),
    trait(
        "Tentacles:7:2",
        "a anka by m1 with tentacles free 13 61",
        anka={**holding(entangled=1), "grappling": ["Mook 1"]},
    ),
    trait("Territorial", "set m1 trait=Bestial; m1 -11", "is frenzied"),
    trait("Terror:1", "add Ben pc wp=30", "Terror 1"),
    trait(
        "Tongue Attack:5",
        f"{LARGE} bs=40 adv=1; a anka by m1 with tongue 23",
        anka={**holding(entangled=1), "engaged": ["Mook 1"]},
    ),
    trait("Trained:Broken", "set m1 ws=60 trait=Bestial; a m1 91 91", defence_target=60),
    trait("Trained:War", STRUCK, target=45),
    trait("Undead", f"set anka trait=Distracting; {STRUCK}", target=35),
    trait("Unstable", f"{HIT}; round; next", mook1={"wounds": 8}),
    trait(
        "Vampiric",
        "set m1 wounds=5 trait=Bite:7; a anka by m1 with bite 13 61",
        mook1={"wounds": 12},
    ),
    trait("Venom", STRUCK, anka=holding(poisoned=1)),
    trait(
        "Vomit",
        "set m1 bs=20 adv=3; a anka by m1 with vomit 43 def=57",
        target=60,
        damage=11,
        anka=holding(stunned=1),
    ),
    trait("Ward:8+", f"{HIT} ward=8", mook1={"wounds": 20}),
    trait("Ward:8+", f"{HIT} ward=7", mook1={"wounds": 9}),
    trait("Weapon:9", "a anka by m1 with weapon 13 61", damage=12),
    trait("Web:60", f"{STRUCK}; recover anka entangled 12", defence_target=60),
]


@pytest.mark.parametrize("given", CASES)
def test_a_trait_does_what_its_rule_says(given):
    play(given)


def test_every_applied_trait_has_a_case():
    require_a_case_for_each("trait", CASES)
