"""The base of every stored value, and how one is checked as it is read from a file."""

from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from pydantic import ConfigDict, TypeAdapter, ValidationError

from wfrp_tracker.model.text import clean

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """The base of every stored value, which makes each subclass a frozen dataclass.

    Never change a value's dicts in place: build new ones.
    """

    # A key that is not known is damage, or a typo: never something to drop in silence.
    __pydantic_config__ = ConfigDict(extra="forbid")
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        # The three methods below serve every subclass. Compiling them for each would slow a launch.
        made: Any = dataclass(frozen=True, eq=False, repr=False)(cls)
        cls._defaults = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(made)
        }

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.stored_fields()})"

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed.

        `dataclasses.replace` does the same, but would double a forecast's time.
        """
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy

    def stored_fields(self) -> dict[str, Any]:
        """The fields that a file must hold: `kind`, and any that differ from their defaults."""
        return {
            name: value
            for name, value in vars(self).items()
            if name == "kind" or value != self._defaults[name]
        }


_ADAPTERS: dict[type, TypeAdapter[Any]] = {}


def adapter(kind: type[T]) -> TypeAdapter[T]:
    """Pydantic's validator for that kind of value. It is built when it is first wanted."""
    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def first_fault(error: ValueError) -> str:
    """The first thing that is wrong with a value, in a few words that are safe to show."""
    if not isinstance(error, ValidationError):
        return clean(str(error))
    fault = error.errors(include_url=False)[0]
    where = ".".join(str(part) for part in fault["loc"])
    return clean(f"{where}: {fault['msg']}" if where else fault["msg"])[:160]
