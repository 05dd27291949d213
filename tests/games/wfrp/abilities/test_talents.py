"""A worked case for each talent."""

import pytest
from ability_cases import HIT, SHOT, STRUCK, case, play, require_a_case_for_each


def talent(name, script, says="", **wanted):
    """Anka has it."""
    return case(name.split(":")[0], f"set anka talent={name}; {script}", says, **wanted)


GUN = "set anka weapon=Gun:9:ranged:blackpowder:reload3; a m1 with gun 83 blackpowder=11"
RIDING = "add warhorse ally; mount anka on warhorse"
FRENZIED = "set anka trait=Frenzy; use anka frenzy 12"
WIZARD = "set anka skill.Language (Magick)=56 channelling=48 spell=Lash:3:missile3"
CASES = [
    talent("Aethyric Attunement:1", f"{WIZARD}; channel lash 33", sl=2, miscast=None),
    talent(
        "Arcane Magic:fire",
        f"{WIZARD}; cast lash at m1 23 rider",
        mook1={"conditions": {"ablaze": 1}},
    ),
    talent(
        "Chaos Magic:Rust",
        f"{WIZARD}; cast lash at m1 23; cast lash at m1 23",
        "Lore of Rust again",
    ),
    talent(
        "Holy Hatred:2",
        "set anka pray=50 prayer=Bolt:miracle:damage5; pray bolt at m1 12",
        damage=7,
    ),
    talent(
        "Field Dressing:1",
        "set anka heal=40; m1 bl5; recover m1 bleeding by anka bandages 90",
        mook1={"conditions": {"bleeding": 1}},
    ),
    talent(
        "Surgery",
        "set anka heal=60; injury m1 Ear amputation; surgery m1 by anka 01 dmg=2; heal m1 full",
        mook1={"wounds": 20},
    ),
    talent("Holy Hatred:2", "set anka pray=50 prayer=Bolt:damage5; pray bolt at m1 12", damage=5),
    talent(
        "Pure Soul:2",
        "set anka corruption=7; corruption anka minor 91",
        anka={"counters": {"corruption": 8}},
    ),
    talent("Instinctive Diction:1", f"{WIZARD}; cast lash at m1 44", sl=2, damage=8, miscast=None),
    talent("Magic Resistance:1", f"{WIZARD}; cast lash at anka 23", sl=1, cast=False),
    talent("War Wizard", f"{WIZARD}; cast lash at m1 23", "keeps the Action"),
    talent("Accurate Shot:2", SHOT, damage=11),
    talent("Accurate Shot:2", HIT, damage=14),
    talent("Ambidextrous:1", "a m1 offhand 23 61", target=40),
    talent("Ambidextrous:2", "a m1 offhand 23 61", target=50),
    talent("Battle Rage:1", f"{FRENZIED}; {HIT}", sl=4),
    talent("Battle Rage:1", f"{FRENZIED}; battle rage 12", anka={"conditions": {"fatigued": 1}}),
    talent("Beat Blade:1", "set m1 adv=5; beat blade m1 32", mook1={"advantage": 1}),
    talent("Beat Blade:1", "option advantage group; adv m1 3; beat blade m1 32", "Advantage 3 → 2"),
    talent("Berserk Charge:1", "a m1 charge 43 38", sl=3, damage=12),
    talent("Careful Strike:2", f"set m1 ap=2 ap.body=0; {HIT}", location="body", wounds_lost=11),
    talent("Catfall:1", "fall anka 4 6 catfall=21", anka={"wounds": 14}),
    talent(
        "Combat Aware:1", "set anka perception=40; anka su combataware=21", anka={"conditions": {}}
    ),
    talent("Combat Master:1", f"engage anka m2; {STRUCK}", target=35),
    talent("Combat Reflexes:2", "end fight; start", anka={"initiative": 70}),
    talent("Deadeye Shot:1", f"{SHOT} called=head", target=45, location="head"),
    talent("Dirty Fighting:2", "a m1 with fists 23 61", sl=5, damage=14),
    talent("Disarm:1", "disarm m1 32 41 disarm=4", "loses hold of the Club", sl=3, net_sl=4),
    talent("Distract:1", f"distract m1 12 61; {STRUCK}", mook1={"advantage": 0}),
    talent(
        "Drilled:1",
        "add Ben pc trait=Drilled; engage ben m1; set anka adv=3; a anka by m1 13 98",
        anka={"advantage": 1},
    ),
    talent(
        "Dual Wielder:1",
        "set anka weapon=Dagger:5; a m1 dual 32 47 def2=61",
        mook1={"wounds": 4},
        anka={"advantage": 1},
    ),
    talent(
        "Dual Wielder:1",
        "set anka weapon=Dagger:5; a m1 dual 32 47 def2=61; a anka by m1 91 21",
        defence_target=50,
    ),
    talent("Enclosed Fighter:1", f"{HIT} cramped", target=50),
    talent("Fast Shot:1", f"set anka init=1; round; fast shot anka; {SHOT}", sl=3),
    talent("Fearless:Mooks", "fear anka 2 from m1 fearless=48; a m1 23 61", sl=3),
    talent("Feint:1", "feint m1 32 41; set anka adv=0; a m1 23 61", sl=7),
    talent("Flagellant", f"set anka trait=Frenzy; frenzy anka; {HIT}", damage=15),
    talent("Flee!:2", "anka broken; test anka athletics 21", sl=3),
    talent("Frightening:2", "add Late wp=30", "Fear 2"),
    talent(
        "Furious Assault:1", "a m1 43 38; a m1 free 32 54", target=50, sl=3, anka={"advantage": 1}
    ),
    talent("Gunner:1", f"{GUN}; reload anka 28", anka={"unloaded": []}),
    talent("Hatred:2:Mooks", "test anka cool 12 vs m1 s 91", sl=4),
    talent("Implacable:1", "anka bl3; round; next", anka={"wounds": 18}),
    talent("In-fighter:1", f"{HIT} infighting reach", target=60, sl=5),
    talent("Iron Jaw:1", "anka st3 ironjaw=31", anka={"conditions": {"stunned": 3}}),
    talent("Iron Jaw:1", "anka st4 ironjaw=21", anka={"conditions": {"stunned": 1}}),
    talent("Jump Up", "anka prone jumpup=08", anka={"conditions": {}}),
    talent("Luck:2", "set anka fate=1 fortune=0; refill anka", anka={"fortune": 3}),
    talent("Rapid Reload:2", f"{GUN}; reload anka 61", sl=0),
    talent("Reaction Strike:1", "a anka by m1 charge 91 21 reactionstrike=12", "Anka hits Mook 1"),
    talent(
        "Relentless:1",
        "engage anka m1; set anka adv=2; set m1 adv=3; retreat anka",
        anka={"advantage": 1, "engaged": []},
    ),
    talent("Resistance:Poison", "anka po2; round; next", anka={"conditions": {"fatigued": 1}}),
    talent("Resolute:2", "a m1 charge 43 38", damage=12),
    talent(
        "Reversal:1",
        "set m1 adv=3; a anka by m1 reversal 91 21",
        anka={"advantage": 3},
        mook1={"advantage": 0},
    ),
    talent("Riposte:2", "a anka by m1 21 35", net_sl=3, mook1={"wounds": 20}),
    talent("Riposte:2", "set anka weapon=Sword:7:fast; a anka by m1 21 35", mook1={"wounds": 13}),
    talent("Robust:2", STRUCK, wounds_lost=5),
    talent("Robust:9", STRUCK, wounds_lost=1),
    talent("Roughrider:2", "set anka ride=40; test anka ride 21", sl=4),
    talent("Sharpshooter:1", f"set m1 size=tiny; {SHOT}", target=45),
    talent(
        "Shieldsman:2",
        "set anka adv=1 weapon=Shield:4:shield2; a anka by m1 13 71",
        wounds_lost=5,
        anka={"advantage": 2},
    ),
    talent(
        "Sixth Sense:1", "set anka intuition=40; anka su sixthsense=21", anka={"conditions": {}}
    ),
    talent("Slayer:1", f"set m1 t=60; {HIT}", damage=16),
    talent("Slayer:1", "set m1 t=60 size=enormous w=99; a m1 33 58 loc=50 crit=37", wounds_lost=24),
    talent("Sniper:1", f"{SHOT} long", target=45, sl=3),
    talent("Sniper:1", f"{SHOT} extreme", target=30),
    talent("Sprinter:1", "set anka m=4; sprint anka 31", "23 yards beyond a run of 20"),
    talent("Step Aside:1", "a anka by m1 dodge stepaside 91 21", anka={"engaged": []}),
    talent(
        "Stout-hearted:1", "anka bk2; next stouthearted=12", anka={"conditions": {"fatigued": 1}}
    ),
    talent("Strike Mighty Blow:2", HIT, damage=16),
    talent("Strike Mighty Blow:2", SHOT, damage=9),
    talent("Strike to Injure:2", "a m1 44 38 loc=50 crit=10", mook1={"wounds": 12}),
    talent(
        "Strike to Stun:1",
        f"set anka weapon=Sword:8:pummel; {HIT} called=head pummel=25,62",
        target=50,
        sl=4,
    ),
    talent("Strong Back:2", "test anka s 61 vs m1 s 41", sl=0, winner="Anka"),
    talent("Strong-minded:2", "refill anka", anka={"resolve": 3}),
    talent("Sure Shot:2", f"set m1 ap=3; {SHOT}", wounds_lost=5),
    talent("Trick Riding:1", f"{RIDING}; a anka by m1 dodge 91 21", defence_target=35),
    talent(
        "Unshakable:1",
        "set m1 bs=30 weapon=Gun:9:ranged:blackpowder; a anka by m1 with gun 12 blackpowder=21",
        "+4 SL (+1 Unshakable)",
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_a_talent_does_what_its_rule_says(given):
    play(given)


def test_every_applied_talent_has_a_case():
    require_a_case_for_each("talent", CASES)
