"""What came of the fights."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt

_Z95 = 1.96


@dataclass
class Tally:
    """`down` and `dead` count by handle; `rounds` counts the fights that ended, by their length."""

    fights: int = 0
    wins: int = 0
    cut_off: int = 0
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0

    @property
    def margin(self) -> float:
        """Of the share of wins, at 95%: the farther end of Wilson's interval, so never 0."""
        if not self.fights:
            return 1
        share, spread = self.share(self.wins), _Z95**2 / self.fights
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return abs(middle - share) + half
