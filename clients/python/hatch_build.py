"""Generates the client's types from clients/openapi.json whenever the package is built."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHARED = "--input-file-type openapi --target-python-version 3.11 --enum-field-as-literal all --formatters builtin"
MODULES = {
    "_generated_dicts.py": "--output-model-type typing.TypedDict --no-use-closed-typed-dict",
    "_generated_replies.py": "--output-model-type dataclasses.dataclass --frozen-dataclasses --keyword-only"
    " --base-class cairn_memory._reply.Reply --output-datetime-class datetime",
}


# Releases of hatchling differ in how many type parameters the interface takes.
class GenerateTypes(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # A source archive holds the generated modules, and not the document.
        if (root / "PKG-INFO").exists():
            return
        for module, options in MODULES.items():
            files = ["--input", str(root.parent / "openapi.json"), "--output", str(root / "src/cairn_memory" / module)]
            command = [sys.executable, "-m", "datamodel_code_generator", "--disable-timestamp", *files]
            subprocess.run([*command, *SHARED.split(), *options.split()], check=True)
