"""A client for the Cairn memory server. `cairn_memory.store` and `cairn_memory.tools` need their extras."""

from cairn_memory.client import AsyncCairn, Cairn
from cairn_memory.errors import CairnError, CairnUnavailable, JobPending
from cairn_memory.models import (
    Archived,
    ErasureReceipt,
    Filter,
    Hit,
    Memory,
    Recall,
    Remembered,
    ScopeSummary,
    SessionSummary,
    ToolSpec,
    Turn,
    Version,
)

__all__ = [
    "Archived",
    "AsyncCairn",
    "Cairn",
    "CairnError",
    "CairnUnavailable",
    "ErasureReceipt",
    "Filter",
    "Hit",
    "JobPending",
    "Memory",
    "Recall",
    "Remembered",
    "ScopeSummary",
    "SessionSummary",
    "ToolSpec",
    "Turn",
    "Version",
]
