"""Requests and replies with no I/O, so that the blocking and the asynchronous client share every rule."""

import json
import uuid
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from cairn_memory._endpoint import Endpoint
from cairn_memory.errors import CairnError, CairnUnavailable, JobPending
from cairn_memory.models import Json

T = TypeVar("T")

# A flow yields a request and is sent its response or failure, or yields the seconds to pause for.
Flow = Generator[httpx.Request | float, httpx.Response | httpx.TransportError | None, T]

USER = "user:"

_BUSY = (429, 502, 503, 504)
_LONGEST_PAUSE = 10.0

# One long poll stays below the minute after which proxies usually drop a silent request.
_POLL_SECONDS = 30.0


@dataclass(frozen=True)
class Session:
    """A client's settings, and the requests that follow from them."""

    endpoint: Endpoint
    scope: str | None
    space: str | None
    timeout: float
    retries: int

    def rest(self, method: str, path: str, body: Mapping[str, Any] | None = None, **query: object) -> Flow[Json]:
        return self.send(method, "/api/v1" + path, body, {"space": self.space, **query})

    def job(self, path: str, body: Mapping[str, Any], wait: float) -> Flow[Json]:
        """Starts a job, and gives its result."""
        deadline = monotonic() + wait
        started = yield from self.rest("POST", path, body, wait=_patience(deadline))
        return (yield from self.follow(started, deadline))

    def follow(self, job: Json, deadline: float, far_enough: Callable[[Json], bool] | None = None) -> Flow[Json]:
        while job["status"] not in ("succeeded", "failed"):
            if far_enough and far_enough(job):
                return {}
            if monotonic() >= deadline:
                raise JobPending(job["job_id"])
            job = yield from self.rest(
                "GET", f"/jobs/{job['job_id']}", wait=0.25 if far_enough else _patience(deadline)
            )
        if job["status"] == "failed":
            raise CairnError(job["error"]["code"], job["error"]["detail"])
        return dict(job["result"])

    def mcp(self, tool_set: str, method: str, parameters: Json) -> Flow[Json]:
        """The server's /mcp keeps no session, so one request is a whole call."""
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
        answer = yield from self.send("POST", "/mcp", message, {"tools": tool_set})
        if "error" in answer:
            raise CairnError("invalid_call", answer["error"]["message"])
        return dict(answer["result"])

    def send(self, method: str, path: str, body: Mapping[str, Any] | None, query: Json) -> Flow[Json]:
        response = yield from self._exchange(method, path, body, query)
        if (reply := _object(response)) is None:
            raise CairnError(*self._problem(response))
        return reply

    def download(self, path: str, **query: object) -> Flow[str]:
        return (yield from self._exchange("GET", "/api/v1" + path, None, {"space": self.space, **query})).text

    def _exchange(self, method: str, path: str, body: Mapping[str, Any] | None, query: Json) -> Flow[httpx.Response]:
        request = self._request(method, path, body, query)
        attempt = 0
        while True:
            outcome = yield request
            if isinstance(outcome, httpx.Response) and outcome.status_code not in _BUSY:
                if not outcome.is_success:
                    raise CairnError(*self._problem(outcome))
                return outcome
            if attempt >= self.retries or isinstance(outcome, httpx.ReadTimeout):
                raise self._unavailable(outcome)
            asked = outcome.headers.get("Retry-After", "") if isinstance(outcome, httpx.Response) else ""
            yield min(_LONGEST_PAUSE, float(asked) if asked.isdecimal() else 0.25 * 2.0**attempt)
            attempt += 1

    def _request(self, method: str, path: str, body: Mapping[str, Any] | None, query: Json) -> httpx.Request:
        headers = {"Authorization": f"Bearer {self.endpoint.token}", "Accept": "application/json"}
        if self.scope and self.scope.startswith(USER):
            # The server treats the request as if the token were bound to this end user.
            headers["Cairn-Scope"] = quote(self.scope, safe="")
        content = None
        if method != "GET":
            # Every attempt carries the same key, so a write that is sent twice takes effect once.
            headers["Idempotency-Key"] = str(uuid.uuid4())
        if body is not None:
            headers["Content-Type"] = "application/json"
            content = json.dumps(_given(body), default=_time, allow_nan=False)
        timeout = httpx.Timeout(self.timeout, read=self.timeout + float(query.get("wait") or 0))
        return httpx.Request(
            method,
            self.endpoint.url + path,
            params=_given(query),
            headers=headers,
            content=content,
            extensions={"timeout": timeout.as_dict()},
        )

    def _unavailable(self, outcome: httpx.Response | httpx.TransportError | None) -> CairnUnavailable:
        if isinstance(outcome, httpx.Response):
            return CairnUnavailable(*self._problem(outcome))
        cause = type(outcome).__name__
        return CairnUnavailable("server_unreachable", f"Cannot reach Cairn at {self.endpoint.url} ({cause}).")

    def _problem(self, response: httpx.Response) -> tuple[str, str, int]:
        problem = _object(response) or {}
        foreign = f"{self.endpoint.url} answered HTTP {response.status_code}, and not as Cairn does. Check the URL."
        return problem.get("code", "unexpected_reply"), problem.get("detail", foreign), response.status_code


def _object(response: httpx.Response) -> Json | None:
    try:
        body = {} if response.status_code == 204 else response.json()
    except ValueError:
        return None
    return body if isinstance(body, dict) else None


def _given(fields: Mapping[str, Any]) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _time(value: object) -> str:
    if isinstance(value, datetime):
        # Python takes a naive time as local, and the server would take it as UTC.
        return value.astimezone().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")


def _patience(deadline: float) -> str:
    return f"{min(_POLL_SECONDS, max(0.0, deadline - monotonic())):.3f}"
