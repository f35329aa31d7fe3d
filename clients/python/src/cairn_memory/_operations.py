"""The clients' methods, each written once as a flow."""

import json
import uuid
from collections.abc import Iterable, Mapping
from datetime import date
from time import monotonic
from typing import Any, TypedDict, Unpack
from urllib.parse import quote

from cairn_memory._protocol import Flow, Session
from cairn_memory.errors import CairnError
from cairn_memory.models import (
    Archived,
    Hit,
    Json,
    Kind,
    Memory,
    Recall,
    Remembered,
    Tier,
    ToolSet,
    ToolSpec,
    Turn,
    Version,
)

_WAIT = 60.0


class Traits(TypedDict, total=False):
    """What a memory may have beside its content."""

    detail: str
    kind: Kind
    tier: Tier
    importance: int
    tags: list[str]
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
    turns: Iterable[Turn],
    *,
    scope: str | None = None,
    session_id: str | None = None,
    source: str | None = None,
    occurred_at: date | str | None = None,
    wait: float = _WAIT,
) -> Flow[Archived]:
    """Archives a conversation. Sent again under the same `session_id`, it adds only its new turns."""
    body = {
        "turns": list(turns),
        "scope": _scope(session, scope),
        "session_id": session_id,
        "source": source,
        "occurred_at": occurred_at,
    }
    return Archived.of((yield from session.job("/conversations", body, wait)))


def search(
    session: Session,
    query: str,
    *,
    scope: str | None = None,
    k: int = 10,
    max_chars: int = 4000,
    as_of: date | str | None = None,
) -> Flow[Recall]:
    """Searches the memories and turns of a scope and of `global`. The scope `*` is every scope."""
    body = {"query": query, "scope": _scope(session, scope), "k": k, "max_chars": max_chars, "as_of": as_of}
    reply = yield from session.rest("POST", "/search", body)
    return Recall.of(reply, hits=[Hit.of(hit) for hit in reply["hits"]])


def context(
    session: Session, query: str | None = None, *, scope: str | None = None, max_chars: int | None = None
) -> Flow[str]:
    """The block to put in a prompt: the profile, the working memory, and what bears on the query."""
    body = {"query": query, "scope": _scope(session, scope), "max_chars": max_chars}
    return str((yield from session.rest("POST", "/context", body))["block"])


def get(session: Session, memory: int | str) -> Flow[Memory]:
    """A memory, by id or key."""
    return Memory.of((yield from session.rest("GET", _path(memory))))


def memories(session: Session, *, scope: str | None = None, status: str = "active") -> Flow[list[Memory]]:
    """Every memory of exactly this scope, newest first."""
    found = yield from _every(session, "/memories", scope=_scope(session, scope), status=status, limit=1000)
    return [Memory.of(memory) for memory in found]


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
        page = yield from session.rest("GET", path, None, cursor=cursor, **query)
        items += page["items"]
        if not (cursor := page.get("next_cursor")):
            return items


def _scope(session: Session, scope: str | None) -> str:
    return scope or session.scope or "global"


def _path(memory: int | str) -> str:
    if not str(memory).strip(". "):
        raise ValueError("Name a memory by its id or its key.")
    return "/memories/" + quote(str(memory), safe="")
