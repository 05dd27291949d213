"""The fights and files that the benchmark measures, all made afresh."""

import json
from itertools import cycle, islice

from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.scripts import run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import saves
from wfrp_tracker.storage.paths import PACKAGED

# A party as people play them: a knight, a scout, a slayer and a wizard.
PARTY = [
    "ws=52 melee=62 armour=Mail:2:all:metal weapon=Sword:SB+4 weapon=Shield:SB+2:shield2:defensive"
    " talent=Shieldsman talent=Strike Mighty Blow talent=Drilled",
    "ws=38 bs=50 ranged=58 dodge=52 weapon=Dagger:SB+2 weapon=Bow:7:range50:impale"
    " talent=Accurate Shot talent=Step Aside talent=Luck",
    "ws=55 melee=65 weapon=Axe:SB+6:hack:impact:tiring"
    " talent=Slayer talent=Dual Wielder talent=Fearless talent=Implacable",
    "ws=30 int=48 language=58 weapon=Staff:SB+4:pummel:defensive lore=fire"
    " spell=Scorch:4:missile4 talent=Instinctive Diction",
]
PC = "pc m=4 s=40 t=38 i=40 ag=35 wp=35 ap=1 fate=2 fortune=2"
FOE = (
    "m=4 ws=38 s=35 t=35 i=30 ag=30 wp=30 ap=1 weapon=Cleaver:7:hack"
    " trait=Belligerent trait=Die Hard trait=Night Vision trait=Bite:6"
)


def save(name, script):
    journal = saves.open_or_create(name)
    run_script(Tracker(journal, Library(), seed=1, autosave=False), script)
    journal.flush(even_if_empty=True)
    journal.close()
    return journal.path


def long_fight(name, combatants, steps):
    return save(name, long_script(combatants, steps))


def long_script(combatants, steps):
    """Attacks, turns, Wounds and Conditions in turn, among combatants too tough to fall."""
    cast = [f"add Hero x4 {PC} w=9999", f"add Foe x{combatants - 4} {FOE} w=9999"]
    cast += [f"set h{n} {own}" for n, own in enumerate(PARTY, 1)]
    play = (
        line
        for n in cycle(range(1, 9))
        for line in (
            f"attack f{n} by h{n % 4 + 1} 31 52",
            "next",
            f"f{n} +9",
            f"f{n} fa1",
            f"f{n} fa-1",
            f"set h{n % 4 + 1} adv=0",
        )
    )
    return "\n".join(["rules core", *cast, "start", *islice(play, steps)])


def placed_fight(name):
    """The twelve of `long_fight`, each at a place of its own, which is the most for the strip."""
    handles = [*(f"h{n}" for n in range(1, 5)), *(f"f{n}" for n in range(1, 9))]
    places = [f"set {handle} place={3 * n}" for n, handle in enumerate(handles)]
    return save(name, "\n".join([long_script(12, 30), *places, "spot bridge 12", "spot tower 60"]))


def able_fight(name):
    """Twelve combatants, each with ten abilities and three effects."""
    traits = ["Champion", "Venom", "Ward:9", "Robust:1", "Armour:1", "Fast", "Luck:1", "Bite:7"]
    traits += ["Tail:6", "Fear:1"]
    own = " ".join(f"trait={each}" for each in traits)
    effects = ("Might ws+10 s+10", "Hex attack-10 sl+1", "Skin ap+1 damage+1")
    cast = [
        f"add Hero x4 {PC} w=9999 ws=45 weapon=Axe:SB+4 {own}",
        f"add Foe x8 {FOE} w=9999 {own}",
        "start",
    ]
    return save(name, "\n".join([*cast, *(f"effect all {each} for 99" for each in effects)]))


def demo_script(rules):
    """The lines of the demo fight that ships for that rule set."""
    script = (PACKAGED / f"demo-{RULESETS[rules].game}.txt").read_text(encoding="utf-8")
    lines = (line.removeprefix(f"{rules}: ") for line in script.splitlines())
    return "\n".join([f"rules {rules}", *(each for each in lines if not each.startswith("core: "))])


def compendium(megabytes):
    """Invented Foundry actors of about 25 kB, which is what real ones weigh without their prose."""
    keys = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]

    def item(kind, name, **system):
        padding = {f"field{n}": {"type": "String", "label": "Label", "value": ""} for n in range(9)}
        return {"_id": name, "type": kind, "name": name, "effects": [], "system": system | padding}

    items = [
        *(
            item("skill", f"Skill {n}", characteristic={"value": "ag"}, advances={"value": n})
            for n in range(30)
        ),
        *(item("talent", f"Talent {n}") for n in range(6)),
        item("weapon", "Sword", damage={"value": "SB+4"}, weaponGroup={"value": "basic"}),
        item("armour", "Coat", worn={"value": True}, AP={"body": 2}),
    ]
    system = {
        "characteristics": {key: {"initial": 30} for key in keys},
        "status": {"wounds": {"max": 12}},
    }

    def actor(n):
        return json.dumps({"_id": str(n), "name": f"Actor {n}", "system": system, "items": items})

    return "\n".join(actor(n) for n in range(int(megabytes * 2**20 / len(actor(0)))))


def _rows(name):
    def make(count):
        rows = (f"{name(n)},{n % 90},{n // 90},12,Axe +7" for n in range(count))
        return "\n".join(["Name,WS,T,W,Weapon", *rows])

    return make


def _blocks(count):
    return "".join(
        f"## Rat {n}\n\nIt waits under the boards, until somebody heavy walks over them.\n\n"
        "M WS BS S T I Ag Dex Int WP Fel W\n4 31 32 33 34 35 36 37 38 39 40 12\n"
        "Traits: Armour 1, Weapon +7\nSkills: Dodge 40\n\n"
        for n in range(count)
    )


IMPORTS = {
    "rows": _rows(lambda n: f"Rat {n}"),
    "rows of one name": _rows(lambda _: "Rat"),
    "stat blocks in prose": _blocks,
}
