"""A LangGraph graph that remembers across threads and restarts. It needs a running Cairn, and no LLM.

python examples/assistant.py
"""

import os
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from cairn_memory import Cairn
from cairn_memory.store import CairnStore

# Under ("memories", SCOPE), an item is also a memory that Cairn's other agents recall.
SCOPE = "agent:example"
NOTES = ("memories", SCOPE)


class State(TypedDict, total=False):
    message: str
    answer: str


def respond(state: State, runtime: Runtime) -> State:
    """Keeps "topic: fact", and answers anything else with the nearest fact. A real graph would ask a model here."""
    assert runtime.store is not None
    topic, _, fact = state["message"].partition(": ")
    if fact:
        runtime.store.put(NOTES, topic, {"content": fact})
        return {"answer": "Noted."}
    nearest = runtime.store.search(NOTES, query=state["message"], limit=1)
    return {"answer": nearest[0].value["content"] if nearest else "I do not know."}


def main() -> None:
    os.environ["LANGSMITH_TRACING"] = os.environ["LANGSMITH_TRACING_V2"] = "false"
    with Cairn(scope=SCOPE) as cairn:
        builder = StateGraph(State).add_node("respond", respond).add_edge(START, "respond").add_edge("respond", END)
        graph = builder.compile(store=CairnStore(cairn, fields=["content"]))
        for message in (
            "releases: We deploy to production on Thursday mornings.",
            "lunch: The team's favourite food is ramen.",
            "What do we like to eat?",
        ):
            print(f"> {message}\n{graph.invoke({'message': message})['answer']}")
        print("Another agent recalls:", cairn.search("When do we deploy?").hits[0].text)


if __name__ == "__main__":
    main()
