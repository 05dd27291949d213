"""The library's spells, prayers or powers, and the short form that enters one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from textual.widget import Widget

from wfrp_tracker.engine.combat.amounts import amount_in_figures
from wfrp_tracker.engine.combat.combatant_state import combatant_from
from wfrp_tracker.engine.combat.spells import as_typed, spell_of, tags_as_typed
from wfrp_tracker.engine.notation.assignments import fields_of
from wfrp_tracker.engine.notation.values import number_or_blank, titled
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.games.registry import game_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Line, as_token, listed, split_list, squash
from wfrp_tracker.ui.dialogs.dialog import Dialog, Dropdown, row, static_text, text_box
from wfrp_tracker.ui.dialogs.help import Help
from wfrp_tracker.ui.dialogs.picker import Item, ListDialog
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import fit
from wfrp_tracker.views import profile_lines

# The tags that have a dropdown in the form, and how it words each.
_EFFECT_LABELS = {"missile": "a magic missile", "damage": "Damage", "heal": "healing"}
_IGNORING_TAGS = {
    "nothing": (),
    "armour": ("noap",),
    "Toughness": ("notb",),
    "both": ("noap", "notb"),
}
_REACH_LABELS = {"touch": "touch", "you": "only the caster"}


class SpellsDialog(ListDialog):
    """The library's spells, to give to a combatant, edit or delete."""

    KEY_HINTS = "type to search · ↑↓ move · ←→ for whom · Enter give · Tab on · Esc"
    CLICK_PICKS = False
    AUTO_FOCUS = "Input"

    def __init__(self, app: Host) -> None:
        state, rules = app.fight.state, app.fight.tracker.rules
        super().__init__(listed(f"{art}s" for art in game_of(rules).arts).capitalize(), "-full")
        everyone = state.tracker.encounter.in_order
        likeliest = max(
            everyone,
            key=lambda combatant: (
                bool(combatant.profile.spells) and combatant is state.subject,
                combatant.side == "pc",
                bool(combatant.profile.spells),
                combatant is state.subject,
            ),
            default=None,
        )
        choices = {combatant.name: combatant.handle for combatant in everyone} | {
            "nobody: only the library": ""
        }
        self._recipient_list = Dropdown(choices, likeliest.handle if likeliest else "")
        self._recipient_list.can_focus = False
        self._about = static_text(classes="gap note")
        self._about.styles.height = 3

    @property
    def _recipient(self) -> Combatant | None:
        """The combatant who would be given a spell, if any."""
        return self.tracker.encounter.combatants.get(str(self._recipient_list.value))

    def body(self) -> Iterable[Widget]:
        return (
            row(static_text("←→ For", "label"), self._recipient_list),
            *super().body(),
            self._about,
        )

    def take_shortcut(self, key: str) -> bool:
        if key not in ("left", "right") or self.focused is not self.search:
            return super().take_shortcut(key)
        self._recipient_list.step(1 if key == "right" else -1)
        return True

    def on_select_changed(self) -> None:
        self._list_again()

    def _list_again(self) -> None:
        at = self.options.highlighted
        self.refill()
        self.options.highlighted = at

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Give it": self.pick_highlighted,
            "New": lambda: self._edit(Spell("", self.tracker.game.arts[0])),
            "Edit": lambda: self._edit(self.highlighted_value()),
            "Delete": self._delete,
            "Import": lambda: self.close_and_send("import"),
        }

    def items(self) -> Sequence[Item]:
        spells = sorted(
            self.tracker.library.spells(self.tracker.rules.game),
            key=lambda spell: squash(spell.name),
        )
        unsaved = Spell(titled(self.search.value.strip()), self.tracker.game.arts[0])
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
            partial(amount_in_figures, scene, self._recipient.handle) if self._recipient else str
        )
        has = self._recipient and spell_of(self._recipient, spell.art, spell.name)
        (name, tone), *rest = profile_lines.spell_line(spell, figures)
        line: Line = [("✓ " if has else "  ", "good"), (f"{fit(name, 22)} ", tone), *rest]
        return Item(line, partial(self._give_to_recipient, spell), value=spell)

    def show_highlighted(self) -> None:
        self._about.update(self.highlighted_item.value.text if self.highlighted_item else "")

    def _give_to_recipient(self, spell: Spell) -> None:
        if self._recipient is None:
            raise Refusal("Choose whom it is for, with ← and →.")
        self._give(spell, [self._recipient])

    def _give(self, spell: Spell, casters: Sequence[Combatant]) -> None:
        # Spelling it out in full replaces the version that they have.
        typed = as_typed(spell) if spell_of(casters[0], spell.art, spell.name) else spell.name
        who = ",".join(self.tracker.encounter.word_for(caster.handle) for caster in casters)
        self.host.fight.send(f"set {who} {spell.art}={as_token(typed)}")
        self._list_again()
        # So that the next name that is typed takes this one's place.
        self.search.select_all()

    def _edit(self, old: Spell) -> None:
        """Open the spell's form. A new one goes to the recipient, an old to all who have it."""
        library, rules = self.tracker.library, self.tracker.rules
        is_new = old not in library.spells(rules.game)

        def store(new: Spell) -> None:
            library.put_spells(rules.game, [new])
            self.search.value = ""
            self.refill()
            if is_new:
                casters = [self._recipient] if self._recipient else []
            else:
                everyone = self.tracker.encounter.in_order
                casters = [caster for caster in everyone if spell_of(caster, new.art, new.name)]
            if casters:
                self._give(new, casters)

        title = "A new one" if is_new else old.name
        if is_new and self._recipient:
            title += f", for {self._recipient.name}"
        self.host.show_dialog(SpellForm(rules, old, store, title))

    def _delete(self) -> None:
        self.tracker.library.delete_spell(
            self.tracker.rules.game, spell := self.highlighted_value()
        )
        self.refill()
        self.show_error(f"{spell.name} is now in the trash folder.")


class SpellForm(Dialog):
    """The form for one spell. Whatever has no box of its own goes in the Tags box."""

    KEY_HINTS = "↑↓ move · ←→ change · Enter accept · Esc back"
    AUTO_FOCUS = "Input"

    def __init__(
        self, rules: Ruleset, spell: Spell, on_accept: Callable[[Spell], object], title: str
    ) -> None:
        super().__init__(f"{title}: only a name and a number are needed")
        self._rules, self._on_accept, tags = rules, on_accept, dict(spell.tags)
        does = next((tag for tag in _EFFECT_LABELS if tag in tags), "")
        reach = next((tag for tag in _REACH_LABELS if tag in tags), "")
        self._name_box = text_box(spell.name, classes="wide")
        self._art = Dropdown({art: art for art in game_of(rules).arts}, spell.art)
        self._cn = text_box(
            number_or_blank(spell.cn), "such as 4; a prayer has none", classes="wide"
        )
        self._does = self._tag_dropdown("nothing but what is below", _EFFECT_LABELS, does)
        self._amount = text_box(tags.pop(does, ""), "3, wpb or 1d10+2", classes="wide")
        self._reach = self._tag_dropdown("at a distance", _REACH_LABELS, reach)
        self._rounds = text_box(
            tags.pop("rounds", ""), "6 or wpb; empty if instant", classes="wide"
        )
        tags.pop(reach, "")
        ignored = [tag for tag in _IGNORING_TAGS["both"] if tags.pop(tag, None) is not None]
        ways = {label: ":".join(tags) for label, tags in _IGNORING_TAGS.items()}
        self._ignores = Dropdown(ways, ":".join(ignored))
        self._tags = text_box(
            ", ".join(tags_as_typed(tags, spell.changes)),
            "ws+10, ablaze1, targets2, petty",
            classes="wide",
        )
        self._text = text_box(spell.text, "your own words, if any", classes="wide")
        self._echo = static_text(id="sent")

    def _tag_dropdown(self, label_for_none: str, labels: Mapping[str, str], value: str) -> Dropdown:
        known = {
            label: tag for tag, label in labels.items() if tag in game_of(self._rules).spell_tags
        }
        return Dropdown({label_for_none: ""} | known, value)

    def body(self) -> Iterable[Widget]:
        yield row(static_text("Name", "label"), self._name_box, classes="gap")
        yield row(static_text("Kind", "label"), self._art)
        yield row(
            static_text("CN" if "spell" in game_of(self._rules).arts else "Threshold", "label"),
            self._cn,
        )
        yield row(static_text("Does", "label"), self._does, classes="gap")
        yield row(static_text("How much", "label"), self._amount)
        yield row(static_text("Ignores", "label"), self._ignores)
        yield row(static_text("Reach", "label"), self._reach)
        yield row(static_text("Rounds", "label"), self._rounds)
        yield row(static_text("Tags", "label"), self._tags, classes="gap")
        yield row(static_text("Text", "label"), self._text)
        yield self._echo

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Accept": self._accept,
            "All the tags": lambda: self.host.show_dialog(Help(self._rules, "tags")),
        }

    def _spell(self) -> Spell:
        """The spell that the boxes describe. It is read just as if it had been typed on a line."""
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
        self.close()
        self._on_accept(spell)

    def on_input_changed(self) -> None:
        self.show_error("")
        try:
            spell = self._spell()
            self._echo.update(self.styled([(f"{spell.art}={as_typed(spell)}", "accent")]))
        except Refusal as refusal:
            self._echo.update(self.styled([(str(refusal), "dim")]))

    def on_select_changed(self) -> None:
        self.on_input_changed()
