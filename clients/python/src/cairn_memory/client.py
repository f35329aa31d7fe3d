"""The blocking and the asynchronous client. They have the same methods."""

import asyncio
import copy
import dataclasses
import functools
import time
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from cairn_memory import _endpoint, _operations
from cairn_memory._protocol import USER, Flow, Session

P = ParamSpec("P")
T = TypeVar("T")


class _Client:
    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        scope: str | None = None,
        space: str | None = None,
        timeout: float = 30.0,
        retries: int = 3,
    ) -> None:
        """`url` and `token` default to CAIRN_URL and CAIRN_TOKEN, else to those that the `cairn` command uses.

        `scope` is for the calls that name none, and `space` for all calls. A `user:` scope is as `user` gives it.
        """
        self._session = Session(_endpoint.find(url, token), scope, space, timeout, retries)
        self._owns_connections = True
        # A proxy's loopback is not this machine's.
        self._open(trust_env=not self._session.endpoint.is_loopback)

    def user(self, id: str) -> Self:
        """A client for one of your application's end users, on this one's connections. It uses no other scope."""
        if not isinstance(id, str) or not id.strip():
            raise ValueError("An end user's id must be a string that is not blank.")
        client = copy.copy(self)
        client._session = dataclasses.replace(self._session, scope=USER + id)
        client._owns_connections = False
        return client

    def _open(self, *, trust_env: bool) -> None:
        raise NotImplementedError

    @property
    def url(self) -> str:
        return self._session.endpoint.url

    @property
    def scope(self) -> str | None:
        return self._session.scope

    @property
    def space(self) -> str | None:
        return self._session.space

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r}, scope={self.scope!r}, space={self.space!r})"


def _blocking(operation: Callable[Concatenate[Session, P], Flow[T]]) -> Callable[Concatenate["Cairn", P], T]:
    @functools.wraps(operation)
    def method(self: "Cairn", /, *args: P.args, **kwargs: P.kwargs) -> T:
        flow = operation(self._session, *args, **kwargs)
        try:
            step = next(flow)
            while True:
                step = flow.send(self._take(step))
        except StopIteration as end:
            result: T = end.value
            return result

    return method


def _awaitable(
    operation: Callable[Concatenate[Session, P], Flow[T]],
) -> Callable[Concatenate["AsyncCairn", P], Coroutine[Any, Any, T]]:
    @functools.wraps(operation)
    async def method(self: "AsyncCairn", /, *args: P.args, **kwargs: P.kwargs) -> T:
        flow = operation(self._session, *args, **kwargs)
        try:
            step = next(flow)
            while True:
                step = flow.send(await self._take(step))
        except StopIteration as end:
            result: T = end.value
            return result

    return method


class Cairn(_Client):
    """A blocking client, safe to share between threads."""

    remember = _blocking(_operations.remember)
    add_conversation = _blocking(_operations.add_conversation)
    record = _blocking(_operations.record)
    search = _blocking(_operations.search)
    context = _blocking(_operations.context)
    get = _blocking(_operations.get)
    memories = _blocking(_operations.memories)
    sessions = _blocking(_operations.sessions)
    users = _blocking(_operations.users)
    export = _blocking(_operations.export)
    erase = _blocking(_operations.erase)
    versions = _blocking(_operations.versions)
    update = _blocking(_operations.update)
    forget = _blocking(_operations.forget)
    wait_for_job = _blocking(_operations.wait_for_job)
    list_tools = _blocking(_operations.list_tools)
    call_tool = _blocking(_operations.call_tool)
    request = _blocking(_operations.request)

    def close(self) -> None:
        if self._owns_connections:
            self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def _open(self, *, trust_env: bool) -> None:
        self._http = httpx.Client(trust_env=trust_env)

    def _take(self, step: httpx.Request | float) -> httpx.Response | httpx.TransportError | None:
        if not isinstance(step, httpx.Request):
            time.sleep(step)
            return None
        try:
            return self._http.send(step)
        except httpx.TransportError as failure:
            return failure


class AsyncCairn(_Client):
    """A client for asyncio, to be used within one event loop."""

    remember = _awaitable(_operations.remember)
    add_conversation = _awaitable(_operations.add_conversation)
    record = _awaitable(_operations.record)
    search = _awaitable(_operations.search)
    context = _awaitable(_operations.context)
    get = _awaitable(_operations.get)
    memories = _awaitable(_operations.memories)
    sessions = _awaitable(_operations.sessions)
    users = _awaitable(_operations.users)
    export = _awaitable(_operations.export)
    erase = _awaitable(_operations.erase)
    versions = _awaitable(_operations.versions)
    update = _awaitable(_operations.update)
    forget = _awaitable(_operations.forget)
    wait_for_job = _awaitable(_operations.wait_for_job)
    list_tools = _awaitable(_operations.list_tools)
    call_tool = _awaitable(_operations.call_tool)
    request = _awaitable(_operations.request)

    async def aclose(self) -> None:
        if self._owns_connections:
            await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *failure: object) -> None:
        await self.aclose()

    def _open(self, *, trust_env: bool) -> None:
        self._http = httpx.AsyncClient(trust_env=trust_env)

    async def _take(self, step: httpx.Request | float) -> httpx.Response | httpx.TransportError | None:
        if not isinstance(step, httpx.Request):
            await asyncio.sleep(step)
            return None
        try:
            return await self._http.send(step)
        except httpx.TransportError as failure:
            return failure
