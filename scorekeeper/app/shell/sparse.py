"""A shortcut for Flet, which looks for children in every field of a control that comes or goes.

A control has about seventy fields and sets about five, so that is much of a new screen's time.
"""

import dataclasses
from functools import cache
from types import SimpleNamespace
from typing import Any

from flet.controls import object_patch

Fields = tuple[dataclasses.Field[Any], ...]


@cache
def _narrowed(kind: Any, given: tuple[str, ...]) -> Fields:
    """The fields that were given, and those that can hold something without that."""
    defaults = kind._prop_defaults
    return tuple(
        each
        for each in dataclasses.fields(kind)
        if each.name in given
        or each.name not in defaults
        or dataclasses.is_dataclass(defaults[each.name])
    )


def _fields_in_use(item: Any) -> Fields:
    kind: Any = type(item)
    if "_prop_defaults" not in vars(kind):
        return dataclasses.fields(item)
    return _narrowed(kind, (*item._values, *item._dirty))


def skip_unset_fields() -> None:
    shortcut = SimpleNamespace(**vars(dataclasses) | {"fields": _fields_in_use})
    vars(object_patch)["dataclasses"] = shortcut
