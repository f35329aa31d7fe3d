"""The memory tools as LangChain tools. Needs the `langchain` extra."""

import json
from collections.abc import Collection

from langchain_core.tools import BaseTool, StructuredTool, ToolException

from cairn_memory.client import Cairn
from cairn_memory.errors import CairnError
from cairn_memory.models import ToolSet, ToolSpec

__all__ = ["memory_tools"]


def memory_tools(
    client: Cairn | None = None, *, tool_set: ToolSet = "core", only: Collection[str] | None = None
) -> list[BaseTool]:
    """The server's tools of a set, or `only` those named, with the server's own descriptions and schemas.

    The client's scope and space, where it has them, are filled in and hidden from the model. A failure comes back as
    a tool message that says how to mend the call.
    """
    client = client or Cairn()
    if only is None:
        return [_tool(client, spec) for spec in client.list_tools(tool_set)]
    specs = {spec.name: spec for spec in client.list_tools("all")}
    if unknown := set(only) - specs.keys():
        raise ValueError(f"The server has no tool named {', '.join(sorted(unknown))}.")
    return [_tool(client, specs[name]) for name in only]


def _tool(client: Cairn, spec: ToolSpec) -> BaseTool:
    parameters = spec.input_schema.get("properties", {})
    settings = {"scope": client.scope, "space": client.space}
    fixed = {name: value for name, value in settings.items() if value and name in parameters}
    hidden = {*fixed, "request_id"}

    def call(**arguments: object) -> str:
        try:
            return json.dumps(client.call_tool(spec.name, arguments | fixed), ensure_ascii=False)
        except CairnError as failure:
            raise ToolException(str(failure)) from failure

    return StructuredTool(
        name=spec.name,
        description=spec.description,
        args_schema={
            "type": "object",
            "properties": {name: schema for name, schema in parameters.items() if name not in hidden},
            "required": [name for name in spec.input_schema.get("required", []) if name not in hidden],
        },
        func=call,
        handle_tool_error=True,
    )
