"""The fights and files that the benchmark measures, all made afresh."""

import json
from itertools import cycle, islice

from wfrp_tracker.session.library import Library
from wfrp_tracker.session.scripts import run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import saves

PC = "pc ws=45 s=40 t=38 i=40 ag=35 wp=35 melee=52 ap=1 weapon=Axe:SB+4"
FOE = "ws=38 s=35 t=35 i=30 ag=30 wp=30 ap=1 weapon=Club:7"
FOUR_AGAINST_SIX = f"add Hero x4 {PC} w=14\nadd Foe x6 {FOE} w=12\nstart"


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
    cast = [f"add Hero x4 {PC} w=9999", f"add Foe x{combatants - 4} {FOE} w=9999", "start"]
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
    return "\n".join([*cast, *islice(play, steps)])


def able_fight(name):
    """Twelve combatants, each with ten abilities and three effects."""
    traits = ["Champion", "Venom", "Ward:9", "Robust:1", "Armour:1", "Fast", "Luck:1", "Bite:7"]
    traits += ["Tail:6", "Fear:1"]
    own = " ".join(f"trait={each}" for each in traits)
    effects = ("Might ws+10 s+10", "Hex attack-10 sl+1", "Skin ap+1 damage+1")
    cast = [f"add Hero x4 {PC} w=9999 {own}", f"add Foe x8 {FOE} w=9999 {own}", "start"]
    return save(name, "\n".join([*cast, *(f"effect all {each} for 99" for each in effects)]))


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
