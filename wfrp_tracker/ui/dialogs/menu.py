"""The action menu and the command palette. Every entry shows the line that it sends."""

from functools import partial

from wfrp_tracker.commands.dispatch import verbs_of
from wfrp_tracker.language.tokens import quote
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.registry import rules_of
from wfrp_tracker.rules.ruleset import Choice
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.verb import Verb
from wfrp_tracker.ui.dialogs.keypad import Keypad
from wfrp_tracker.ui.dialogs.picker import Item, Picker, labelled
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import fit

_SCREENS = [
    Choice("Add a combatant", "form"),
    Choice("The library", "library"),
    Choice("Import a file", "import"),
    Choice("Add the saved party", "add party"),
    Choice("Save the PCs as the party", "party save"),
    Choice("Forecast the fight", "forecast"),
    Choice("Sum the fight up", "report"),
    Choice("Rule set and options", "option"),
    Choice("Saved encounters", "open"),
    Choice("New encounter", "new"),
    Choice("Colours", "theme"),
    Choice("Help", "help"),
    Choice("Quit", "quit"),
]


def _item(app: Host, choice: Choice) -> Item:
    def pick() -> None:
        if choice.asks == "more":
            _finish_in_the_prompt(app, choice.line)
        elif choice.asks:
            instead = {"Roll it for me": ""} if choice.asks == "die" else {}
            app.show(Keypad(choice.label, choice.line, instead))
        else:
            app.close_dialogs()
            app.fight.send(choice.line)

    shown = choice.line.replace("{}", "N" if choice.asks == "number" else "DIE")
    return labelled(f"{choice.label}…" if choice.asks else choice.label, shown, pick)


def _finish_in_the_prompt(app: Host, start: str) -> None:
    app.close_dialogs()
    app.fight.state.editor.interpose(start)
    app.fight.redraw()


def _submenu(app: Host, label: str, aside: str, choices: list[Choice]) -> list[Item]:
    def pick() -> None:
        app.show(Picker(label, [_item(app, each) for each in choices]))

    return [labelled(f"{label}…", aside, pick)] if choices else []


def action_menu(app: Host) -> Picker:
    state, tracker = app.fight.state, app.fight.tracker
    subject, encounter = state.subject, tracker.encounter
    items = [_item(app, each) for each in tracker.second_thoughts()]
    if subject:
        items += _for_combatant(app, subject)
    flow = [Choice("Start the fight", "start")] if encounter.order else []
    if encounter.under_way:
        onward = "Next turn" if encounter.phase == "turn" else "Roll what is due, and go on"
        flow = [Choice(onward, "next"), Choice("Skip to the round's end", "round")]
        flow = [*flow[: 1 + (encounter.phase == "turn")], Choice("End the fight", "end fight")]
    flow += [Choice("Undo", "undo"), Choice("Redo", "redo")]
    items += [_item(app, each) for each in flow + _SCREENS]
    return Picker(subject.name if subject else "Actions", items)


def _for_combatant(app: Host, each: Combatant) -> list[Item]:
    scene, who = app.fight.state.scene, app.fight.tracker.encounter.word_for(each.handle)
    rules, active = rules_of(scene), scene.encounter.active
    ending = [Choice("Edit", "edit"), Choice("Keep in the library", f"keep {who}")]
    ending.append(Choice("Remove from the encounter", f"remove {who}"))
    if each.status != "in":
        return [_item(app, c) for c in (Choice("Back into the fight", f"back {who}"), *ending)]

    def attack() -> None:
        from wfrp_tracker.ui.dialogs.attack_form import AttackForm

        app.show(AttackForm(scene, each))

    def items(*choices: Choice) -> list[Item]:
        return [_item(app, choice) for choice in choices]

    others = [scene[handle] for handle in scene.fighting() if handle != each.handle]
    own_turn = active == each.handle
    attacking = f"{scene[active].name} attacks them" if active and not own_turn else "Attack"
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
        now += [
            Choice("Wait, and go last", "wait") if own_turn else Choice("Act now", f"turn {who}")
        ]
    if each.secret:
        now.append(Choice("Reveal to the players", f"reveal {who}"))
    return [
        *([labelled(f"{attacking}…", "attack", attack)] if others else []),
        *items(
            *_mob_on(scene, each),
            Choice("Lose Wounds", f"{who} -{{}}", "number"),
            Choice("Take Damage, less TB and armour", f"damage {who} {{}}", "number"),
            Choice("Heal Wounds", f"{who} +{{}}", "number"),
        ),
        *_submenu(app, "Give a Condition", "cond", gains),
        *items(*sheds, *rules.view.choices(scene, each)),
        *_submenu(app, "Give an effect", "effect", _effects(scene, who)),
        *items(*_held(scene, each)),
        *_submenu(app, "Make a Test", "test", tests),
        *_submenu(app, "Take Damage at a location", "damage", places),
        *_submenu(app, "Engage", "engage", engaging),
        *items(*now),
        *items(Choice("Leave the fight", f"out {who}"), Choice("Dead", f"kill {who}"), *ending),
    ]


def _mob_on(scene: Scene, target: Combatant) -> list[Choice]:
    """The active combatant, and those of its kind who have yet to act."""
    encounter = scene.encounter
    if not encounter.active or not scene[encounter.active].is_enemy_of(target):
        return []
    kind = scene[encounter.active].profile.name
    mob = [
        encounter.word_for(handle)
        for handle in scene.fighting()
        if scene[handle].profile.name == kind and scene[handle].acted != encounter.round
    ]
    line = f"attack {encounter.word_for(target.handle)} by {','.join(mob)} "
    return [Choice(f"{len(mob)} attack them as a mob", line, "more")] if mob[1:] else []


def _effects(scene: Scene, who: str) -> list[Choice]:
    starts = {"Attacks": "attack+10", "Defences": "defence+10", "All Tests": "tests-10"}
    starts |= {"SL": "sl+1", "Damage dealt": "damage+1", "Armour": "ap+1"}
    starts |= {each.name: f"{key}+10" for key, each in scene.rules.characteristics.items()}
    return [
        *(Choice(label, f"effect {who} {change} for ", "more") for label, change in starts.items()),
        Choice("A trait", f"effect {who} trait=", "more"),
        Choice("Only a reminder", f"effect {who} ", "more"),
    ]


def _held(scene: Scene, each: Combatant) -> list[Choice]:
    """Effects to end, weapons to take up, and counts to change."""
    who, held = scene.encounter.word_for(each.handle), in_hand(scene, each.handle)
    stowed = [weapon.name for weapon in each.profile.weapons if weapon not in held]
    return [
        *(Choice(f"End {e.text}", f"unset {who} {quote(e.text)}") for e in each.effects),
        *(Choice(f"Wield {name}", f"wield {who} {quote(name)}") for name in stowed),
        *(Choice(f"{name.title()} −1", f"count {who} {quote(name)} -1") for name in each.counters),
        Choice("Keep a count", f"count {who} ", "more"),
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
