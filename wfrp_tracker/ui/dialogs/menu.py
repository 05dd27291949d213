"""The action menu and the command palette. Every entry shows the line that it sends."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from wfrp_tracker.commands.dispatch import verbs_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import quote
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.registry import rules_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import Verb
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.dialogs.dialog import as_sent, words
from wfrp_tracker.ui.dialogs.keypad import Keypad
from wfrp_tracker.ui.dialogs.picker import Item, Picker
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import fit

_AROUND = [
    Choice("Add a combatant", "form"),
    Choice("Library", "library"),
    Choice("Import a file", "import"),
    Choice("Add the saved party", "add party"),
    Choice("The party's sheet", "party"),
    Choice("Save the PCs as the party", "party save"),
    Choice("Forecast the fight", "forecast"),
    Choice("Sum the fight up", "report"),
    Choice("Show the players, on a TV or phone", "web"),
]
_APP = [
    Choice("Rules and options", "option"),
    Choice("Saved encounters", "open"),
    Choice("New encounter", "new"),
    Choice("Colours", "theme"),
    Choice("Every command", "palette"),
    Choice("Help", "help"),
    Choice("Quit", "quit"),
]
_OF_AN_ATTACK = "attack shoot charge cover range dark called shot flank"
Groups = dict[str, list[Item]]


class Menu(Picker):
    KEYS = "↑↓ · Enter · Esc"

    def __init__(self, title: str, items: Sequence[Item]) -> None:
        super().__init__(title, items, "-side")
        self._sent = words(id="sent")

    def body(self) -> Iterable[Widget]:
        return *super().body(), self._sent

    def highlighted(self) -> None:
        line = self.current.value if self.current else ""
        self._sent.update(self.styled(as_sent(line)))


def _entry(label: str, line: str, pick: Callable[[], object]) -> Item:
    return Item([(f"  {label}", "")], pick, keywords=line, value=line)


def take_up(app: Host, choice: Choice) -> None:
    if choice.asks == "more":
        _finish_in_the_prompt(app, choice.line)
    elif choice.asks:
        app.show(Keypad(choice))
    else:
        app.close_dialogs()
        app.fight.send(choice.line)


def _item(app: Host, choice: Choice) -> Item:
    shown = choice.filled("N" if choice.asks == "number" else "DIE")
    return _entry(
        f"{choice.label}…" if choice.asks else choice.label, shown, partial(take_up, app, choice)
    )


def _items(app: Host, *choices: Choice) -> list[Item]:
    return [_item(app, choice) for choice in choices]


def _finish_in_the_prompt(app: Host, start: str) -> None:
    app.close_dialogs()
    app.fight.state.editor.interpose(start)
    app.fight.redraw()


def _submenu(app: Host, label: str, verb: str, choices: list[Choice]) -> list[Item]:
    def pick() -> None:
        app.show(Menu(label, _items(app, *choices)))

    return [_entry(f"{label}…", verb, pick)] if choices else []


def action_menu(app: Host) -> Menu:
    """Within each group, the entries that are always there come first."""
    state, tracker = app.fight.state, app.fight.tracker
    subject, encounter = state.subject, tracker.encounter
    flow = [Choice("Start the fight", "start")] if encounter.order else []
    if encounter.phase == "round_end":
        flow = [Choice("Roll what is due, and go on", "next"), Choice("End the fight", "end fight")]
    elif encounter.under_way:
        flow = [Choice("Next turn", "next"), Choice("End the fight", "end fight")]
        flow.append(Choice("Skip to the round's end", "round"))
    if encounter.living_pcs:
        flow += [Choice("A Test for all the PCs", "test pcs ", "more")]
    mending = [Choice("Undo", "undo"), Choice("Redo", "redo"), Choice("Mend a step", "mend")]
    groups = _for_combatant(app, subject) if subject else {}
    groups |= {
        "Second thoughts": _items(app, *mending, *tracker.second_thoughts()),
        "The fight": _items(app, *flow, *_AROUND),
        "The tracker": _items(app, *_APP),
    }
    items = [each._replace(group=name) for name, group in groups.items() for each in group]
    return Menu(subject.name if subject else "Actions", items)


def _for_combatant(app: Host, each: Combatant) -> Groups:
    scene, who = app.fight.state.scene, app.fight.tracker.encounter.word_for(each.handle)
    rules, active = rules_of(scene), scene.encounter.active
    own = [Choice("Edit", "edit"), Choice("Details", "details")]
    own += [Choice("Keep in the library", f"keep {who}"), Choice("Remove", f"remove {who}")]
    if each.status != "in":
        back = Choice("Arrive now" if each.arrives else "Back into the fight", f"back {who}")
        return {"The combatant": _items(app, back, *own)}
    own += [Choice("Leave the fight", f"out {who}"), Choice("Dead", f"kill {who}")]
    own += [Choice("Reveal to the players", f"reveal {who}")] if each.secret else []

    def attack() -> None:
        from wfrp_tracker.ui.dialogs.attack_form import AttackForm

        app.show(AttackForm(scene, each))

    others = [scene[handle] for handle in scene.fighting() if handle != each.handle]
    attacking = (
        f"{scene[active].name} attacks them" if active and active != each.handle else "Attack"
    )
    attack_form = _entry(f"{attacking}…", "attack", attack)._replace(keywords=_OF_AN_ATTACK)
    engaging = [
        Choice(o.name, f"engage {who} {scene.encounter.word_for(o.handle)}") for o in others
    ]
    places = [
        Choice(f"Damage to the {at}", f"damage {who} {{}} {at}", "number") for at in LOCATIONS
    ]
    gains = [Choice(c.name, f"cond {who} {key}") for key, c in rules.conditions.items()]
    sheds = [Choice(f"{key.title()} −1", f"cond {who} {key} -1") for key in each.conditions]
    tested = [
        *each.profile.skills,
        *rules.skills,
        *(c.name for c in rules.characteristics.values()),
    ]
    tests = [
        Choice(name, f"test {who} {name.lower()} {{}}", "die") for name in dict.fromkeys(tested)
    ]
    now = [Choice("Disengage", f"disengage {who}")] if each.engaged else []
    if active:
        now.append(
            Choice("Wait, and go last", "wait")
            if active == each.handle
            else Choice("Act now", f"turn {who}")
        )
    wounds = (
        Choice("Lose Wounds", f"{who} -{{}}", "number"),
        Choice("Take Damage, less TB and AP", f"damage {who} {{}}", "number"),
        Choice("Heal Wounds", f"{who} +{{}}", "number"),
    )
    return {
        "Blows and Wounds": [
            *([attack_form] if others else []),
            *_items(app, *wounds, *looking_up.choices_for(app.fight.state, [each])),
            *_submenu(app, "Take Damage at a location", "damage", places),
        ],
        "Tests, Conditions and effects": [
            *_submenu(app, "Make a Test", "test", tests),
            *_submenu(app, "Give a Condition", "cond", gains),
            *_submenu(app, "Give an effect or an injury", "effect", _effects(scene, who)),
            *_items(app, *_held(scene, each), *sheds),
        ],
        "Actions": [
            *_submenu(app, "Engage", "engage", engaging),
            *_items(app, *rules.view.choices(scene, each), *now),
        ],
        "The combatant": _items(app, *own),
        "The rules of its abilities": [
            _item(app, Choice(f"{name}: the rule", f"help {name.lower()}"))._replace(
                keywords="help what trait talent quality"
            )
            for name in _abilities(scene, each)
        ],
    }


def _abilities(scene: Scene, each: Combatant) -> list[str]:
    numbers = numbers_of(scene, each.handle)
    of_weapons = (quality for weapon in numbers.weapons for quality in numbers.of_weapon(weapon))
    held = (*numbers.abilities, *of_weapons)
    return sorted({a.name for a in held if a.kind != "effect" and a.state != "noncombat"})


def _effects(scene: Scene, who: str) -> list[Choice]:
    starts = {"Attacks": "attack+10", "Defences": "defence+10", "All Tests": "tests-10"}
    starts |= {"SL": "sl+1", "Damage dealt": "damage+1", "Armour": "ap+1"}
    starts |= {each.name: f"{key}+10" for key, each in scene.rules.characteristics.items()}
    return [
        *(Choice(label, f"effect {who} {change} for ", "more") for label, change in starts.items()),
        Choice("A trait", f"effect {who} trait=", "more"),
        Choice("An injury", f"injury {who} ", "more"),
        Choice("Only a reminder", f"effect {who} ", "more"),
    ]


def _held(scene: Scene, each: Combatant) -> list[Choice]:
    """Effects to end, weapons to take up, and counts to change."""
    who, held = scene.encounter.word_for(each.handle), in_hand(scene, each.handle)
    stowed = [weapon.name for weapon in each.profile.weapons if weapon not in held]
    return [
        Choice("Keep a count", f"count {who} ", "more"),
        *(Choice(f"End {e.text}", f"unset {who} {quote(e.text)}") for e in each.effects),
        *(Choice(f"Wield {name}", f"wield {who} {quote(name)}") for name in stowed),
        *(Choice(f"{name.title()} −1", f"count {who} {quote(name)} -1") for name in each.counters),
    ]


def palette(app: Host) -> Picker:
    def pick(verb: Verb) -> None:
        takes = verb.form.removeprefix(verb.name).strip()
        if not takes or (verb.section == "Around the fight" and takes.startswith("[")):
            app.close_dialogs()
            app.fight.send(verb.name)
        else:
            fixed = verb.form.islower() and "|" not in verb.form
            _finish_in_the_prompt(app, verb.form if fixed else f"{verb.name} ")

    items = [
        Item(
            [(fit(verb.name, 12), "strong"), (verb.summary, "dim")], partial(pick, verb), verb.form
        )
        for verb in verbs_of(app.fight.tracker.rules)
    ]
    return Picker("Commands", items, "-full")
