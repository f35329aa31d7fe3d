"""Finds the server and the token as the `cairn` command does."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from cairn_memory.errors import CairnError

_ASSIGNMENT = re.compile(r"""\s*(?:export\s+)?(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(.*?)(?:\s#.*)?$)""")


@dataclass(frozen=True)
class Endpoint:
    url: str
    token: str = field(repr=False)

    @property
    def is_loopback(self) -> bool:
        return _is_loopback(self.url)


def find(url: str | None, token: str | None) -> Endpoint:
    """The arguments, else the environment, else CAIRN_HOME, whose tokens go only to the servers that issued them."""
    home = _home()
    given = _read(home / "config.env") | {name: value.strip() for name, value in os.environ.items() if value.strip()}
    login = _read(home / "login.env")
    local = _read(home / "server.env").get("CAIRN_URL") or f"http://127.0.0.1:{given.get('CAIRN_PORT', 8720)}"
    url = _checked(url or given.get("CAIRN_URL") or login.get("CAIRN_URL") or local)
    token = token or given.get("CAIRN_TOKEN")
    if not token and url == login.get("CAIRN_URL", "").rstrip("/"):
        token = login.get("CAIRN_TOKEN")
    if not token and _is_loopback(url) and urlsplit(url).port == urlsplit(local).port:
        token = (_read(home / "secrets.env") | given).get("CAIRN_ADMIN_TOKEN")
    if not token:
        raise CairnError("missing_token", f"Give a token from {url}, or set CAIRN_TOKEN.")
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise CairnError("invalid_token", "The token holds a space or another character that no token has.")
    return Endpoint(url, token.strip())


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if valid and not (parts.username or parts.query or parts.fragment):
            return url.rstrip("/")
    except ValueError:
        pass  # Answered below, without quoting an address that may hold a password.
    raise CairnError("invalid_setting", "The URL must be an http or https address, such as https://cairn.example.com.")


def _is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def _home() -> Path:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return Path(os.environ.get("CAIRN_HOME") or ("/var/lib/cairn" if is_root else "~/.cairn")).expanduser()


def _read(file: Path) -> dict[str, str]:
    try:
        lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError:
        return {}
    found = (match for match in map(_ASSIGNMENT.match, lines) if match)
    return {match[1]: value for match in found if (value := (match[2] or match[3] or match[4] or "").strip())}
