"""Help: the keys, the commands with examples, and the rule set's reference, all searchable."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.model.text import fold
from wfrp_tracker.rules.ruleset import Page, Ruleset
from wfrp_tracker.ui.dialogs.picker import Item, Searchable
from wfrp_tracker.ui.keys import KEYS
from wfrp_tracker.views.manual import command_pages, short_forms_page, words_page

_MARKS = Page(
    "Reading the order",
    "",
    [
        ("► ✓ …", "Has the turn; has had it; is waiting to go last."),
        ("❯", "The selection: the target of any command that names nobody."),
        ("● ○ ▲", "A PC; an ally; a foe."),
        ("×", "Engaged with whoever has the turn."),
        ("!", "A quarter of their Wounds left, or less."),
        ("Blessed 3r", "An effect that changes numbers, with 3 rounds left."),
        ("“hiding”", "A reminder: it changes nothing."),
        ("g3", "A handle: the quickest way to name someone."),
    ],
)


_BASICS = Page(
    "The basics",
    "Type a line, and read above it what Enter will do. Any die left out is rolled for you.",
    [
        ("add thug x5", "Five from the library. Any name will do."),
        ("start", "Round 1. From then on, Enter is the next turn."),
        ("a g3 23 41", "Attack g3, with both dice as rolled."),
        ("g3 -6", "g3 loses 6 Wounds."),
        ("g3 st2", "g3 gains 2 Stunned."),
        ("g3 takes 5 damage", "A few plain sentences work too: see Short forms."),
        ("a anka by g1-6", "A mob: six attacks in one line."),
        ("effect g3 ws+10 for 3", "Changes g3's numbers for 3 rounds."),
        ("fix step=12 roll=34", "Mends step 12 of the log, and all that came of it."),
        ("Ctrl+Z", "Undo. Every step is saved at once."),
        ("F5", "The same actions, as a menu."),
    ],
)


class Help(Searchable):
    KEYS = "type to search · ↑↓ topics · PgUp PgDn scroll · Esc back"

    def __init__(self, rules: Ruleset, topic: str) -> None:
        super().__init__(f"Help · {rules.title}", "-full", topic)
        keys = Page("Keys", "", [(key.shown, key.about) for key in KEYS])
        self._pages = [
            _BASICS,
            keys,
            _MARKS,
            *command_pages(rules),
            words_page(rules),
            short_forms_page(rules),
        ]
        self._pages += rules.view.pages(rules)
        self._text = Static(id="page")
        self._scroller = VerticalScroll(self._text)
        self._scroller.can_focus = False
        self._shown: list[Page] = []

    def body(self) -> Iterable[Widget]:
        topics = Vertical(self.search, self.options, classes="list")
        topics.styles.width = 20
        yield Horizontal(topics, self._scroller, classes="panes")

    def matching(self, wanted: str) -> list[Item]:
        self._shown = _search(self._pages, wanted)
        return [Item([(page.title, "")], lambda: None) for page in self._shown]

    def highlighted(self) -> None:
        at = self.options.highlighted
        pages = [] if at is None else self._shown[at : None if self.search.value else at + 1]
        nothing = self.styled([("Nothing here has those words.", "dim")])
        self._text.update(Group(*map(self._page, pages)) if pages else nothing)
        self._scroller.scroll_home(animate=False)

    def _page(self, page: Page) -> RenderableType:
        intro = page.intro and f"\n{page.intro}"
        parts: list[RenderableType] = [self.styled([(page.title, "accent"), (intro, "dim")], [])]
        brief = all(len(name) <= 22 and "\n" not in text for name, text in page.rows)
        table = Table.grid(padding=(0, 2))
        for name, text in page.rows:
            about, _, examples = text.partition("\n")
            label = self.styled([(name, "strong")])
            told = self.styled([(about, ""), (examples and f"\n{examples}", "good")])
            if brief:
                table.add_row(label, told)
            else:
                parts += [label, Padding(told, (0, 0, 0, 2))]
        return Padding(Group(*parts, *([table] if brief else [])), (0, 1, 1, 0))

    def shortcut(self, key: str) -> bool:
        if key == "pagedown":
            self._scroller.scroll_page_down(animate=False)
        elif key == "pageup":
            self._scroller.scroll_page_up(animate=False)
        else:
            return super().shortcut(key)
        return True


def _search(pages: Sequence[Page], wanted: str) -> list[Page]:
    """Each page, cut to its rows that fit. A row about the word beats one that mentions it."""

    def closeness(name: str, text: str) -> int:
        name = fold(name)
        first_word = re.split(r"[ (]", name)[0]
        mentioned = all(word in f"{name} {fold(text)}" for word in wanted.split())
        return [
            first_word == wanted,
            name.startswith(wanted),
            wanted in name,
            mentioned,
            True,
        ].index(True)

    if not wanted:
        return list(pages)
    found = []
    for page in pages:
        ranked = sorted(((closeness(*row), row) for row in page.rows), key=lambda pair: pair[0])
        if wanted in fold(page.title):
            found.append((1, page))
        elif rows := [row for rank, row in ranked if rank < 4]:
            found.append((ranked[0][0], page._replace(rows=rows, intro="")))
    return [page for _, page in sorted(found, key=lambda pair: pair[0])]
