"""Pydantic's validator for a stored value, from its annotations.

`pydantic.TypeAdapter` does the same, but loading and running it is a fifth of the launch.
"""

from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, cast, get_args, get_origin, is_typeddict

from pydantic_core import CoreConfig, SchemaValidator
from pydantic_core import core_schema as core

# A key that is not known is damage, or a typo: never something to drop in silence.
_NO_EXTRAS = CoreConfig(extra_fields_behavior="forbid")
_PLAIN = {str: "str", int: "int", bool: "bool", Any: "any"}


def within(**limits: int | str) -> tuple[tuple[str, int | str], ...]:
    """For `Annotated`, in pydantic's words: `ge`, `le`, `min_length` or `pattern`."""
    return tuple(limits.items())


@cache
def validator(kind: Any) -> SchemaValidator:
    return SchemaValidator(_schema(kind))


@cache
def _schema(kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        inner, rule = _schema(parts[0]), parts[1]
        after = core.no_info_after_validator_function
        return after(rule, inner) if callable(rule) else inner | dict(rule)
    if origin is Literal:
        return core.literal_schema([*parts])
    if origin in (Union, UnionType):
        either = _one_of([each for each in parts if each is not NoneType])
        return core.nullable_schema(either) if NoneType in parts else either
    if origin is dict:
        return core.dict_schema(*map(_schema, parts))
    if origin is tuple and parts[-1] is ...:
        return core.tuple_schema([_schema(parts[0])], variadic_item_index=0)
    if origin is tuple:
        return core.tuple_schema([*map(_schema, parts)])
    return {"type": _PLAIN[kind]} if kind in _PLAIN else _of_a_class(kind)


def _one_of(kinds: list[Any]) -> Any:
    """Values are told apart by their `kind`."""
    if len(kinds) == 1:
        return _schema(kinds[0])
    if all(map(is_dataclass, kinds)):
        return core.tagged_union_schema({each.kind: _schema(each) for each in kinds}, "kind")
    return core.union_schema([*map(_schema, kinds)])


def _of_a_class(kind: Any) -> Any:
    """A `Value`, a `TypedDict` of which any keys may be given, or a `NamedTuple`."""
    if isinstance(kind, type) and is_dataclass(kind):
        own = [core.dataclass_field(each.name, _of_a_field(each)) for each in fields(kind)]
        arguments = core.dataclass_args_schema(kind.__name__, own)
        names = [each["name"] for each in own]
        return core.dataclass_schema(kind, arguments, names, config=_NO_EXTRAS)
    schemas = {name: _schema(each) for name, each in kind.__annotations__.items()}
    if is_typeddict(kind):
        keys = {name: core.typed_dict_field(each) for name, each in schemas.items()}
        return core.typed_dict_schema(keys, total=False, config=_NO_EXTRAS)
    for name, default in kind._field_defaults.items():
        schemas[name] = core.with_default_schema(schemas[name], default=default)
    places = [core.arguments_parameter(name, each) for name, each in schemas.items()]
    return core.call_schema(core.arguments_schema(places), kind)


def _of_a_field(field: Field[Any]) -> Any:
    schema = _schema(cast(Any, field.type))
    if field.default_factory is not MISSING:
        return core.with_default_schema(schema, default_factory=field.default_factory)
    if field.default is not MISSING:
        return core.with_default_schema(schema, default=field.default)
    return schema
