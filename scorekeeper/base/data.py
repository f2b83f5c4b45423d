"""Dataclasses as JSON data, and back. Reading is strict: true is no number, and "7" is none.

A field that has its default is left out, so a new field with a default needs no change here.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_args, get_origin
from zlib import crc32

from cattrs import ClassValidationError, Converter, ForbiddenExtraKeysError, override
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.i18n import _

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_LARGEST_NUMBER = 10**18

converter = Converter(unstruct_collection_overrides={tuple: list, set: sorted})


class WrongValue(Exception):
    """Raised by a hook with the value that it refuses. `from_data` adds the field's name."""


def wrong_field(field: str, value: object) -> ScorekeeperError:
    message = _("The field “{field}” cannot be {value}.")
    return ScorekeeperError(message.format(field=field, value=f"{value!r:.40}"))


def missing_field(field: str) -> ScorekeeperError:
    return ScorekeeperError(_("The data lacks the field “{field}”.").format(field=field))


def exactly(value: Any, kind: type[T]) -> T:
    if type(value) is not kind or (isinstance(value, int) and abs(value) > _LARGEST_NUMBER):
        raise WrongValue(value)
    return value


def _read_number(value: Any, _kind: Any) -> Any:
    """A field of type float keeps a whole number whole."""
    if type(value) not in (int, float) or not abs(value) <= _LARGEST_NUMBER:
        raise WrongValue(value)
    return value


def _tuple_reader(kind: Any) -> Hook:
    """For `tuple[T, ...]` and `tuple[T, T]`. Left to itself, cattrs would take any iterable."""
    parts = get_args(kind)
    read = converter.get_structure_hook(parts[0])

    def read_tuple(data: Any, _kind: Any) -> tuple[Any, ...]:
        if len(exactly(data, list)) != len(parts) and parts[-1] is not ...:
            raise WrongValue(data)
        return tuple([read(item, parts[0]) for item in data])

    return read_tuple


def _mapping_reader(kind: Any) -> Hook:
    """JSON has only text for keys, so a number is parsed."""
    key_kind, item_kind = get_args(kind)
    read = converter.get_structure_hook(item_kind)
    return lambda data, _kind: {
        key_kind(key): read(item, item_kind) for key, item in exactly(data, dict).items()
    }


def _mapping_writer(kind: Any) -> Callable[[Any], Any]:
    write = converter.get_unstructure_hook(get_args(kind)[1])
    return lambda mapping: {str(key): write(mapping[key]) for key in sorted(mapping)}


def _not_stored(kind: Any) -> dict[str, Any]:
    """A field that takes no part in comparing, such as a seat's colour, is only for showing."""
    return {field.name: override(omit=True) for field in fields(kind) if not field.compare}


def class_reader(kind: Any, closed: bool = False) -> Hook:
    read = make_dict_structure_fn(
        kind, converter, _cattrs_forbid_extra_keys=closed, **_not_stored(kind)
    )
    return lambda data, _kind: read(exactly(data, dict), kind)


def class_writer(kind: Any, in_full: bool = False) -> Callable[[Any], Any]:
    return make_dict_unstructure_fn(
        kind, converter, _cattrs_omit_if_default=not in_full, **_not_stored(kind)
    )


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _is_mapping(kind: Any) -> bool:
    return get_origin(kind) is Mapping


for _kind in (int, str, bool):
    converter.register_structure_hook(_kind, exactly)
converter.register_structure_hook(float, _read_number)
converter.register_structure_hook_factory(_is_tuple, _tuple_reader)
converter.register_structure_hook_factory(_is_mapping, _mapping_reader)
converter.register_unstructure_hook_factory(_is_mapping, _mapping_writer)
converter.register_structure_hook_factory(is_dataclass, class_reader)
converter.register_unstructure_hook_factory(is_dataclass, class_writer)


def refuse_unknown_fields(*kinds: type) -> None:
    """For what people write by hand, where an unknown field is a slip of the pen."""
    converter.register_structure_hook_factory(
        lambda kind: kind in kinds, lambda kind: class_reader(kind, closed=True)
    )


def write_in_full(*kinds: type) -> None:
    """Have these classes write the fields that have their default, too."""
    converter.register_unstructure_hook_factory(
        lambda kind: kind in kinds, lambda kind: class_writer(kind, in_full=True)
    )


def to_data(value: object) -> dict[str, Any]:
    data: dict[str, Any] = converter.unstructure(value)
    return data


def checksum(*values: object) -> int:
    """The same in every process for equal JSON data, sets and plain dataclasses."""

    def as_data(value: Any) -> object:
        return vars(value) if is_dataclass(value) else sorted(value)

    return crc32(json.dumps(values, sort_keys=True, default=as_data).encode())


def from_data(kind: type[T], data: object) -> T:
    """Raises ScorekeeperError, naming the first field that is wrong, missing or unknown."""
    try:
        return converter.structure(data, kind)
    except (ClassValidationError, WrongValue) as error:
        raise _refusal(error, kind) from error


def _refusal(error: Exception, kind: type) -> ScorekeeperError:
    path = []
    while isinstance(error, ClassValidationError):
        in_fields, others = error.group_exceptions()
        path += [note.name for _error, note in in_fields[:1]]
        error = in_fields[0][0] if in_fields else others[0]
    field = ".".join(path) or kind.__name__.lower()
    match error:
        case ScorekeeperError():
            return error
        case KeyError():
            return missing_field(field)
        case ForbiddenExtraKeysError():
            unknown = ".".join([*path, min(map(str, error.extra_fields))])
            return ScorekeeperError(_("There is no field “{field}”.").format(field=unknown[:40]))
    return wrong_field(field, error.args[0])
