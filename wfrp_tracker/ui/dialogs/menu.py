"""The action menu, the command palette, and the keypad that asks for a choice's number.

Every entry shows the line that it sends, so that the GM learns the commands.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from textual.widget import Widget
from textual.widgets import Input

from wfrp_tracker.commands.parsing.verb import Verb
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.combat.places import in_units, is_laid_out
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import game_of
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.text import as_token
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.dialogs.attack_form import AttackForm
from wfrp_tracker.ui.dialogs.dialog import Dialog, command_echo, row, static_text, text_box
from wfrp_tracker.ui.dialogs.picker import Item, Picker
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.preview import preview_lines
from wfrp_tracker.ui.text_layout import fit
from wfrp_tracker.views.manual import verbs_by_need

_AROUND_THE_FIGHT = [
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
_ABOUT_THE_TRACKER = [
    Choice("Rules and options", "option"),
    Choice("Saved encounters", "open"),
    Choice("New encounter", "new"),
    Choice("Colours", "theme"),
    Choice("Every command", "palette"),
    Choice("Help", "help"),
    Choice("Quit", "quit"),
]
_ATTACK_KEYWORDS = "attack shoot charge cover range dark called shot flank"
# A menu's items, by the heading that they stand under.
Groups = dict[str, list[Item]]


class Menu(Picker):
    """A list at the side of the screen. Each item's value is the line that it sends."""

    KEY_HINTS = "↑↓ · Enter · Esc"

    def __init__(self, title: str, items: Sequence[Item]) -> None:
        super().__init__(title, items, "-side")
        self._echo = static_text(id="sent")

    def body(self) -> Iterable[Widget]:
        return *super().body(), self._echo

    def show_highlighted(self) -> None:
        line = self.highlighted_item.value if self.highlighted_item else ""
        self._echo.update(self.styled(command_echo(line)))


def _menu_item(label: str, line: str, pick: Callable[[], object]) -> Item:
    return Item([(f"  {label}", "")], pick, keywords=line, value=line)


def carry_out_choice(app: Host, choice: Choice) -> None:
    """Send the choice's line, or first ask for whatever it still needs."""
    if choice.asks == "more":
        _start_typing(app, choice.line)
    elif choice.asks:
        app.show_dialog(Keypad(choice))
    else:
        app.close_dialogs()
        app.fight.send(choice.line)


def _choice_item(app: Host, choice: Choice) -> Item:
    shown = choice.filled("N" if choice.asks == "number" else "DIE")
    return _menu_item(
        f"{choice.label}…" if choice.asks else choice.label,
        shown,
        partial(carry_out_choice, app, choice),
    )


def _choice_items(app: Host, *choices: Choice) -> list[Item]:
    return [_choice_item(app, choice) for choice in choices]


def _start_typing(app: Host, start: str) -> None:
    """Put the start of a line on the command line, for the GM to finish."""
    app.close_dialogs()
    app.fight.state.editor.interrupt_with(start)
    app.fight.redraw()


def _submenu(app: Host, label: str, verb: str, choices: list[Choice]) -> list[Item]:
    """An item that opens a menu of those choices. There is none if there are no choices."""

    def pick() -> None:
        app.show_dialog(Menu(label, _choice_items(app, *choices)))

    return [_menu_item(f"{label}…", verb, pick)] if choices else []


def action_menu(app: Host) -> Menu:
    """The menu of all that can be done now, starting with the selected combatant's actions.

    Within each group, the entries that are always there come first, so that they hold their places.
    """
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
    groups = _combatant_groups(app, subject) if subject else {}
    groups |= {
        "Second thoughts": _choice_items(app, *mending, *tracker.second_thoughts()),
        "The fight": _choice_items(app, *flow, *_AROUND_THE_FIGHT),
        "Places": _choice_items(app, *_place_choices(encounter)),
        "The tracker": _choice_items(app, *_ABOUT_THE_TRACKER),
    }
    items = [item._replace(group=name) for name, group in groups.items() for item in group]
    return Menu(subject.name if subject else "Actions", items)


def _place_choices(encounter: Encounter) -> list[Choice]:
    """The choices that lay the whole fight out on a line, or take it off again."""
    choices = [
        Choice("Set the distance between the sides", "distance {}", "number"),
        Choice("Name a spot, such as: bridge 20", "spot ", "more"),
    ]
    if is_laid_out(encounter):
        choices.append(Choice("Play without places", "distance off"))
    return choices


def _combatant_groups(app: Host, combatant: Combatant) -> Groups:
    scene = app.fight.state.scene
    who = scene.encounter.word_for(combatant.handle)
    general = [
        Choice("Edit", "edit"),
        Choice("Details", "details"),
        Choice("Keep in the library", f"keep {who}"),
        Choice("Remove", f"remove {who}"),
    ]
    if combatant.status != "in":
        back = Choice("Arrive now" if combatant.arrives else "Back into the fight", f"back {who}")
        return {"The combatant": _choice_items(app, back, *general)}
    general += [Choice("Leave the fight", f"out {who}"), Choice("Dead", f"kill {who}")]
    if combatant.secret:
        general.append(Choice("Reveal to the players", f"reveal {who}"))

    others = [scene[handle] for handle in scene.fighting() if handle != combatant.handle]
    return {
        "Blows and Wounds": [
            *([_attack_item(app, combatant)] if others else []),
            *_wounds_items(app, combatant, who),
        ],
        "Tests, Conditions and effects": _test_and_condition_items(app, combatant, who),
        "Actions": _action_items(app, combatant, who, others),
        "The combatant": _choice_items(app, *general),
        "The rules of its abilities": [
            _choice_item(app, Choice(f"{name}: the rule", f"help {name.lower()}"))._replace(
                keywords="help what trait talent quality"
            )
            for name in _ability_names(scene, combatant)
        ],
    }


def _attack_item(app: Host, combatant: Combatant) -> Item:
    scene = app.fight.state.scene
    active = scene.encounter.active
    label = "Attack…"
    if active and active != combatant.handle:
        label = f"{scene[active].name} attacks them…"
    item = _menu_item(label, "attack", lambda: app.show_dialog(AttackForm(scene, combatant)))
    return item._replace(keywords=_ATTACK_KEYWORDS)


def _wounds_items(app: Host, combatant: Combatant, who: str) -> list[Item]:
    choices = [
        Choice("Lose Wounds", f"{who} -{{}}", "number"),
        Choice("Take Damage, less TB and AP", f"damage {who} {{}}", "number"),
        Choice("Heal Wounds", f"{who} +{{}}", "number"),
        *looking_up.choices_for(app.fight.state, [combatant]),
    ]
    locations = [
        Choice(f"Damage to the {location}", f"damage {who} {{}} {location}", "number")
        for location in LOCATIONS
    ]
    return [
        *_choice_items(app, *choices),
        *_submenu(app, "Take Damage at a location", "damage", locations),
    ]


def _test_and_condition_items(app: Host, combatant: Combatant, who: str) -> list[Item]:
    scene, rules = app.fight.state.scene, app.fight.tracker.rules
    characteristics = [characteristic.name for characteristic in rules.characteristics.values()]
    testable = dict.fromkeys([*combatant.profile.skills, *rules.skills, *characteristics])
    tests = [Choice(name, f"test {who} {name.lower()} {{}}", "die") for name in testable]
    gains = [Choice(rule.name, f"cond {who} {key}") for key, rule in rules.conditions.items()]
    losses = [Choice(f"{key.title()} −1", f"cond {who} {key} -1") for key in combatant.conditions]
    return [
        *_submenu(app, "Make a Test", "test", tests),
        *_submenu(app, "Give a Condition", "cond", gains),
        *_submenu(app, "Give an effect or an injury", "effect", _effect_choices(scene, who)),
        *_choice_items(app, *_choices_for_what_they_have(scene, combatant), *losses),
    ]


def _action_items(app: Host, combatant: Combatant, who: str, others: list[Combatant]) -> list[Item]:
    scene, rules = app.fight.state.scene, app.fight.tracker.rules
    encounter = scene.encounter
    engaging = [
        Choice(other.name, f"engage {who} {encounter.word_for(other.handle)}") for other in others
    ]
    choices = [*game_of(rules).view.choices(scene, combatant)]
    if combatant.engaged:
        choices.append(Choice("Disengage", f"disengage {who}"))
    if encounter.active == combatant.handle:
        choices.append(Choice("Wait, and go last", "wait"))
    elif encounter.active:
        choices.append(Choice("Act now", f"turn {who}"))
    return [
        *_submenu(app, "Engage", "engage", engaging),
        *(_moving_items(app, combatant, who, others) if is_laid_out(encounter) else []),
        *_choice_items(app, *choices),
    ]


def _moving_items(app: Host, combatant: Combatant, who: str, others: list[Combatant]) -> list[Item]:
    """Moving by the rules, to any spot or combatant; and putting them somewhere outright."""
    scene = app.fight.state.scene
    set_place = _choice_item(app, Choice("Set place", f"set {who} place={{}}", "number"))
    if (here := combatant.place) is None:
        return [set_place]
    goals = [(at, name, as_token(name)) for name, at in scene.encounter.spots.items()]
    goals += [
        (other.place, other.name, scene.encounter.word_for(other.handle))
        for other in others
        if other.place is not None
    ]
    moves = [
        Choice(f"{name}, {in_units(scene, abs(at - here))}", f"move {who} to {word}")
        for at, name, word in sorted(goals, key=lambda goal: abs(goal[0] - here))
        if at != here
    ]
    moves.append(Choice("A place", f"move {who} to {{}}", "number"))
    return [*_submenu(app, "Move to", "move", moves), set_place]


def _ability_names(scene: Scene, combatant: Combatant) -> list[str]:
    """The names of the combatant's abilities and weapon qualities that matter in a fight."""
    stats = stats_of(scene, combatant.handle)
    of_weapons = (quality for weapon in stats.weapons for quality in stats.of_weapon(weapon))
    held = (*abilities_of(scene, combatant.handle), *of_weapons)
    return sorted(
        {
            ability.name
            for ability in held
            if ability.kind not in ("effect", "stance") and ability.state != "noncombat"
        }
    )


def _effect_choices(scene: Scene, who: str) -> list[Choice]:
    examples = {"Attacks": "attack+10", "Defences": "defence+10", "All Tests": "tests-10"}
    examples |= {"SL": "sl+1", "Damage dealt": "damage+1", "Armour": "ap+1"}
    examples |= {
        characteristic.name: f"{key}+10"
        for key, characteristic in scene.rules.characteristics.items()
    }
    return [
        *(
            Choice(label, f"effect {who} {change} for ", "more")
            for label, change in examples.items()
        ),
        Choice("A trait", f"effect {who} trait=", "more"),
        Choice("An injury", f"injury {who} ", "more"),
        Choice("Only a reminder", f"effect {who} ", "more"),
    ]


def _choices_for_what_they_have(scene: Scene, combatant: Combatant) -> list[Choice]:
    """Choices to end an effect, to take up a stowed weapon, or to change a counter."""
    who, held = scene.encounter.word_for(combatant.handle), in_hand(scene, combatant.handle)
    stowed = [weapon.name for weapon in combatant.profile.weapons if weapon not in held]
    return [
        Choice("Keep a count", f"count {who} ", "more"),
        *(
            Choice(f"End {effect.text}", f"unset {who} {as_token(effect.text)}")
            for effect in combatant.effects
        ),
        *(Choice(f"Wield {name}", f"wield {who} {as_token(name)}") for name in stowed),
        *(
            Choice(f"{name.title()} −1", f"count {who} {as_token(name)} -1")
            for name in combatant.counters
        ),
    ]


def command_palette(app: Host) -> Picker:
    """The list of every verb. Picking one sends it, or starts its line if it needs more."""

    def pick(verb: Verb) -> None:
        arguments = verb.form.removeprefix(verb.name).strip()
        if not arguments or (verb.section == "Around the fight" and arguments.startswith("[")):
            app.close_dialogs()
            app.fight.send(verb.name)
        else:
            has_no_blanks = verb.form.islower() and "|" not in verb.form
            _start_typing(app, verb.form if has_no_blanks else f"{verb.name} ")

    items = [
        Item(
            [(fit(verb.name, 12), "strong"), (verb.summary, "dim")],
            partial(pick, verb),
            verb.form,
            group=group,
        )
        for group, verbs in verbs_by_need(app.fight.tracker.rules).items()
        for verb in verbs
    ]
    return Picker("Commands", items, "-full")


class Keypad(Dialog):
    """Asks for the number or the die that a choice needs, by key or by mouse, with a preview."""

    def __init__(self, choice: Choice) -> None:
        super().__init__(choice.label)
        self._choice, self._is_a_die = choice, choice.asks == "die"
        self._value = text_box(
            hint="the die, or a result such as +2" if self._is_a_die else "a number"
        )
        self._preview = static_text(classes="gap")

    def body(self) -> Iterable[Widget]:
        keys = "1234567890" + ("+-" if self._is_a_die else "")
        pad = [self.button(key, partial(self._type, key)) for key in keys]
        pad.append(self.button("Del", partial(self._type, "")))
        for button in pad:
            button.can_focus = False
            button.styles.min_width = 4
        return self._value, row(*pad, classes="gap"), self._preview

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        rolling = {"Roll it for me": partial(self._send, ROLL_IT)} if self._is_a_die else {}
        return {"OK": lambda: self._send(self._value.value), **rolling}

    def _type(self, key: str) -> None:
        """Add that key to the value. An empty key deletes the last character."""
        self._value.value = self._value.value + key if key else self._value.value[:-1]
        self._value.action_end()

    def _send(self, value: str) -> None:
        self.close_and_send(self._choice.filled(value.strip()))

    def on_mount(self) -> None:
        self._show_preview()

    def on_input_changed(self, _: Input.Changed) -> None:
        self._show_preview()

    def _show_preview(self) -> None:
        line = self._choice.filled(value := self._value.value.strip())
        preview = self.host.fight.preview_of(line)
        lines = preview_lines(preview) if value or (self._is_a_die and not preview.refusal) else []
        self._preview.update(self.styled(command_echo(line), *lines))
