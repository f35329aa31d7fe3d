"""LangGraph's `BaseStore`, kept in Cairn. Needs the `langgraph` extra."""

import asyncio
import json
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    TTLConfig,
    get_text_at_path,
)

from cairn_memory.client import Cairn
from cairn_memory.errors import CairnError, JobPending
from cairn_memory.models import Json

__all__ = ["CairnStore"]

_log = logging.getLogger(__name__)

_SCOPE = re.compile(r"global|(repo|agent):.*[^\W_].*|user:.*\S.*")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_OPS_IN_A_REQUEST = 1000
_LARGEST_COUNT = 2**31 - 1


class CairnStore(BaseStore):
    """A store whose values read back exactly as they were put, and are searched with the server's embedding model.

    An item under `("memories", SCOPE)` whose value has a `content` is also saved as a memory of that Cairn scope,
    where other agents recall it.

    Args:
        client: the server and the space; by default `Cairn()`.
        fields: the paths in a value that a query is compared with; by default the whole value.
        ttl: as for LangGraph's own stores. An expired item is never returned, and the server does the sweeping.
        redact: store a value that holds a secret with the secret replaced, rather than refuse it.
    """

    supports_ttl = True

    def __init__(
        self,
        client: Cairn | None = None,
        *,
        fields: Sequence[str] = ("$",),
        ttl: TTLConfig | None = None,
        redact: bool = False,
    ) -> None:
        self.client = client or Cairn()
        self.ttl_config = ttl
        self._fields = [fields] if isinstance(fields, str) else list(fields)
        self._redact = redact

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        """As in LangGraph's own stores, reads see the state before the batch, and the last put of a key counts."""
        given = list(ops)
        puts = {(tuple(op.namespace), op.key): op for op in given if isinstance(op, PutOp)}
        reads = [op for op in given if not isinstance(op, PutOp)]
        sent = [self._encode(op) for op in (*reads, *puts.values())]
        replies: list[Json] = []
        for start in range(0, len(sent), _OPS_IN_A_REQUEST):
            part = sent[start : start + _OPS_IN_A_REQUEST]
            replies += self.client.request("POST", "/items/batch", {"ops": part})["results"]
        for put in puts.values():
            self._share(put)
        answers = iter(replies)
        return [None if isinstance(op, PutOp) else _decode(op, next(answers)) for op in given]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        # On a thread, because a store outlives event loops and an asynchronous connection does not.
        return await asyncio.to_thread(self.batch, list(ops))

    def _encode(self, op: Op) -> Json:
        match op:
            case GetOp():
                return {"op": "get", **_address(op), "refresh_ttl": op.refresh_ttl}
            case PutOp(value=value):
                return {"op": "delete", **_address(op)} if value is None else self._put(op, value)
            case SearchOp():
                return {
                    "op": "search",
                    "namespace": op.namespace_prefix,
                    "query": op.query,
                    "filter": op.filter,
                    "refresh_ttl": op.refresh_ttl,
                    **_page(op),
                }
            case ListNamespacesOp():
                match = [{condition.match_type: condition.path} for condition in op.match_conditions or ()]
                return {"op": "list_namespaces", "match": match, "max_depth": op.max_depth, **_page(op)}
        raise ValueError(f"Unknown operation type: {type(op)}")

    def _put(self, op: PutOp, value: Mapping[str, Any]) -> Json:
        paths = self._fields if op.index is None else op.index or []
        return {
            "op": "put",
            **_address(op),
            "value": _serialise(value),
            "texts": [text for path in paths for text in get_text_at_path(dict(value), path)],
            "ttl_seconds": None if op.ttl is None else op.ttl * 60,
            "scope": _scope_of(op) or self.client.scope,
            "redact": self._redact,
        }

    def _share(self, put: PutOp) -> None:
        """Keeps the memory behind an item in step with it. The item is stored whatever the gate says of the memory."""
        scope = _scope_of(put)
        if scope is None:
            return
        key = f"item-{put.key}" if put.key.strip().isdigit() else put.key.strip()
        content = (put.value or {}).get("content")
        # A memory's expiry could not follow a time to live that reads renew.
        shared = isinstance(content, str) and put.ttl is None and put.index is not False
        if not (shared and self._remember(scope, key, str(content))):
            self._forget(scope, key)

    def _remember(self, scope: str, key: str, content: str) -> bool:
        try:
            written = self.client.remember(content, scope=scope, key=key)
        except JobPending:
            return True
        except CairnError as refusal:
            if refusal.status not in (400, 413):
                raise
            reason: str | None = refusal.detail
        else:
            if written.outcome != "rejected":
                return True
            reason = written.reason
        _log.warning("An item of %s is stored, but did not become a memory: %s", scope, reason)
        return False

    def _forget(self, scope: str, key: str) -> None:
        # A read covers every space, and a teammate's memory may have the same key.
        space = self.client.space or self.client.request("GET", "/me")["default_space"]
        for memory in self.client.memories(scope=scope):
            if memory.key == key and memory.space.casefold() == space.casefold():
                self.client.forget(memory.id)


def _address(op: GetOp | PutOp) -> Json:
    if any(_UNSTORABLE.search(name) for name in (*op.namespace, op.key)):
        raise ValueError("A namespace or key cannot hold a NUL or half of a surrogate pair.")
    return {"namespace": op.namespace, "key": op.key}


def _page(op: SearchOp | ListNamespacesOp) -> Json:
    return {"limit": min(op.limit, _LARGEST_COUNT), "offset": min(op.offset, _LARGEST_COUNT)}


def _scope_of(put: PutOp) -> str | None:
    match put.namespace:
        case ("memories", scope) if _SCOPE.fullmatch(scope):
            return scope
    return None


def _serialise(value: Mapping[str, Any]) -> str:
    if not isinstance(value, Mapping):
        raise TypeError(f"A value must be a mapping, not a {type(value).__name__}.")
    text = json.dumps(dict(value), allow_nan=False)
    _require_string_keys(value)
    return text


def _require_string_keys(value: object) -> None:
    """JSON would turn the key 1 into "1" without a word."""
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise TypeError("The keys in a value must be strings.")
        value = list(value.values())
    if isinstance(value, list | tuple):
        for inner in value:
            _require_string_keys(inner)


def _decode(op: Op, reply: Json) -> Result:
    if isinstance(op, ListNamespacesOp):
        return [tuple(namespace) for namespace in reply["namespaces"]]
    if isinstance(op, SearchOp):
        return [SearchItem(**_fields(item), score=item.get("score")) for item in reply["items"]]
    return Item(**_fields(reply["items"][0])) if reply["items"] else None


def _fields(item: Json) -> Json:
    times = {name: datetime.fromisoformat(item[name]) for name in ("created_at", "updated_at")}
    return {"namespace": tuple(item["namespace"]), "key": item["key"], "value": item["value"], **times}
