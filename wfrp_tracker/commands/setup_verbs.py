"""The verbs that set an encounter up, and that give the GM the last word."""

import re

from wfrp_tracker.commands.add_verb import add
from wfrp_tracker.commands.assignments import (
    assigned,
    fields_of,
    read_assignments,
    warn_of_unmarked_bows,
)
from wfrp_tracker.encounter import roster
from wfrp_tracker.encounter.order import kept_in_order, place
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Combatant, Effect, Status
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import counted, listed, quoted, squash
from wfrp_tracker.rules.changes import set_status
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.fields import with_profile
from wfrp_tracker.rules.verbs.verb import Action, AppAction, Intent, Reader, Verb, for_each, verb

RULESET_WORDS = Vocabulary(RULESETS, {r.title: r for r in RULESETS.values()})


@verb(
    f"rules {'|'.join(RULESETS)}",
    "Choose the rule set. The game is fixed once anyone has been added.",
    "rules core",
    section="Setting up",
)
def _rules(reader: Reader) -> Action:
    chosen = reader.choose("rule set", RULESET_WORDS)

    def act(scene: Scene) -> None:
        if chosen.game != scene.rules.game:
            if scene.everyone:
                raise Refusal(f"{chosen.title} is another game: start a new encounter for it.")
            scene.change_encounter(options={})
        with kept_in_order(scene):
            scene.change_encounter(rules=chosen.name)
            scene.rules = chosen
        scene.remark("", f"Rules: {chosen.title}.")

    return act


@verb(
    "option NAME VALUE",
    "Set an optional rule. With no name, on the screen, it shows them all.",
    "option",
    section="Setting up",
    aliases=("options",),
)
def _option(reader: Reader) -> Intent:
    options = reader.rules.options
    names = Vocabulary({name: name for name in options})
    name = reader.match(names) or (reader.next and reader.choose("option", names))
    if not name:
        return AppAction("options", "show the rule set and its options")
    number = reader.take("[0-9]{1,3}") if options[name].numeric else None
    values = Vocabulary({value: value for value in options[name].values})
    value = str(int(number[0])) if number else reader.choose("value", values)

    def act(scene: Scene) -> None:
        with kept_in_order(scene):
            sides = scene.rules.play.initiative_die(scene)
            scene.change_encounter(options={**scene.encounter.options, name: value})
            if sides != scene.rules.play.initiative_die(scene):
                for handle in scene.everyone:
                    scene.change(handle, initiative_die=None)
        scene.remark("", f"Option {name}: {options[name].values.get(value, value)}.")

    return act


@verb(
    "set WHO FIELD=VALUE…",
    "The GM's word: set anything, and trigger no rule. An empty value clears it.",
    "set g1 t=30 w=11 ap.head=2",
    "set anka weapon=Spear:SB+4",
    section="Setting up",
)
def _set(reader: Reader) -> Action:
    handles = reader.whom(anyone=True)
    first = reader.at
    assignments = read_assignments(reader)
    if not assignments:
        reader.missing("FIELD=VALUE")
    said = reader.line[reader.tokens[first].start :].strip()

    def act(scene: Scene) -> None:
        with kept_in_order(scene):
            for handle in handles:
                new = assigned(scene[handle], assignments)
                others = (each for each in scene.everyone.values() if each.handle != handle)
                if new.name != scene[handle].name and any(
                    squash(each.name) == squash(new.name) for each in others
                ):
                    raise Refusal(f"There is already a combatant called {quoted(new.name)}.")
                scene.remark(handle, f"is set: {said}.")
                warn_of_unmarked_bows(scene, scene[handle], new)
                scene.everyone[handle] = new

    return act


def _without(rules: Ruleset, c: Combatant) -> dict[str, Combatant]:
    """Each thing that could be taken away, by name, and the combatant without it."""
    profile = c.profile
    found = {
        key: each.put(c, "")
        for key, each in fields_of(rules).items()
        if each.get(c) and key != "name"
    }
    found |= {"note": with_profile(c, notes=())} if profile.notes else {}
    found |= dict.fromkeys(("effect", "effects"), c.but(effects=())) if c.effects else {}
    found |= {"fear": c.but(fears=())} if c.fears else {}
    for note in profile.notes:
        found[note] = with_profile(c, notes=tuple(n for n in profile.notes if n != note))
    for effect in c.effects:
        found[effect.text] = c.but(effects=tuple(e for e in c.effects if e != effect))
    for attribute in ("skills", "traits"):
        entries = getattr(profile, attribute)
        for name in entries:
            found[name] = with_profile(
                c, **{attribute: {k: v for k, v in entries.items() if k != name}}
            )
    for weapon in profile.weapons:
        found[weapon.name] = with_profile(
            c, weapons=tuple(w for w in profile.weapons if w != weapon)
        )
    for key in c.conditions:
        found[key.title()] = c.but(conditions={k: n for k, n in c.conditions.items() if k != key})
    return found


@verb(
    "unset WHO WHAT",
    "Take away a weapon, trait, skill, note, effect, Condition or number, and trigger no rule.",
    "unset g1 club",
    "unset anka notes",
    section="Setting up",
)
def _unset(reader: Reader) -> Action:
    everyone = reader.encounter.combatants
    held = _without(reader.rules, everyone[reader.selected]) if reader.selected else {}
    handles = reader.whom(anyone=True, then=Vocabulary(held))
    reader.offer((name, "") for name in _without(reader.rules, everyone[handles[0]]))
    what = re.sub(
        r"(?i)^(weapon|trait|talent|note|effect|skill)[\s=.]+(?=\S)",
        "",
        reader.rest("what to take away"),
    )
    key = squash(reader.rules.condition_words.short.get(squash(what), what))

    def act(scene: Scene) -> None:
        with kept_in_order(scene):
            for handle in handles:
                things = _without(scene.rules, scene[handle])
                names = [name for name in things if squash(name) == key][-1:] or [
                    name for name in things if key and squash(name).startswith(key)
                ]
                if not names:
                    raise Refusal(f"{scene[handle].name} has no {quoted(what)} to take away.")
                if any(things[name] != things[names[0]] for name in names):
                    raise Refusal(f"{quoted(what)} could be {listed(map(quoted, names), 'or')}.")
                scene.everyone[handle] = things[names[0]]
                scene.remark(handle, f"no longer has {names[0]}.")

    return act


@verb("remove WHO", "Delete from the encounter.", "remove g2", section="Setting up")
def _remove(reader: Reader) -> Action:
    handles = reader.whom(explicit=True, anyone=True)
    return lambda scene: roster.remove(scene, handles)


def _status_verb(name: str, summary: str, status: Status, already: str) -> Verb:
    @verb(f"{name} WHO", summary, f"{name} g1", section="Setting up")
    def read(reader: Reader) -> Action:
        handles = reader.whom(explicit=True, anyone=True)

        def act(scene: Scene) -> None:
            # A side or a range that is sent out leaves its dead where they lie.
            spared = (status, "dead") if len(handles) > 1 and status == "out" else (status,)
            changing = [handle for handle in handles if scene[handle].status not in spared]
            if not changing:
                raise Refusal(f"{scene[handles[0]].name} {already}.")
            with kept_in_order(scene):
                for handle in changing:
                    set_status(scene, handle, status)

        return act

    return read


@verb(
    "order WHO before|after WHO",
    "Move in the order, for this round and those after.",
    "order g1 before anka",
    section="Setting up",
)
def _order(reader: Reader) -> Action:
    sides = Vocabulary({"before": "before", "after": "after"})
    handles, side = reader.whom(anyone=True, then=sides), reader.choose("place", sides)
    other = reader.who(explicit=True, anyone=True)
    if other in handles:
        raise Refusal(f"{reader.encounter.name_of(other)} cannot go {side} themselves.")

    def act(scene: Scene) -> None:
        place(scene, handles, other, after=side == "after")
        for handle in handles:
            scene.remark(handle, f"now goes {side} {scene[other].name}.")

    return act


@verb(
    "note WHO TEXT", "Keep a note, for your eyes only.", "note g1 has the key", section="Setting up"
)
def _note(reader: Reader) -> Action:
    handles, text = _whom_before_text(reader), reader.rest("the note")

    def note(scene: Scene, handle: str) -> None:
        scene.everyone[handle] = fields_of(scene.rules)["note"].put(scene[handle], text)
        scene.remark(handle, f"has a note: {text}")

    return for_each(handles, note)


def _whom_before_text(reader: Reader) -> list[str]:
    """With a row selected, the text may start at once, so only a whole name counts as one."""
    start = reader.at
    named = reader.find(anyone=True, whole_only=True)
    reader.at = start
    if reader.selected and not named and not reader.could_start_a_name():
        return [reader.selected]
    return reader.whom(anyone=True, explicit=True)


@verb(
    "effect WHO TEXT for N|until WHO",
    "A reminder that goes at the Nth round end from now, or at that combatant's next turn.",
    "effect anka blessed for 3",
    "effect g1 distracted until anka",
    section="Setting up",
)
def _effect(reader: Reader) -> Action:
    handles = _whom_before_text(reader)
    marks = [i for i, t in enumerate(reader.tokens) if t.is_plain and t.key in ("for", "until")]
    if not marks or marks[-1] < reader.at:
        reader.missing("the effect, then “for N” or “until WHO”")
    text = reader.rest("the effect", marks[-1])
    if reader.keyword("for", "until") == "for":
        effect = Effect(text, rounds=reader.number("the rounds", 1, 999))
        reader.take("rounds?")
        lasts = f"for {counted(effect.rounds, 'round')}"
    else:
        effect = Effect(text, until=reader.who(explicit=True))
        lasts = f"until {reader.encounter.name_of(effect.until)}'s next turn"

    def give(scene: Scene, handle: str) -> None:
        scene.change(handle, effects=(*scene[handle].effects, effect))
        scene.remark(handle, f"has an effect {lasts}: {text}")

    return for_each(handles, give)


VERBS = [
    add,
    _set,
    _unset,
    _rules,
    _option,
    _remove,
    _status_verb("kill", "Dead.", "dead", "is already dead"),
    _status_verb(
        "out", "Has left the fight: fled, yielded or carried off.", "out", "is not in the fight"
    ),
    _status_verb("back", "Returns to the fight, even from death.", "in", "is already in the fight"),
    _order,
    _note,
    _effect,
]
