"""Reads a spell or prayer from a book's wording, such as “Range: Willpower yards”."""

import re

from wfrp_tracker.engine.combat.amounts import is_an_amount
from wfrp_tracker.engine.combat.spells import DURATION_UNITS
from wfrp_tracker.engine.notation.values import titled
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS
from wfrp_tracker.games.wfrp.rules.magic.lores import LORES, key_of
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.limits import cut_to, excerpt, one_line, safe_name, text_cut_to
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.model.text import close_matches, fold, in_quotes

_OPTIONAL_UNIT = r"(?:\s*(yard|yd|mile|round|minute|min|hour|day)s?)?"
_UNIT_ABBREVIATIONS = {"yd": "yard", "min": "minute"}
_BLANK = ("", "-", "none", "n/a")
_LONGEST_AMOUNT = 100
_LONGEST_TEXT = 400
_TO_SQUARE_BRACKETS = str.maketrans("()", "[]")
# What may follow a number of targets: `allies`, `enemy` or `(max)`.
_AFTER_A_TARGET_COUNT = re.compile(r"\s*\(max\w*\.?\)|\s+(all(y|ies)|targets?|enem(y|ies))$")


def amount_in(text: str) -> str | None:
    """Turn a book's wording into the tracker's formula, or None if it is not one.

    `Half Willpower` is `wp/2`, and `2 × Fellowship Bonus + 1` is `2xfelb+1`.
    """
    if len(text) > _LONGEST_AMOUNT:
        return None
    formula = fold(text)
    for key, characteristic in CHARACTERISTICS.items():
        name = rf"(?<![a-wyz]){characteristic.name.lower()}\b"
        formula = re.sub(name, key, re.sub(rf"{name}\s+bonus", f"{key}b", formula))
    formula = re.sub(r"\bhalf\s+(?:your\s+)?([a-z]+)", r"\1/2", formula).replace("*", "x")
    # Spaces go, except between two digits.
    formula = re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(formula.split())).removeprefix("+")
    return formula if is_an_amount(formula, CHARACTERISTICS) else None


def without_tag(spell: Spell, unwanted: str) -> Spell:
    return spell.but(tags={tag: value for tag, value in spell.tags.items() if tag != unwanted})


class SpellDraft:
    """One spell or prayer as it is being read.

    What is not understood stays in its text, with a warning. Nothing is ever evaluated.
    """

    def __init__(self, found: Found, name: str, art: Art) -> None:
        self._found = found
        self.spell = Spell(excerpt(name), art)
        self.spell = Spell(safe_name(name.replace(",", " "), self.warn) or "Unnamed", art)

    def add_tag(self, name: str, value: str = "") -> None:
        self.spell = self.spell.but(tags=self.spell.tags | {name: value})

    def add_named_tag(self, name: str, text: str) -> None:
        """Give the spell a tag whose value is a name, unless that is empty."""
        if word := safe_name(text, self.warn):
            self.add_tag(name, word)

    def add_text(self, text: str) -> None:
        whole = ". ".join(filter(None, (self.spell.text.rstrip("."), text.replace(";", ","))))
        # It must stand in a typed list, where an open bracket would swallow the next spell.
        self.spell = self.spell.but(text=one_line(whole.translate(_TO_SQUARE_BRACKETS)))

    def not_understood(self, what: str, text: str) -> None:
        self.add_text(f"{what} {text}")
        self.warn(
            f"its {what.lower()} {in_quotes(excerpt(text))} is not understood, and is kept as text."
        )

    def _amount_and_unit(self, text: str) -> tuple[str | None, str]:
        """Split `Willpower yards` into `wp` and `yard`."""
        parts = re.fullmatch(rf"(.*?){_OPTIONAL_UNIT}", fold(one_line(text)))
        if parts is None:
            return None, ""
        unit = parts[2] or ""
        return amount_in(parts[1]), _UNIT_ABBREVIATIONS.get(unit, unit)

    def _try_area(self, text: str) -> bool:
        """Read text such as `AoE (4 yards)` as the area, and say whether it was one."""
        inside = re.fullmatch(r"(?i)aoe\s*\((.*)\)|aoe\s+(.*)", text.strip())
        if inside:
            self.read_area(inside[1] or inside[2] or "")
        return bool(inside)

    def read_area(self, text: str) -> None:
        amount, unit = self._amount_and_unit(text)
        if amount and unit in ("", "yard"):
            self.add_tag("area", amount)
        elif fold(text).strip() in (*_BLANK, "special"):
            self.add_tag("special")
        elif not self._try_area(text):
            self.not_understood("Area", text)

    def read_range(self, text: str) -> None:
        said, (amount, unit) = fold(text).strip(), self._amount_and_unit(text)
        if said in ("you", "self", "touch"):
            self.add_tag("touch" if said == "touch" else "you")
        elif amount and unit in ("", "yard", "mile"):
            self.add_tag("miles" if unit == "mile" else "range", amount)
        elif said == "special":
            self.add_text("Range special")
        elif said not in _BLANK and not self._try_area(text):
            self.not_understood("Range", text)

    def read_target(self, text: str) -> None:
        """Read the Target.

        If it is anyone else, a range of You no longer binds it to its caster.
        """
        said = fold(text).strip()
        how_many = _AFTER_A_TARGET_COUNT.sub("", said)
        amount, unit = self._amount_and_unit(how_many)
        if said in ("you", "self"):
            self.add_tag("you")
            return
        if amount and not unit:
            if amount != "1":
                self.add_tag("targets", amount)
            if "(max" in said:
                self.add_tag("fixed")
        elif unit == "yard":
            self.read_area(text)
        elif said == "special":
            self.add_tag("special")
        elif said not in _BLANK and not self._try_area(text):
            self.not_understood("Target", text)
        if said not in _BLANK:
            self.spell = without_tag(self.spell, "you")

    def read_duration(self, text: str) -> None:
        said = fold(text).strip()
        amount, unit = self._amount_and_unit(said.rstrip("+ "))
        if amount and f"{unit or 'round'}s" in DURATION_UNITS:
            self.add_tag(f"{unit or 'round'}s", amount)
            if said.endswith("+"):
                self.add_tag("extend")
        elif said.startswith(("until", "special", "permanent")):
            self.add_named_tag("lasts", said)
        elif said not in (*_BLANK, "instant"):
            self.not_understood("Duration", text)

    def read_amount(self, tag: str, *parts: str) -> None:
        """Tag the spell with its Damage or healing, the sum of parts such as `4` and `1d10`."""
        said = [part for part in parts if fold(part).strip() not in _BLANK]
        amounts = [amount_in(part) for part in said]
        if None in amounts or (said and not amount_in("+".join(filter(None, amounts)))):
            self.not_understood("Healing" if tag == "heal" else "Damage", " + ".join(said))
        elif said or tag == "missile":
            self.add_tag(tag, "+".join(filter(None, amounts)) or "0")

    def read_lore(self, text: str) -> None:
        """Read a spell's Lore, or a prayer's god."""
        key = key_of(text)
        if key in ("petty", "miracle"):
            self.add_tag(key)
        elif key not in (*_BLANK, "arcane", "blessing"):
            self.add_named_tag(
                "god" if self.spell.art == "prayer" else "lore",
                key if key in LORES else titled(text),
            )
            if self.spell.art == "spell" and key not in LORES and close_matches(key, LORES):
                self.warn(f"its Lore {in_quotes(excerpt(text))} is none that the tracker applies.")

    def warn(self, text: str) -> None:
        self._found.warnings.append(f"{self.spell.name}: {text}")

    def finished(self) -> Spell:
        """The spell within its limits. One that harms reaches others, even with a range of You."""
        spell = self.spell.but(
            cn=self.spell.cn and cut_to(99, self.spell.cn, "its CN", self.warn),
            text=text_cut_to(_LONGEST_TEXT, self.spell.text, "its text", self.warn),
        )
        if spell.art == "spell" and spell.cn is None:
            self.warn("it has no CN, which will be asked for.")
        harms = spell.tags.keys() & {"missile", "damage"}
        return without_tag(spell, "you") if harms else spell
