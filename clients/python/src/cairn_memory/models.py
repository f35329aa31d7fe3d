"""The server's replies. Each keeps the whole reply in `raw`, for the fields that have no attribute."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal, NotRequired, Self, TypedDict

Json = dict[str, Any]
Kind = Literal["fact", "decision", "preference", "constraint", "profile", "procedure", "episode"]
Tier = Literal["pinned", "normal", "reference"]
ToolSet = Literal["core", "standard", "readonly", "all"]

_TIMES = {"at", "valid_from", "valid_to", "expires_at", "recorded_at"}


class Turn(TypedDict):
    """One turn to archive. With an `id` it is skipped if the session has it already."""

    role: str
    content: str
    id: NotRequired[str]
    name: NotRequired[str]
    at: NotRequired[str | datetime]


@dataclass(frozen=True, kw_only=True)
class _Reply:
    raw: Mapping[str, Any] = field(repr=False, compare=False)

    @classmethod
    def of(cls, reply: Mapping[str, Any], **worked_out: object) -> Self:
        values: Json = {known.name: reply.get(known.name) for known in fields(cls)}
        for name in _TIMES.intersection(values):
            values[name] = values[name] and datetime.fromisoformat(values[name])
        return cls(**{**values, **worked_out, "raw": reply})


@dataclass(frozen=True, kw_only=True)
class Remembered(_Reply):
    """What became of a memory. One that the gate refuses is an outcome with a `reason`, and no exception."""

    outcome: Literal["added", "updated", "unchanged", "queued_for_review", "rejected"]
    memory_id: int | None
    reason: str | None


@dataclass(frozen=True, kw_only=True)
class Archived(_Reply):
    """What became of a conversation."""

    session_id: str
    added: int
    skipped: int
    conflicts: list[str] | None = None
    distillation: Literal["done", "archived_only", "deferred"] | None


@dataclass(frozen=True, kw_only=True)
class Memory(_Reply):
    """A memory, in the version that holds now."""

    id: int
    key: str
    content: str
    scope: str
    space: str
    kind: str
    tier: Tier
    status: str
    version: int
    tags: list[str]
    valid_from: datetime
    expires_at: datetime | None


@dataclass(frozen=True, kw_only=True)
class Version(_Reply):
    """One state that a memory has had."""

    version: int
    content: str
    valid_from: datetime
    valid_to: datetime | None
    recorded_at: datetime


@dataclass(frozen=True, kw_only=True)
class Hit(_Reply):
    """A memory, which has `memory_id` and `key`, or a passage of a turn, which has the fields after them."""

    type: Literal["memory", "turn"]
    text: str
    score: float
    scope: str
    space: str
    memory_id: int | None
    key: str | None
    session_id: str | None
    line: int | None
    role: str | None
    at: datetime | None


@dataclass(frozen=True, kw_only=True)
class Recall(_Reply):
    """A search's hits in rank order, and `block`, the leading ones as text for a prompt."""

    block: str
    hits: list[Hit]
    channels: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ToolSpec(_Reply):
    """A memory tool, as the server describes it."""

    name: str
    description: str
    input_schema: Json
