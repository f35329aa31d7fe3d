"""Puts the Mem0 library behind loopback HTTP, so that it is called as the other systems are. `serve` starts it."""

from __future__ import annotations

import argparse
import json
import os
import re
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any, TypedDict

# Read once, when mem0 is imported.
os.environ["MEM0_TELEMETRY"] = "False"

from mem0 import Memory
from sentence_transformers import SentenceTransformer


class Piece(TypedDict):
    turn_id: str
    role: str
    text: str


class Hit(TypedDict):
    turn_id: str
    text: str


class Stores:
    """One store for each conversation. Mem0's default store scans all that it holds, so this is its fastest layout."""

    def __init__(self, data: Path, model: str) -> None:
        self._data = data
        self._model = model
        self._dimension = len(SentenceTransformer(model).encode("dimension"))
        self._open: dict[str, Memory] = {}

    def add(self, conversation: str, session_id: str, pieces: list[Piece]) -> dict[str, int]:
        """Stores a session's pieces as they are. A session that is already whole is left alone."""
        memory = self._store(conversation)
        session = {"user_id": conversation, "run_id": session_id}
        if len(memory.get_all(filters=session, top_k=len(pieces))["results"]) == len(pieces):
            return {"added": 0}
        memory.delete_all(**session)
        for piece in pieces:
            message = {"role": piece["role"], "content": piece["text"]}
            memory.add([message], metadata={"turn_id": piece["turn_id"]}, infer=False, **session)
        return {"added": len(pieces)}

    def search(self, conversation: str, query: str, top_k: int) -> dict[str, list[Hit]]:
        found = self._store(conversation).search(query, filters={"user_id": conversation}, top_k=top_k)
        return {"hits": [Hit(turn_id=hit["metadata"]["turn_id"], text=hit["memory"]) for hit in found["results"]]}

    def _store(self, conversation: str) -> Memory:
        if not re.fullmatch(r"[\w-]+", conversation):
            raise ValueError("conversation must be letters, digits and hyphens")
        if conversation not in self._open:
            folder = self._data / conversation
            folder.mkdir(parents=True, exist_ok=True)
            vectors = {"path": str(folder / "qdrant"), "on_disk": True, "embedding_model_dims": self._dimension}
            self._open[conversation] = Memory.from_config(
                {
                    "embedder": {"provider": "huggingface", "config": {"model": self._model}},
                    "vector_store": {"provider": "qdrant", "config": vectors},
                    "history_db_path": str(folder / "history.db"),
                    # Mem0 insists on a client, and with infer=False never calls it. This address is not a host's.
                    "llm": {"provider": "openai", "config": {"api_key": "none", "openai_base_url": "unused:"}},
                }
            )
        return self._open[conversation]


def handler(stores: Stores) -> type[BaseHTTPRequestHandler]:
    routes: dict[str, Any] = {"/sessions": stores.add, "/search": stores.search}
    # Mem0's default store is not safe for several threads.
    one_at_a_time = Lock()

    class Handler(BaseHTTPRequestHandler):
        # Keep-alive and no Nagle delay, so that the adapter adds as little time as it can.
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            try:
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                with one_at_a_time:
                    self._reply(HTTPStatus.OK, routes[self.path](**request))
            except (KeyError, TypeError, ValueError) as error:
                self._reply(HTTPStatus.BAD_REQUEST, {"detail": repr(error)})

        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            """Writing a line for each request would count towards Mem0's time."""

        def _reply(self, status: HTTPStatus, document: object) -> None:
            body = json.dumps(document).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    return Handler


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--model", required=True, help="a sentence-transformers model")
    parser.add_argument("--data", type=Path, required=True)
    options = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", options.port), handler(Stores(options.data, options.model)))
    print(f"Mem0 is at http://127.0.0.1:{options.port}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
