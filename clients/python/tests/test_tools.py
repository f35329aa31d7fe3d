import asyncio
import json
import os
from pathlib import Path
from typing import Any

import httpx2
import pytest
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.types import TextContent

from cairn_memory import Cairn
from cairn_memory.tools import memory_tools

FACT = "Refunds are paid from the ledger queue."
LAUNCHER = Path(__file__).parents[3] / "cairn"


def test_a_graphs_tool_node_saves_recalls_and_reports_mistakes(cairn: Cairn) -> None:
    graph = (
        StateGraph(MessagesState).add_node("tools", ToolNode(memory_tools(cairn))).add_edge(START, "tools").compile()
    )

    def call(name: str, **arguments: str) -> ToolMessage:
        asked = AIMessage("", tool_calls=[{"id": "1", "name": name, "args": arguments}])
        answer = asyncio.run(graph.ainvoke({"messages": [asked]}))["messages"][-1]
        assert isinstance(answer, ToolMessage)
        return answer

    assert json.loads(call("memory_add", content=FACT, entry_id="refunds").text)["outcome"] == "added"
    assert cairn.get("refunds").scope == "repo:shop"
    assert FACT in json.loads(call("memory_search", query="refunds").text)["block"]
    mistake = call("memory_search")
    assert mistake.status == "error"
    assert "query is required" in mistake.text


def test_every_tool_can_be_offered_to_a_model(cairn: Cairn) -> None:
    offered = {tool.name: convert_to_openai_tool(tool)["function"] for tool in memory_tools(cairn, tool_set="all")}

    assert offered.keys() == {spec.name for spec in cairn.list_tools("all")} > {"memory_archive_sync"}
    assert "query" in offered["memory_search"]["parameters"]["properties"]
    assert "scope" not in offered["memory_search"]["parameters"]["properties"]
    assert json.loads(memory_tools(cairn, only=["memory_wm_read"])[0].invoke({}))["exists"] is False
    with pytest.raises(ValueError, match="no tool named memory_nothing"):
        memory_tools(cairn, only=["memory_nothing"])


async def save_and_recall(client: Client) -> None:
    async def call(name: str, **arguments: str) -> Any:
        result = await client.call_tool(name, arguments)
        assert not result.is_error
        assert isinstance(result.content[0], TextContent)
        return json.loads(result.content[0].text)

    assert "memory_search" in {tool.name for tool in (await client.list_tools()).tools}
    await call("memory_add", content=FACT, entry_id="refunds", scope="repo:shop")
    assert (await call("memory_search", query="refunds", scope="repo:shop"))["hits"][0]["content"] == FACT
    assert (await client.call_tool("memory_search", {"query": "x", "scope": "nonsense"})).is_error


def test_the_official_mcp_client_works_over_http(cairn: Cairn, token: str) -> None:
    async def scenario() -> None:
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(cairn.url + "/mcp", http_client=http)) as client,
        ):
            await save_and_recall(client)

    asyncio.run(scenario())


def test_the_official_mcp_client_works_over_stdio(token: str, tmp_path: Path) -> None:
    environment = {**os.environ, "CAIRN_TOKEN": token, "CAIRN_HOME": str(tmp_path)}

    async def scenario() -> None:
        async with Client(StdioServerParameters(command=str(LAUNCHER), args=["mcp"], env=environment)) as client:
            await save_and_recall(client)

    asyncio.run(scenario())
