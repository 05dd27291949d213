"""The library's spells, prayers or powers, and the short form that enters one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from textual.widget import Widget

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Line, listed, quote, split_list, squash
from wfrp_tracker.rules.amounts import in_figures
from wfrp_tracker.rules.notation.assignments import fields_of
from wfrp_tracker.rules.notation.values import number_or_blank, titled
from wfrp_tracker.rules.profiles import combatant_from
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.rules.spells import as_typed, spell_of, tags_as_typed
from wfrp_tracker.ui import profile_lines
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, entry, row, words
from wfrp_tracker.ui.dialogs.help import Help
from wfrp_tracker.ui.dialogs.picker import Item, Searchable
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import fit

_DOES = {"missile": "a magic missile", "damage": "Damage", "heal": "healing"}
_IGNORES = {"nothing": (), "armour": ("noap",), "Toughness": ("notb",), "both": ("noap", "notb")}
_REACH = {"touch": "touch", "you": "only the caster"}


class SpellsDialog(Searchable):
    KEYS = "type to search · ↑↓ move · ←→ for whom · Enter give · Tab on · Esc"
    AUTO_FOCUS = "Input"

    def __init__(self, app: Host) -> None:
        state, rules = app.fight.state, app.fight.tracker.rules
        super().__init__(listed(f"{each}s" for each in rules.arts).capitalize(), "-full")
        everyone = state.tracker.encounter.in_order
        likeliest = max(
            everyone,
            key=lambda c: (
                bool(c.profile.spells) and c is state.subject,
                c.side == "pc",
                bool(c.profile.spells),
                c is state.subject,
            ),
            default=None,
        )
        choices = {each.name: each.handle for each in everyone} | {"nobody: only the library": ""}
        self._whom = Selector(choices, likeliest.handle if likeliest else "")
        self._whom.can_focus = False
        self._about = words(classes="gap note")
        self._about.styles.height = 3

    @property
    def _for(self) -> Combatant | None:
        return self.tracker.encounter.combatants.get(str(self._whom.value))

    def body(self) -> Iterable[Widget]:
        return row(words("←→ For", "label"), self._whom), *super().body(), self._about

    def shortcut(self, key: str) -> bool:
        if key not in ("left", "right") or self.focused is not self.search:
            return super().shortcut(key)
        self._whom.step(1 if key == "right" else -1)
        return True

    def on_select_changed(self) -> None:
        self._list_again()

    def _list_again(self) -> None:
        at = self.options.highlighted
        self.refill()
        self.options.highlighted = at

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Give it": self.choose,
            "New": lambda: self._edit(Spell("", self.tracker.rules.arts[0])),
            "Edit": lambda: self._edit(self.chosen()),
            "Delete": self._delete,
            "Import": lambda: self.send("import"),
        }

    def items(self) -> Sequence[Item]:
        spells = sorted(
            self.tracker.library.spells(self.tracker.rules.game), key=lambda s: squash(s.name)
        )
        unsaved = Spell(titled(self.search.value.strip()), self.tracker.rules.arts[0])
        new = Item(
            [("Enter a new one…", "strong")],
            partial(self._edit, unsaved),
            self.search.value,
            unsaved,
        )
        return [new, *map(self._item, spells)]

    def _item(self, spell: Spell) -> Item:
        scene = self.host.fight.state.scene
        figures: Callable[[str], str] = (
            partial(in_figures, scene, self._for.handle) if self._for else str
        )
        has = self._for and spell_of(self._for, spell.art, spell.name)
        (name, tone), *rest = profile_lines.spell_line(spell, figures)
        line: Line = [("✓ " if has else "  ", "good"), (f"{fit(name, 22)} ", tone), *rest]
        return Item(line, partial(self._give, spell), value=spell)

    def highlighted(self) -> None:
        self._about.update(self.current.value.text if self.current else "")

    def clicked(self) -> None:
        """A click only chooses, as the buttons act on what is chosen."""

    def _give(self, spell: Spell, others: Sequence[Combatant] = ()) -> None:
        if not (whom := others or [*filter(None, [self._for])]):
            raise Refusal("Choose whom it is for, with ← and →.")
        said = as_typed(spell) if spell_of(whom[0], spell.art, spell.name) else spell.name
        who = ",".join(self.tracker.encounter.word_for(each.handle) for each in whom)
        self.host.fight.send(f"set {who} {spell.art}={quote(said)}")
        self._list_again()

    def _edit(self, old: Spell) -> None:
        """A new one is given. One that is edited changes for those here who have it."""
        library, game = self.tracker.library, self.tracker.rules.game
        is_new = old not in library.spells(game)

        def keep(new: Spell) -> None:
            library.put_spells(game, [new])
            self.search.value = ""
            self.refill()
            holders = [c for c in self.tracker.encounter.in_order if spell_of(c, new.art, new.name)]
            if self._for if is_new else holders:
                self._give(new, () if is_new else holders)

        whom = f", for {self._for.name}" if is_new and self._for else ""
        self.host.show(
            SpellForm(self.tracker.rules, old, keep, f"{'A new one' if is_new else old.name}{whom}")
        )

    def _delete(self) -> None:
        self.tracker.library.delete_spell(self.tracker.rules.game, spell := self.chosen())
        self.refill()
        self.complain(f"{spell.name} is now in the trash folder.")


class SpellForm(Dialog):
    """Whatever has no box of its own is among the tags."""

    KEYS = "↑↓ move · ←→ change · Enter accept · Esc back"
    AUTO_FOCUS = "Input"

    def __init__(
        self, rules: Ruleset, spell: Spell, then: Callable[[Spell], object], title: str
    ) -> None:
        super().__init__(f"{title}: only a name and a number are needed")
        self._rules, self._then, tags = rules, then, dict(spell.tags)
        does = next((tag for tag in _DOES if tag in tags), "")
        reach = next((tag for tag in _REACH if tag in tags), "")
        self._name_box = entry(spell.name, classes="wide")
        self._art = Selector({each: each for each in rules.arts}, spell.art)
        self._cn = entry(number_or_blank(spell.cn), "such as 4; a prayer has none", classes="wide")
        self._does = self._selector("nothing but what is below", _DOES, does)
        self._amount = entry(tags.pop(does, ""), "3, wpb or 1d10+2", classes="wide")
        self._reach = self._selector("at a distance", _REACH, reach)
        self._rounds = entry(tags.pop("rounds", ""), "6 or wpb; empty if instant", classes="wide")
        tags.pop(reach, "")
        ignored = [tag for tag in _IGNORES["both"] if tags.pop(tag, None) is not None]
        ways = {label: ":".join(each) for label, each in _IGNORES.items()}
        self._ignores = Selector(ways, ":".join(ignored))
        self._tags = entry(
            ", ".join(tags_as_typed(tags, spell.changes)),
            "ws+10, ablaze1, targets2, petty",
            classes="wide",
        )
        self._text = entry(spell.text, "your own words, if any", classes="wide")
        self._shown = words(id="sent")

    def _selector(self, nothing: str, labels: Mapping[str, str], value: str) -> Selector:
        known = {label: tag for tag, label in labels.items() if tag in self._rules.spell_tags}
        return Selector({nothing: ""} | known, value)

    def body(self) -> Iterable[Widget]:
        yield row(words("Name", "label"), self._name_box, classes="gap")
        yield row(words("Kind", "label"), self._art)
        yield row(words("CN" if "spell" in self._rules.arts else "Threshold", "label"), self._cn)
        yield row(words("Does", "label"), self._does, classes="gap")
        yield row(words("How much", "label"), self._amount)
        yield row(words("Ignores", "label"), self._ignores)
        yield row(words("Reach", "label"), self._reach)
        yield row(words("Rounds", "label"), self._rounds)
        yield row(words("Tags", "label"), self._tags, classes="gap")
        yield row(words("Text", "label"), self._text)
        yield self._shown

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Accept": self._accept,
            "All the tags": lambda: self.host.show(Help(self._rules, "tags")),
        }

    def _spell(self) -> Spell:
        art = str(self._art.value)
        amount, rounds = self._amount.value.strip(), self._rounds.value.strip()
        cn = [] if art == "prayer" else [self._cn.value.strip()]
        if cn == [""]:
            raise Refusal("Its number is needed.")
        if ":" in self._name_box.value:
            raise Refusal("A name cannot hold a colon.")
        if amount and not self._does.value:
            raise Refusal("Say what it does so much of.")
        parts = [
            self._name_box.value,
            *cn,
            str(self._does.value and f"{self._does.value}={amount}"),
            str(self._ignores.value),
            str(self._reach.value),
        ]
        parts += [rounds and f"rounds={rounds}", *split_list(self._tags.value, ",;")]
        typed = ":".join([*parts, f"text={self._text.value.replace(';', ',')}"])
        caster = combatant_from(Profile("", self._rules.game))
        return fields_of(self._rules)[art].put(caster, typed).profile.spells[0]

    def _accept(self) -> None:
        spell = self._spell()
        self.back()
        self._then(spell)

    def on_input_changed(self) -> None:
        self.complain("")
        try:
            spell = self._spell()
            self._shown.update(self.styled([(f"{spell.art}={as_typed(spell)}", "accent")]))
        except Refusal as refusal:
            self._shown.update(self.styled([(str(refusal), "dim")]))

    def on_select_changed(self) -> None:
        self.on_input_changed()
