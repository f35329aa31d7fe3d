"""The clients' methods, each written once as a flow."""

import json
import uuid
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from time import monotonic
from typing import Any, TypedDict, Unpack
from urllib.parse import quote

from cairn_memory._protocol import USER, Flow, Session
from cairn_memory.errors import CairnError
from cairn_memory.models import (
    Archived,
    ErasureReceipt,
    Filter,
    Json,
    Kind,
    Memory,
    Recall,
    Remembered,
    ScopeSummary,
    SessionSummary,
    Tier,
    ToolSet,
    ToolSpec,
    Turn,
    Version,
)

_WAIT = 60.0

# The server's default limit on a query.
_QUERY_CHARS = 8000


class Traits(TypedDict, total=False):
    """What a memory may have beside its content."""

    detail: str
    kind: Kind
    tier: Tier
    importance: int
    tags: list[str]
    metadata: Mapping[str, str | float | bool]
    valid_from: date | str
    expires_at: date | str


def remember(
    session: Session,
    content: str,
    *,
    scope: str | None = None,
    key: str | None = None,
    wait: float = _WAIT,
    **traits: Unpack[Traits],
) -> Flow[Remembered]:
    """Saves a memory. Writing under the same key again makes a new version."""
    if unknown := traits.keys() - Traits.__annotations__.keys():
        raise TypeError(f"remember() got an unexpected keyword argument {min(unknown)!r}")
    body = {**traits, "content": content, "scope": _scope(session, scope), "key": key}
    return Remembered.of((yield from session.job("/memories", body, wait)))


def add_conversation(
    session: Session,
    turns: Iterable[Turn | Mapping[str, Any]],
    *,
    scope: str | None = None,
    session_id: str | None = None,
    source: str | None = None,
    occurred_at: date | str | None = None,
    metadata: Mapping[str, str | float | bool] | None = None,
    wait: float = _WAIT,
) -> Flow[Archived]:
    """Archives a conversation. Sent again under the same `session_id`, it adds only its new turns."""
    body = {
        "turns": list(turns),
        "scope": _scope(session, scope),
        "session_id": session_id,
        "source": source,
        "occurred_at": occurred_at,
        "metadata": metadata,
    }
    return Archived.of((yield from session.job("/conversations", body, wait)))


def record(session: Session, user: str, assistant: str, *, session_id: str | None = None) -> Flow[None]:
    """Adds one exchange to a conversation, by default today's, and leaves out a side that is blank.

    It returns once the words are searchable, without waiting for the server's LLM.
    """
    said = {"user": user, "assistant": assistant}
    turns = [{"role": role, "content": text, "id": str(uuid.uuid4())} for role, text in said.items() if text.strip()]
    if turns:
        conversation = session_id or f"chat-{datetime.now(UTC).date()}"
        body = {"turns": turns, "scope": _scope(session, None), "session_id": conversation}
        started = yield from session.rest("POST", "/conversations", body, wait=0.25)
        yield from session.follow(started, monotonic() + _WAIT, lambda job: job["stage"] != "indexing")


def search(
    session: Session,
    query: str,
    *,
    scope: str | None = None,
    k: int = 10,
    max_chars: int = 4000,
    as_of: date | str | None = None,
    filter: Filter | None = None,
) -> Flow[Recall]:
    """Searches the memories and turns of a scope and of `global`. The scope `*` is every scope."""
    body = {"query": query, "scope": _scope(session, scope), "k": k, "max_chars": max_chars, "as_of": as_of}
    return Recall.of((yield from session.rest("POST", "/search", {**body, "filter": filter})))


def context(
    session: Session, query: str | None = None, *, scope: str | None = None, max_chars: int | None = None
) -> Flow[str]:
    """The block to put in a prompt: the profile, the working memory, and what bears on the query."""
    if query and len(query) > _QUERY_CHARS:
        # A long message usually asks its question at the start or at the end.
        query = f"{query[: _QUERY_CHARS // 2 - 1]} {query[-_QUERY_CHARS // 2 :]}"
    body = {"query": query, "scope": _scope(session, scope), "max_chars": max_chars}
    return str((yield from session.rest("POST", "/context", body))["block"])


def get(session: Session, memory: int | str) -> Flow[Memory]:
    """A memory, by id or key."""
    return Memory.of((yield from session.rest("GET", _path(memory))))


def memories(
    session: Session, *, scope: str | None = None, status: str = "active", filter: Filter | None = None
) -> Flow[list[Memory]]:
    """Every memory of exactly this scope, newest first."""
    found = yield from _every(
        session, "/memories", scope=_scope(session, scope), status=status, filter=_encoded(filter)
    )
    return [Memory.of(memory) for memory in found]


def sessions(session: Session, *, scope: str | None = None, filter: Filter | None = None) -> Flow[list[SessionSummary]]:
    """Every conversation of exactly this scope, newest first."""
    found = yield from _every(session, "/sessions", scope=_scope(session, scope), filter=_encoded(filter))
    return [SessionSummary.of(summary) for summary in found]


def users(session: Session) -> Flow[list[ScopeSummary]]:
    """The end users of whom something is kept, with counts. Each one's scope is `user:` and their id."""
    return [ScopeSummary.of(summary) for summary in (yield from _every(session, "/scopes", prefix=USER))]


def export(session: Session) -> Flow[str]:
    """All that the client's scope holds, as JSON Lines."""
    return session.download("/export", scope=_own_scope(session))


def erase(session: Session, *, wait: float = _WAIT) -> Flow[ErasureReceipt]:
    """Erases all that the client's scope holds, for good."""
    body = {"scope": _own_scope(session), "everything": True}
    return ErasureReceipt.of((yield from session.job("/erasures", body, wait)))


def versions(session: Session, memory: int | str) -> Flow[list[Version]]:
    """A memory's history, oldest first."""
    return [Version.of(version) for version in (yield from _every(session, _path(memory) + "/versions"))]


def update(session: Session, memory: int | str, content: str, *, expected_version: int | None = None) -> Flow[Memory]:
    """Makes a new version. With `expected_version`, it fails if someone else has changed the memory."""
    body = {"content": content, "expected_version": expected_version}
    return Memory.of((yield from session.rest("PATCH", _path(memory), body)))


def forget(session: Session, memory: int | str) -> Flow[Memory]:
    """Deletes a memory softly: it can be restored."""
    return Memory.of((yield from session.rest("DELETE", _path(memory))))


def wait_for_job(session: Session, job_id: str, *, wait: float = _WAIT) -> Flow[Json]:
    """The result of a write that raised `JobPending`."""
    job = yield from session.rest("GET", "/jobs/" + quote(job_id, safe=""))
    return (yield from session.follow(job, monotonic() + wait))


def list_tools(session: Session, tool_set: ToolSet = "core") -> Flow[list[ToolSpec]]:
    """The memory tools of a set."""
    tools: list[ToolSpec] = []
    page: Json = {}
    while True:
        reply = yield from session.mcp(tool_set, "tools/list", page)
        tools += [ToolSpec.of(tool, input_schema=tool["inputSchema"]) for tool in reply["tools"]]
        if not reply.get("nextCursor"):
            return tools
        page = {"cursor": reply["nextCursor"]}


def call_tool(session: Session, name: str, arguments: Mapping[str, Any]) -> Flow[Json]:
    """Calls any memory tool with exactly these arguments, and gives its result."""
    repeatable = {**arguments, "request_id": arguments.get("request_id") or str(uuid.uuid4())}
    reply = yield from session.mcp("all", "tools/call", {"name": name, "arguments": repeatable})
    result: Json = json.loads(reply["content"][0]["text"])
    if reply.get("isError"):
        raise CairnError(result["error"], result["message"])
    return result


def request(
    session: Session, /, method: str, path: str, body: Mapping[str, Any] | None = None, **query: object
) -> Flow[Json]:
    """Calls any route below /api/v1."""
    return session.rest(method.upper(), "/" + path.lstrip("/"), body, **query)


def _every(session: Session, path: str, **query: object) -> Flow[list[Json]]:
    items: list[Json] = []
    cursor = None
    while True:
        page = yield from session.rest("GET", path, None, cursor=cursor, limit=1000, **query)
        items += page["items"]
        if not (cursor := page.get("next_cursor")):
            return items


def _scope(session: Session, scope: str | None) -> str:
    return scope or session.scope or "global"


def _encoded(filter: Filter | None) -> str | None:
    return json.dumps(filter) if filter else None


def _own_scope(session: Session) -> str:
    if not session.scope:
        raise ValueError("This needs a client with a scope, such as cairn.user(id).")
    return session.scope


def _path(memory: int | str) -> str:
    if not str(memory).strip(". "):
        raise ValueError("Name a memory by its id or its key.")
    return "/memories/" + quote(str(memory), safe="")
