"""The base of every stored value."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, NoReturn, Self, cast, dataclass_transform

from pydantic_core import ValidationError

from wfrp_tracker.model.text import clean

_new, _set = object.__new__, object.__setattr__


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """A frozen dataclass. Pydantic validates these where they are read from a file.

    They are not pydantic models because the forecast copies millions of them. Their dicts are
    never changed in place either: build a new one.
    """

    _defaults: ClassVar[dict[str, Any]]
    _in_order: ClassVar[tuple[str, ...]]
    _required: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        # Each method or docstring that `dataclass` writes is compiled at every launch, so it
        # writes none, and those below are shared.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(init=False, eq=False, repr=False)(cls)
        own = fields(cast(Any, cls))
        cls._defaults = {each.name: _default(each.default, each.default_factory) for each in own}
        cls._in_order = tuple(each.name for each in own if not each.kw_only)
        cls._required = tuple(name for name, value in cls._defaults.items() if value is MISSING)

    def __init__(self, *values: Any, **named: Any) -> None:
        own = self._defaults | named
        for name, value in zip(self._in_order, values, strict=False):
            own[name] = value
        if len(own) > len(self._defaults) or len(values) > len(self._in_order):
            raise TypeError(f"{type(self).__name__} has no such field")
        for name in self._required[len(values) :]:
            if name not in named:
                raise TypeError(f"{type(self).__name__} needs its {name}")
        _set(self, "__dict__", own)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.given()})"

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed; several times quicker than `dataclasses.replace`."""
        return self.changed(changes)

    def changed(self, changes: dict[str, Any]) -> Self:
        twin, own = _new(type(self)), self.__dict__ | changes
        if len(own) > len(self._defaults):
            raise TypeError(f"{type(self).__name__} lacks one of {[*changes]}")
        _set(twin, "__dict__", own)
        return twin

    def given(self) -> dict[str, Any]:
        """The fields that differ from their defaults, and `kind`: all that a file must hold."""
        defaults = self._defaults
        return {
            name: value
            for name, value in vars(self).items()
            if name == "kind" or value != defaults[name]
        }


def _default(value: Any, factory: Callable[[], Any] | Any) -> Any:
    return value if factory is MISSING else factory()


def first_fault(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return clean(str(error))
    fault = error.errors(include_url=False)[0]
    where = ".".join(str(part) for part in fault["loc"])
    return clean(f"{where}: {fault['msg']}" if where else fault["msg"])[:160]
