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
from wfrp_tracker.ui.dialogs.picker import NO_FIT, Item, Searchable, rank_of
from wfrp_tracker.ui.keys import KEYS, explained
from wfrp_tracker.views.manual import command_pages, short_forms_page, words_page

_MARKS = Page(
    "Reading the order",
    "",
    [
        ("► ✓ …", "Has the turn; has had it; is waiting to go last."),
        ("❯", "The selection: the target of the bar, and of any command that names nobody."),
        ("›", "The bar's target while nobody is selected."),
        ("● ○ ▲", "A PC; an ally; a foe."),
        ("Hit Def Soak", "What they need to attack and to defend; TB plus the body's AP."),
        ("with g3, ob", "Engaged with those; or with so many."),
        ("!", "A quarter of their Wounds left, or less."),
        ("Rat ×3 ●◐○", "A mob, where rows are short: unhurt, hurt, a quarter left."),
        ("Blessed 3r", "An effect that changes numbers, with 3 rounds left."),
        ("“hiding”", "A reminder: it changes nothing."),
        ("g3", "A handle: the quickest way to name someone."),
    ],
)
_BASICS = Page(
    "The basics",
    "The bar above the line shows what can be done now. The screen always says what Enter will do.",
    [
        ("↑ ↓", "Pick the target."),
        ("← →", "Choose on the bar."),
        ("23  23 41  ?", "Carry it out: with the roll, with the defence too, or rolled for you."),
        ("Enter", "The next turn; or whatever you have moved to on the bar."),
        ("Ctrl+Z", "Undo. Every step is saved at once."),
        ("Ctrl+L", "Pick any step in the log, and mend it."),
        ("add thug x5", "Five from the library. Any name will do."),
        ("g3 -6", "g3 loses 6 Wounds."),
        ("g3 is prone", "A few plain sentences work too: see Short forms."),
        ("a anka by g1-6", "A mob: six attacks in one line."),
        ("effect g3 ws+10 for 3", "Changes g3's numbers for 3 rounds."),
        (
            "help, menu, undo…",
            "Each word in the footer can be typed or clicked, if its key is taken.",
        ),
    ],
)


class Help(Searchable):
    KEYS = "type to search · ↑↓ topics · PgUp PgDn scroll · Esc back"

    def __init__(self, rules: Ruleset, topic: str) -> None:
        super().__init__(f"Help · {rules.title}", "-full", topic)
        keys = Page("Keys", "", [(key.shown, explained(key)) for key in KEYS])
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
        self._scroller = VerticalScroll(self._text, can_focus=False)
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
        return rank_of(first_word == wanted, name.startswith(wanted), wanted in name, mentioned)

    if not wanted:
        return list(pages)
    found = []
    for page in pages:
        ranked = sorted(((closeness(*row), row) for row in page.rows), key=lambda pair: pair[0])
        if wanted in fold(page.title):
            found.append((-1 if fold(page.title).startswith(wanted) else 1, page))
        elif rows := [row for rank, row in ranked if rank < NO_FIT]:
            found.append((ranked[0][0], page._replace(rows=rows, intro="")))
    return [page for _, page in sorted(found, key=lambda pair: pair[0])]
