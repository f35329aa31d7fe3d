"""Each test gets a new user on the server that CAIRN_URL names. CAIRN_TOKEN is an admin's."""

import os
import uuid
from collections.abc import Iterator

import pytest

from cairn_memory import Cairn

for prefix in ("LANGSMITH", "LANGCHAIN"):
    os.environ[f"{prefix}_TRACING"] = os.environ[f"{prefix}_TRACING_V2"] = "false"


@pytest.fixture(scope="session")
def admin() -> Iterator[Cairn]:
    with Cairn(os.environ["CAIRN_URL"], os.environ["CAIRN_TOKEN"]) as client:
        yield client


@pytest.fixture
def token(admin: Cairn) -> str:
    return str(admin.request("POST", "/users", {"name": f"py-{uuid.uuid4().hex[:8]}"})["token"])


@pytest.fixture
def cairn(token: str) -> Iterator[Cairn]:
    with Cairn(token=token, scope="repo:shop") as client:
        yield client
