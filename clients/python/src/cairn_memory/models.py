"""The types of requests and replies. The server's own are generated from its OpenAPI document."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NotRequired, TypedDict

from cairn_memory import _generated_dicts as dicts
from cairn_memory import _generated_replies as replies
from cairn_memory._reply import Reply

Json = dict[str, Any]
ToolSet = Literal["core", "standard", "readonly", "all"]

Filter = dicts.FilterRequest
Kind = replies.Kind
Tier = replies.Tier

Archived = replies.Archived
ErasureReceipt = replies.ErasureReceipt
Hit = replies.Hit
Memory = replies.MemoryView
Recall = replies.SearchReply
Remembered = replies.Remembered
ScopeSummary = replies.ScopeSummary
SessionSummary = replies.SessionSummary
Version = replies.VersionView


class Turn(TypedDict):
    """One turn to archive. With an `id` it is skipped if the session has it already."""

    role: str
    content: str
    id: NotRequired[str]
    name: NotRequired[str]
    at: NotRequired[str | datetime]


@dataclass(frozen=True, kw_only=True)
class ToolSpec(Reply):
    """A memory tool, as the server describes it."""

    name: str
    description: str
    input_schema: Json
