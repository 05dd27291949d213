"""Spells and prayers as a book words them, which is how Foundry and spreadsheets have them."""

import re

from wfrp_tracker.importers.found import Found, item_name
from wfrp_tracker.importers.limits import cut_to, one_line, text_cut_to, tidy
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.model.text import fold, near, quoted
from wfrp_tracker.rules.amounts import is_an_amount
from wfrp_tracker.rules.notation.values import titled
from wfrp_tracker.rules.spells import UNITS
from wfrp_tracker.rules.wfrp.data import CHARACTERISTICS
from wfrp_tracker.rules.wfrp.magic.lores import LORES, key_of

_UNIT = r"(?:\s*(yard|yd|mile|round|minute|min|hour|day)s?)?"
_UNITS = {"yd": "yard", "min": "minute"}
_NOTHING = ("", "-", "none", "n/a")
_LONGEST_AMOUNT = 100
_LONGEST_TEXT, _SQUARE = 400, str.maketrans("()", "[]")


def amount_in(text: str) -> str | None:
    """`Half Willpower` is `wp/2`, and `2 × Fellowship Bonus + 1` is `2xfelb+1`."""
    if len(text) > _LONGEST_AMOUNT:
        return None
    said = fold(text)
    for key, each in CHARACTERISTICS.items():
        name = rf"(?<![a-wyz]){each.name.lower()}\b"
        said = re.sub(name, key, re.sub(rf"{name}\s+bonus", f"{key}b", said))
    said = re.sub(r"\bhalf\s+(?:your\s+)?([a-z]+)", r"\1/2", said).replace("*", "x")
    said = re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(said.split())).removeprefix("+")
    return said if is_an_amount(said, CHARACTERISTICS) else None


class SpellDraft:
    """What is not understood stays as text, with a warning. Nothing is ever evaluated."""

    def __init__(self, found: Found, name: str, art: Art) -> None:
        self._found = found
        self.spell = Spell(tidy(name), art)
        self.spell = Spell(item_name(name.replace(",", " "), self.warn) or "Unnamed", art)

    def tag(self, name: str, value: str = "") -> None:
        self.spell = self.spell.but(tags=self.spell.tags | {name: value})

    def word(self, name: str, text: str) -> None:
        if word := item_name(text, self.warn):
            self.tag(name, word)

    def text(self, text: str) -> None:
        whole = ". ".join(filter(None, (self.spell.text.rstrip("."), text.replace(";", ","))))
        # It must stand in a typed list, where an open bracket would swallow the next spell.
        self.spell = self.spell.but(text=one_line(whole.translate(_SQUARE)))

    def unsure(self, what: str, text: str) -> None:
        self.text(f"{what} {text}")
        self.warn(
            f"its {what.lower()} {quoted(tidy(text))} is not understood, and is kept as text."
        )

    def _measure(self, text: str) -> tuple[str | None, str]:
        """Its amount, and its unit."""
        parts = re.fullmatch(rf"(.*?){_UNIT}", fold(one_line(text)))
        if parts is None:
            return None, ""
        unit = parts[2] or ""
        return amount_in(parts[1]), _UNITS.get(unit, unit)

    def _area(self, text: str) -> bool:
        """Whether it is one, as `AoE (4 yards)` is."""
        inside = re.fullmatch(r"(?i)aoe\s*\((.*)\)|aoe\s+(.*)", text.strip())
        if inside:
            self.area(inside[1] or inside[2] or "")
        return bool(inside)

    def area(self, text: str) -> None:
        amount, unit = self._measure(text)
        if amount and unit in ("", "yard"):
            self.tag("area", amount)
        elif fold(text).strip() in (*_NOTHING, "special"):
            self.tag("special")
        elif not self._area(text):
            self.unsure("Area", text)

    def range(self, text: str) -> None:
        said, (amount, unit) = fold(text).strip(), self._measure(text)
        if said in ("you", "self", "touch"):
            self.tag("touch" if said == "touch" else "you")
        elif amount and unit in ("", "yard", "mile"):
            self.tag("miles" if unit == "mile" else "range", amount)
        elif said == "special":
            self.text("Range special")
        elif said not in _NOTHING and not self._area(text):
            self.unsure("Range", text)

    def target(self, text: str) -> None:
        """A range of You does not bind a spell whose targets are others."""
        said = fold(text).strip()
        counted_as = re.sub(r"\s*\(max\w*\.?\)|\s+(all(y|ies)|targets?|enem(y|ies))$", "", said)
        amount, unit = self._measure(counted_as)
        if said in ("you", "self"):
            self.tag("you")
            return
        if amount and not unit:
            if amount != "1":
                self.tag("targets", amount)
            if "(max" in said:
                self.tag("fixed")
        elif unit == "yard":
            self.area(text)
        elif said == "special":
            self.tag("special")
        elif said not in _NOTHING and not self._area(text):
            self.unsure("Target", text)
        if said not in _NOTHING:
            self.spell = self.spell.but(
                tags={k: v for k, v in self.spell.tags.items() if k != "you"}
            )

    def duration(self, text: str) -> None:
        said = fold(text).strip()
        amount, unit = self._measure(said.rstrip("+ "))
        if amount and f"{unit or 'round'}s" in UNITS:
            self.tag(f"{unit or 'round'}s", amount)
            if said.endswith("+"):
                self.tag("extend")
        elif said.startswith(("until", "special", "permanent")):
            self.word("lasts", said)
        elif said not in (*_NOTHING, "instant"):
            self.unsure("Duration", text)

    def amount(self, tag: str, *parts: str) -> None:
        """Such as its Damage and its dice."""
        said = [each for each in parts if fold(each).strip() not in _NOTHING]
        amounts = [amount_in(each) for each in said]
        if None in amounts or (said and not amount_in("+".join(filter(None, amounts)))):
            self.unsure("Healing" if tag == "heal" else "Damage", " + ".join(said))
        elif said or tag == "missile":
            self.tag(tag, "+".join(filter(None, amounts)) or "0")

    def lore(self, text: str) -> None:
        key = key_of(text)
        if key in ("petty", "miracle"):
            self.tag(key)
        elif key not in (*_NOTHING, "arcane", "blessing"):
            self.word(
                "god" if self.spell.art == "prayer" else "lore",
                key if key in LORES else titled(text),
            )
            if self.spell.art == "spell" and key not in LORES and near(key, LORES):
                self.warn(f"its Lore {quoted(tidy(text))} is none that the tracker applies.")

    def warn(self, text: str) -> None:
        self._found.warnings.append(f"{self.spell.name}: {text}")

    def finished(self) -> Spell:
        """One that harms reaches others, whatever its range."""
        spell = self.spell.but(
            cn=self.spell.cn and cut_to(99, self.spell.cn, "its CN", self.warn),
            text=text_cut_to(_LONGEST_TEXT, self.spell.text, "its text", self.warn),
        )
        if spell.art == "spell" and spell.cn is None:
            self.warn("it has no CN, which will be asked for.")
        harms = spell.tags.keys() & {"missile", "damage"}
        return spell.but(tags={k: v for k, v in spell.tags.items() if not (harms and k == "you")})
