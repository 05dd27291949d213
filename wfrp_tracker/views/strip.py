"""The strip: a line or two that show who stands where, as a GM would sketch it.

    Ilsa Odo ──12── ►Anka ⟷ Goblin 1,2 ────28──── bridge: Orc ──20── Archer 1-3

`strip_of` gathers who stands where, and `strip_lines` draws that in the room that there is.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import filterfalse, groupby
from math import sqrt
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Side
from wfrp_tracker.model.text import Line, Span, Tone, stem_and_number, text_of_line
from wfrp_tracker.views.phrases import SIDE_MARKS

UP = "►"
# Many fonts draw the arrow wider than its one cell, so it needs the spaces.
_ENGAGED: Span = (" ⟷ ", "")
_CONTINUED: Span = ("…", "dim")
_CUT_NAME_WIDTH = 8
# The cells that a cluster and its gap take at the very least, as in `─3─1▲`.
_NARROWEST_CLUSTER = 5
# The clusters to show when not all fit. More would be a wall of counts.
_MOST_OF_A_CROWD = 10
# Spare room goes first to drawing the gaps to scale, up to this share of their full length.
_STRETCH_BEFORE_UNITS = 0.5


class Token(NamedTuple):
    """One combatant on the strip."""

    name: str
    # Empty on the players' strip.
    handle: str
    side: Side
    down: bool
    # The sign of whoever is up, or of the target. A marked token is never folded or left out.
    mark: str


class Cluster(NamedTuple):
    """All that is at one place."""

    place: int
    # The names of the spots that are here.
    spots: tuple[str, ...]
    # Each set of tokens who are Engaged with one another.
    melees: tuple[tuple[Token, ...], ...]
    unengaged: tuple[Token, ...]

    @property
    def tokens(self) -> list[Token]:
        return [*self.unengaged, *(token for melee in self.melees for token in melee)]


class Strip(NamedTuple):
    """Who stands where. In a fight with no places, it has no clusters."""

    # From the lowest place to the highest.
    clusters: tuple[Cluster, ...] = ()
    # The game's unit of length, such as `yd`.
    unit: str = ""

    def with_gaps(self) -> Iterator[tuple[int, Cluster]]:
        """Each cluster, after its distance from the one before. The first has 0."""
        for before, cluster in zip(self.clusters[:1] + self.clusters, self.clusters, strict=False):
            yield cluster.place - before.place, cluster


def strip_of(
    scene: Scene, marks: Mapping[str, str], players_names: Mapping[str, str] | None = None
) -> Strip:
    """Gather who stands where, with `marks` by handle. A rider stands for its mount.

    With `players_names`, it is the players' strip: it has only those, under those names, and only
    the spots that they stand on.
    """
    for_the_gm = players_names is None
    present = {
        each.handle: each
        for each in scene.encounter.in_order
        if each.place is not None and each.status == "in"
        if players_names is None or each.handle in players_names
    }
    tokens_at: dict[int, dict[str, Token]] = {}
    for handle, each in present.items():
        if each.place is not None and each.rider not in present:
            tokens_at.setdefault(each.place, {})[handle] = Token(
                each.name if players_names is None else players_names[handle],
                handle if for_the_gm else "",
                each.side,
                scene.rules.play.is_down(each),
                marks.get(handle) or (marks.get(each.mount, "") if each.mount in present else ""),
            )
    spots = scene.encounter.spots
    clusters = []
    for place in sorted({*tokens_at, *(spots.values() if for_the_gm and tokens_at else ())}):
        here = tokens_at.get(place, {})
        sets = [[here[handle] for handle in handles] for handles in _engaged_sets(here, present)]
        names = tuple(name for name, at in spots.items() if at == place)
        melees = tuple(tuple(tokens) for tokens in sets if len(tokens) > 1)
        unengaged = tuple(tokens[0] for tokens in sets if len(tokens) == 1)
        clusters.append(Cluster(place, names, melees, unengaged))
    return Strip(tuple(clusters), scene.rules.unit_of_length)


def _engaged_sets(here: Iterable[str], present: Mapping[str, Combatant]) -> Iterator[list[str]]:
    """Part the handles at one place into melees. Whoever is in none is a set of one."""
    left = dict.fromkeys(here)
    while left:
        found = [next(iter(left))]
        del left[found[0]]
        for handle in found:  # The list grows as opponents are found.
            mount = present.get(present[handle].mount)
            for opponent in (*present[handle].engaged, *(mount.engaged if mount else ())):
                if opponent in present:
                    rider = present[opponent].rider
                    stands_as = rider if rider in present else opponent
                    if stands_as in left:
                        del left[stands_as]
                        found.append(stands_as)
        yield found


# Wording one cluster


class Brevity(IntEnum):
    """How briefly the unmarked are named. On the players' strip, a count stands for handles."""

    NAMES = 0
    CUT_NAMES = 1
    HANDLES_FOR_NPCS = 2
    HANDLES = 3
    COUNTS = 4


def cluster_phrases(cluster: Cluster, brevity: Brevity = Brevity.NAMES) -> list[Line]:
    """Word those in a cluster: the party's side first, then each melee, then the foes."""
    melees: Sequence[Sequence[Token]] = cluster.melees
    if melees and brevity == Brevity.COUNTS:
        melees = [[token for melee in melees for token in melee]]
    friends, foes = _labels_of_each_side(cluster.unengaged, brevity)
    return [*friends, *(_melee_phrase(melee, brevity) for melee in melees), *foes]


def _melee_phrase(melee: Sequence[Token], brevity: Brevity) -> Line:
    friends, foes = _labels_of_each_side(melee, brevity)
    if not (friends and foes):
        return _joined([_labels([token], brevity)[0] for token in melee], _ENGAGED)
    return [*_joined(friends, ("+", "dim")), _ENGAGED, *_joined(foes, ("+", "dim"))]


def _joined(lines: Sequence[Line], between: Span) -> Line:
    return [span for line in lines for span in (between, *line)][1:]


def _labels_of_each_side(
    tokens: Sequence[Token], brevity: Brevity
) -> tuple[list[Line], list[Line]]:
    friends = [token for token in tokens if token.side != "foe"]
    foes = [token for token in tokens if token.side == "foe"]
    return _labels(friends, brevity), _labels(foes, brevity)


def _labels(tokens: Sequence[Token], brevity: Brevity) -> list[Line]:
    """A label for each token, or for each set of copies: `Goblin 1,2`, `g1,2` or `2▲`."""
    copies: dict[tuple[str, str, Tone, str], list[int | None]] = {}
    for token in tokens:
        form, stem, number = _naming(token, brevity)
        tone: Tone = "dim" if token.down else token.side
        copies.setdefault((form, stem, tone, token.mark), []).append(number)
    labels: list[Line] = []
    for (form, stem, tone, mark), numbers in copies.items():
        if form == "count":
            text = f"{len(numbers)}{stem}"
        elif form == "handle":
            text = stem + _folded(numbers)
        else:
            text = f"{_cut(stem, brevity)} {_folded(numbers)}".rstrip()
        labels.append([(mark, "accent"), (text, tone)] if mark else [(text, tone)])
    return labels


def _naming(token: Token, brevity: Brevity) -> tuple[str, str, int | None]:
    """The form in which a token is named, the stem that its copies share, and its own number."""
    named_up_to = Brevity.HANDLES_FOR_NPCS if token.side == "pc" else Brevity.CUT_NAMES
    if token.mark or brevity <= named_up_to:
        stem, number = stem_and_number(token.name)
        return "name" if number is None else "numbered name", stem, number
    if brevity == Brevity.COUNTS or not token.handle:
        return "count", SIDE_MARKS[token.side], None
    numbered = re.fullmatch(r"(.*\D)([1-9][0-9]*)", token.handle)
    return ("handle", numbered[1], int(numbered[2])) if numbered else ("word", token.handle, None)


def _folded(numbers: Sequence[int | None]) -> str:
    """Copies' numbers in short: `1,2` or `1-3,5`. Namesakes without one each are `×3`."""
    distinct = sorted({number for number in numbers if number is not None})
    if len(distinct) < len(numbers):
        return f"×{len(numbers)}" if len(numbers) > 1 else ""
    parts = []
    for _, pairs in groupby(enumerate(distinct), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ",".join(parts)


def _cut(name: str, brevity: Brevity) -> str:
    if brevity == Brevity.NAMES or cell_len(name) <= _CUT_NAME_WIDTH:
        return name
    return set_cell_size(name, _CUT_NAME_WIDTH - 1).rstrip() + "…"


# Fitting the clusters into the room


class _Piece(NamedTuple):
    """A part of the strip that is never broken over two lines."""

    # The distance from the piece before, or 0 if they are at one place.
    gap: int
    # What stands between it and the piece before, or on each side of the gap.
    spacer: str
    words: Line

    def drawn(self, stretch: float = 0, unit: str = "") -> Line:
        """The piece after its gap, whose rule grows with the distance as far as `stretch` says."""
        spacer: Span = (self.spacer, "dim")
        if not self.gap:
            return [spacer, *self.words]
        rule: Span = ("─" * (1 + int(stretch * sqrt(self.gap))), "dim")
        return [spacer, rule, (f"{self.gap}{unit}", ""), rule, spacer, *self.words]


def strip_lines(strip: Strip, width: int, most_lines: int) -> list[Line]:
    """Draw the strip in at most so many lines, as fully as it fits.

    Names give way to handles, and those to counts. Then the furthest clusters are left out.
    """
    if not strip.clusters:
        return []

    def overflows(pieces: Sequence[_Piece]) -> bool:
        rows = _broken_into_rows(pieces, width)
        return len(rows) > most_lines or any(_width(_drawn(row)) > width for row in rows)

    might_fit = (
        sum(1 for each in strip.clusters if each.tokens) * _NARROWEST_CLUSTER <= width * most_lines
    )
    wordings = (_pieces(strip, brevity) for brevity in Brevity if might_fit)
    pieces = next(filterfalse(overflows, wordings), None) or _the_nearest(strip, overflows)
    rows = [pieces] if overflows(pieces) else _broken_into_rows(pieces, width)
    return _stretched(rows, width, strip.unit)


def _the_nearest(strip: Strip, overflows: Callable[[Sequence[_Piece]], bool]) -> list[_Piece]:
    """As many clusters as fit, those nearest to the marked first. At the least, the marked."""
    occupied = [cluster for cluster in strip.clusters if cluster.tokens]
    marked = [cluster for cluster in occupied if any(token.mark for token in cluster.tokens)]
    centres = [cluster.place for cluster in marked or occupied[:1]]
    nearest = sorted(occupied, key=lambda one: min(abs(one.place - at) for at in centres))

    def keeping(count: int) -> list[_Piece]:
        left_out = sum(len(cluster.tokens) for cluster in nearest[count:])
        kept = strip._replace(clusters=tuple(sorted(nearest[:count])))
        return [*_pieces(kept, Brevity.COUNTS), _Piece(0, "  ", [(f"+{left_out} more", "dim")])]

    counts = range(len(centres), min(len(nearest), _MOST_OF_A_CROWD + 1))
    if that_fit := bisect(counts, False, key=lambda count: overflows(keeping(count))):
        return keeping(counts[that_fit - 1])
    only_the_marked = tuple(
        Cluster(cluster.place, (), (), tuple(token for token in cluster.tokens if token.mark))
        for cluster in marked
    )
    return _pieces(strip._replace(clusters=only_the_marked or (*occupied[:1],)), Brevity.COUNTS)


def _pieces(strip: Strip, brevity: Brevity) -> list[_Piece]:
    if brevity >= Brevity.HANDLES_FOR_NPCS:
        strip = strip._replace(clusters=tuple(each for each in strip.clusters if each.tokens))
    pieces = []
    for gap, cluster in strip.with_gaps():
        phrases = cluster_phrases(cluster, brevity)
        if cluster.spots and brevity < Brevity.COUNTS:
            spots = "/".join(_cut(name, brevity) for name in cluster.spots)
            phrases[:1] = [[(f"{spots}: ", "sand"), *phrases[0]] if phrases else [(spots, "sand")]]
        # A space alone would not show where a melee, or a name of two words, ends.
        stems = (stem_and_number(token.name)[0] for token in cluster.tokens)
        has_long_names = brevity <= Brevity.CUT_NAMES and any(" " in stem for stem in stems)
        spacer = " · " if has_long_names or cluster.melees else " "
        pieces.append(_Piece(gap, " " if brevity < Brevity.COUNTS else "", phrases[0]))
        pieces += [_Piece(0, spacer, words) for words in phrases[1:]]
    # A first piece has nothing before it.
    pieces[0] = pieces[0]._replace(spacer="")
    return pieces


def _width(line: Line) -> int:
    return cell_len(text_of_line(line))


def _broken_into_rows(pieces: Sequence[_Piece], width: int) -> list[list[_Piece]]:
    rows: list[list[_Piece]] = [[]]
    room = width
    for piece in pieces:
        needs = _width(piece.drawn())
        if rows[-1] and needs > room:
            rows.append([_Piece(0, "", [_CONTINUED])])
            room = width - _width([_CONTINUED])
        rows[-1].append(piece)
        room -= needs
    return rows


def _drawn(row: Sequence[_Piece], stretch: float = 0, unit: str = "") -> Line:
    return [span for piece in row for span in piece.drawn(stretch, unit) if span[0]]


def _stretched(rows: Sequence[Sequence[_Piece]], width: int, unit: str) -> list[Line]:
    """Draw the rows with longer gaps longer, all to one scale, and the unit if there is room."""
    unit = f" {unit}"
    if any(_width(_drawn(row, _STRETCH_BEFORE_UNITS, unit)) > width for row in rows):
        unit = ""
    stretch = 1.0
    for row in rows:
        if wanted := sum(2 * sqrt(piece.gap) for piece in row):
            stretch = min(stretch, max(0, width - _width(_drawn(row, 0, unit))) / wanted)
    return [_drawn(row, stretch, unit) for row in rows]
