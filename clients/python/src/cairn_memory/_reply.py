"""What the generated reply classes share."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from types import UnionType
from typing import Any, Self, Union, get_args, get_origin, get_type_hints


@dataclass(frozen=True, kw_only=True)
class Reply:
    """Keeps the whole reply in `raw`, for the fields that a newer server adds."""

    raw: Mapping[str, Any] = field(repr=False, compare=False)

    @classmethod
    def of(cls, reply: Mapping[str, Any], **worked_out: object) -> Self:
        values = {name: _read(hint, reply.get(name)) for name, hint in _hints(cls).items()}
        return cls(**{**values, **worked_out, "raw": reply})

    def __getitem__(self, name: str) -> Any:
        return self.raw[name]


_hints: Callable[[type], dict[str, Any]] = functools.cache(get_type_hints)


def _read(hint: Any, value: Any) -> Any:
    if value is None:
        return None
    if get_origin(hint) in (Union, UnionType):
        return _read(get_args(hint)[0], value)
    if get_origin(hint) is list:
        return [_read(get_args(hint)[0], item) for item in value]
    if hint is datetime:
        return datetime.fromisoformat(value)
    return hint.of(value) if isinstance(hint, type) and issubclass(hint, Reply) else value
