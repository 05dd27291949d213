"""Help: the keys, the commands with examples, and the rule set's reference, all searchable."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.engine.ruleset import Page, Ruleset
from wfrp_tracker.games.registry import game_of
from wfrp_tracker.model.text import fold
from wfrp_tracker.ui.dialogs.picker import NO_MATCH, Item, ListDialog, match_rank
from wfrp_tracker.ui.keys import KEYS, help_text
from wfrp_tracker.views.manual import command_pages, evening_page, short_forms_page, words_page

_READING_THE_ORDER = Page(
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
_PLACES = Page(
    "Places",
    "A fight may be laid out on one line. The strip above the order then shows who stands where.",
    [
        ("distance 40", "Puts the party at 0, and the foes at 40. “distance off” ends places."),
        ("spot bridge 20", "Names a place."),
        ("set g1-3 place=60", "Puts them at a number, a spot or a combatant."),
        ("move anka to g1", "Goes as far as the rules allow. An attack moves the attacker too."),
        ("──12──", "The gap between two places, in yards or metres."),
        ("Anka+Odo ⟷ Rat 1-3", "Engaged. ► has the turn, and › or ❯ is the target."),
        ("g1,2  3▲  +4 more", "Where room is short: handles, then counts, then only the nearest."),
        ("yd  m  At", "In the order: how far from whoever is up; or, while nobody is, the place."),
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
        ("distance 40", "Optional: the foes are that far off. See Places."),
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


class Help(ListDialog):
    """A list of topics beside the highlighted page. A search shows every page that matches."""

    KEY_HINTS = "type to search · ↑↓ topics · PgUp PgDn scroll · Esc back"

    def __init__(self, rules: Ruleset, topic: str) -> None:
        super().__init__(f"Help · {rules.title}", "-full", topic)
        keys = Page("Keys", "", [(key.shown, help_text(key)) for key in KEYS])
        self._pages = [
            _BASICS,
            evening_page(rules),
            keys,
            _READING_THE_ORDER,
            _PLACES,
            *command_pages(rules),
            words_page(rules),
            short_forms_page(rules),
        ]
        self._pages += game_of(rules).view.pages(rules)
        self._text = Static(id="page")
        self._scroller = VerticalScroll(self._text, can_focus=False)
        self._shown: list[Page] = []

    def body(self) -> Iterable[Widget]:
        topics = Vertical(self.search, self.options, classes="list")
        topics.styles.width = 20
        yield Horizontal(topics, self._scroller, classes="panes")

    def matching(self, query: str) -> list[Item]:
        self._shown = _search(self._pages, query)
        return [Item([(page.title, "")], lambda: None) for page in self._shown]

    def show_highlighted(self) -> None:
        at = self.options.highlighted
        if at is None:
            self._text.update(self.styled([("Nothing here has those words.", "dim")]))
        else:
            pages = self._shown[at:] if self.search.value else self._shown[at : at + 1]
            self._text.update(Group(*map(self._draw_page, pages)))
        self._scroller.scroll_home(animate=False)

    def _draw_page(self, page: Page) -> RenderableType:
        intro = page.intro and f"\n{page.intro}"
        parts: list[RenderableType] = [self.styled([(page.title, "accent"), (intro, "dim")], [])]
        fits_a_table = all(len(name) <= 22 and "\n" not in text for name, text in page.rows)
        table = Table.grid(padding=(0, 2))
        for name, text in page.rows:
            about, _, examples = text.partition("\n")
            label = self.styled([(name, "strong")])
            description = self.styled([(about, ""), (examples and f"\n{examples}", "good")])
            if fits_a_table:
                table.add_row(label, description)
            else:
                parts += [label, Padding(description, (0, 0, 0, 2))]
        return Padding(Group(*parts, *([table] if fits_a_table else [])), (0, 1, 1, 0))

    def take_shortcut(self, key: str) -> bool:
        if key == "pagedown":
            self._scroller.scroll_page_down(animate=False)
        elif key == "pageup":
            self._scroller.scroll_page_up(animate=False)
        else:
            return super().take_shortcut(key)
        return True


def _search(pages: Sequence[Page], query: str) -> list[Page]:
    """The pages that match, the closest first, each cut down to its rows that match.

    A row that is named for the word beats one that only mentions it.
    """

    def rank(row: tuple[str, str]) -> int:
        name, text = map(fold, row)
        first_word = re.split(r"[ (]", name)[0]
        mentioned = all(word in f"{name} {text}" for word in query.split())
        return match_rank(first_word == query, name.startswith(query), query in name, mentioned)

    if not query:
        return list(pages)
    found = []
    for page in pages:
        title = fold(page.title)
        if query in title:
            found.append((-1 if title.startswith(query) else 1, page))
        elif rows := sorted((row for row in page.rows if rank(row) < NO_MATCH), key=rank):
            found.append((rank(rows[0]), page._replace(rows=rows, intro="")))
    return [page for _, page in sorted(found, key=lambda ranked: ranked[0])]
