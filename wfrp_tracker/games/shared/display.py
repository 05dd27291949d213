"""What both games show alike: reference pages, the attack form, and the wording of deeds."""

from collections.abc import Callable, Mapping, Sequence

from wfrp_tracker.engine.abilities.ability import AttackWord
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.attacking import LocationTable
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES
from wfrp_tracker.engine.combat.spells import SpellTag
from wfrp_tracker.engine.ruleset import Page, Pick, Ruleset
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.stock import stock_catalogue
from wfrp_tracker.games.shared.turn import covers_an_area
from wfrp_tracker.model.events import Attacked, Did
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import as_token, pluralise, signed

# What opens an ability's line of help, by its state. Other states get no line.
_HELP_PREFIXES = {"applied": "", "included": "In the totals: ", "reminder": "A reminder: "}


def common_pages(
    rules: Ruleset, locations: LocationTable, attack_words: Mapping[str, AttackWord]
) -> list[Page]:
    """The reference pages that every game has, made from its own data."""
    lowest_rolls = [1, *(high + 1 for high, _ in locations)]
    return [
        Page(
            "Conditions",
            "Give one with its name or its short form, and a number for several stacks.",
            [(f"{entry.name} ({entry.short})", entry.about) for entry in rules.conditions.values()],
        ),
        Page(
            "Difficulties",
            "Added to the target. A signed number such as +15 serves too.",
            [(name, signed(points)) for name, points in DIFFICULTIES.items()],
        ),
        Page(
            "Characteristics",
            "A bonus is the tens of the score.",
            [
                (f"{stat.name} ({stat.short})", stat.about)
                for stat in rules.characteristics.values()
            ],
        ),
        Page(
            "Skills",
            "A skill's total replaces its characteristic.",
            [
                (
                    f"{name} ({rules.characteristics[entry.characteristic].short})",
                    entry.about + (" Needs training." if entry.needs_training else ""),
                )
                for name, entry in rules.skills.items()
            ],
        ),
        _gear_page(rules.game),
        Page(
            "Locations",
            "Swap the digits of the attack roll: 23 is 32.",
            [
                (location, f"{low:02}-{high % 100:02}")
                for low, (high, location) in zip(lowest_rolls, locations, strict=False)
            ],
        ),
        Page(
            "Attack words",
            "Add any of these to an attack, in any order.",
            [
                *((word, entry.about) for word, entry in attack_words.items()),
                ("called=head", "a called shot at that location"),
                ("at=head", "where the blow lands, when the die is not known"),
            ],
        ),
        Page(
            "Changes",
            "For effects, your own abilities, or one attack or Test. Each is named in the sums.",
            [
                ("ws+10, t-10", "a characteristic, with its bonus and its skills"),
                ("dodge-10", "one skill"),
                ("attack+10", "the target of its attacks"),
                ("defence-10", "the target of its defences; on an attack, the defender's"),
                ("tests-10", "the target of all its Tests"),
                ("sl+1", "the result of its Tests"),
                ("damage+2", "the damage that it deals"),
                ("ap+1, ap.head+1", "its armour"),
                ("damage+felb, s-1d10", "by an amount: the caster's numbers, or else its own"),
                ("trait=NAME[:N]", "it has that ability meanwhile"),
            ],
        ),
        *ability_pages(rules),
        Page(
            "Options",
            "Change one with: option NAME VALUE",
            [
                (
                    name,
                    f"{entry.about} "
                    + "; ".join(f"{value}: {meaning}" for value, meaning in entry.values.items())
                    + ".",
                )
                for name, entry in rules.options.items()
            ],
        ),
    ]


def ability_pages(rules: Ruleset) -> list[Page]:
    """A page each of the game's talents, traits and qualities, and one of those not for a fight."""
    known = sorted(rules.abilities, key=lambda ability: ability.name)
    pages = [
        Page(
            title,
            "Each applies itself, unless it says otherwise. Any other is not automated, until you"
            " “define” it.",
            [
                (ability.name, _HELP_PREFIXES[ability.state] + ability.about)
                for ability in known
                if ability.kind == kind and ability.state in _HELP_PREFIXES
            ],
        )
        for kind, title in (("talent", "Talents"), ("trait", "Traits"), ("quality", "Qualities"))
    ]
    noncombat = ", ".join(ability.name for ability in known if ability.state == "noncombat")
    pages.append(
        Page("Not for a fight", "Known by name.", [("Folded away", noncombat)] if noncombat else [])
    )
    return [page for page in pages if page.rows]


def tags_page(form: str, tags: Mapping[str, SpellTag]) -> Page:
    """The reference page of the tags of spells or rows. `form` shows how one is typed."""
    after = {"": "", "amount": "N", "word": "=WORD"}
    return Page(
        "Tags",
        f"For {form}. N is 3, wpb, wp/2 or 1d10+2, with = before a letter.",
        [
            *((name + after[tag.takes], tag.about) for name, tag in tags.items() if tag.about),
            ("stunned2, ws+10", "a Condition, or a change that lasts as long as it does"),
            ("text=…", "last of all: your own words"),
        ],
    )


def common_attack_picks(
    scene: Scene,
    attacker: str,
    defences: Mapping[str, str],
    words: Mapping[str, AttackWord],
    switches: Sequence[str],
) -> list[Pick]:
    """The attack form's questions. Each of the `switches` is an attack word that is on or off."""
    stats = stats_of(scene, attacker)
    weapons = (*stats.weapons, *stats.special_attacks, scene.rules.fists)
    arms = {f"{arm.name} {arm.formula}": f"with {as_token(arm.name)}" for arm in weapons}
    ranges = {word: word for word, meaning in words.items() if meaning.group == "range"}
    difficulties = {f"{name} {signed(n)}": name for name, n in DIFFICULTIES.items() if n}
    return [
        Pick("Weapon", {"what is in hand": ""} | arms),
        Pick("Defence", defences),
        Pick("Range", {"as it stands": ""} | ranges),
        Pick("Called", {"no called shot": ""} | {at: f"called={as_token(at)}" for at in LOCATIONS}),
        Pick("Difficulty", {"challenging +0": ""} | difficulties),
        *(Pick(word, {words[word].about: word}) for word in switches),
    ]


# How the deeds that both games have are worded, to follow the name of whoever did them.
COMMON_DEEDS: dict[str, Callable[[Did], str]] = {
    "wait": lambda _: "waits, and will go last",
    "wield": lambda did: f"wields {did.thing}",
    "gear": lambda did: f"now has {did.thing}",
    "repair": lambda did: f"has the {did.thing} repaired",
    "suffer": lambda did: f"suffers: {did.thing}",
    "sleep": lambda _: "sleeps for a night",
    "rest days": lambda did: f"rests for {pluralise(did.amount or 0, 'day')}",
    "use": lambda did: f"uses {did.thing}",
    "stance": lambda did: f"is {did.thing}",
    "stance over": lambda did: f"is no longer {did.thing}",
    "immune": lambda did: f"is unharmed ({did.thing})",
    "weapon dropped": lambda did: f"loses hold of the {did.thing}",
    "weapon destroyed": lambda did: f"has the {did.thing} destroyed",
    "grapple": lambda _: "takes hold: they are grappling",
    "break off": lambda _: "gets out of the grapple",
    "leave": lambda _: "leaves the melee",
    "shakes off": lambda did: f"shakes off {did.amount} {did.thing}",
}


def struck_by_an_area(scene: Scene, step: Step) -> list[str]:
    """The handles of all whom that step attacked with a Blast, Breath or the like."""
    struck = []
    for event in step.events:
        if isinstance(event, Attacked) and event.who in scene.everyone:
            stats = stats_of(scene, event.who)
            used = (
                each
                for each in (*stats.weapons, *stats.special_attacks)
                if each.name == event.weapon
            )
            if any(covers_an_area(scene, event.who, weapon) for weapon in used):
                struck.append(event.against)
    return struck


def _gear_page(game: str) -> Page:
    catalogue, rows = stock_catalogue(game), []
    for name in catalogue.names:
        gear = catalogue.gear_in(name)
        figures = [each.as_typed for each in gear.weapons] + [each.as_typed for each in gear.pieces]
        if said := "; ".join(each.partition(":")[2] for each in figures):
            rows.append((name, said.replace(":ranged", "").replace(":", ", ")))
    return Page(
        "Gear", "Give these by name. A ranged weapon has its ordinary ammunition counted in.", rows
    )
