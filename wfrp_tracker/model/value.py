"""The base of every stored value."""

from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, Self, cast, dataclass_transform

from pydantic import ConfigDict


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """A frozen dataclass. Pydantic validates these where they are read from a file.

    They are not pydantic models because the forecast copies millions of them. Their dicts are
    never changed in place either: build a new one.
    """

    # A key that is not known is damage, or a typo: never something to drop in silence.
    __pydantic_config__ = ConfigDict(extra="forbid")

    def __init_subclass__(cls) -> None:
        # Every method that `dataclass` writes is compiled at each launch, so these two are shared.
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.given()})"

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed; several times quicker than `dataclasses.replace`."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, **changes)
        return twin

    def given(self) -> dict[str, Any]:
        """The fields that differ from their defaults, and `kind`: all that a file must hold."""
        defaults = _defaults(cast(Any, type(self)))
        return {
            name: value
            for name, value in vars(self).items()
            if name == "kind" or value != defaults.get(name, MISSING)
        }


@cache
def _defaults(cls: Any) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(cls)
    }
