import asyncio

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import HumanMessage, SystemMessage

from cairn_memory import AsyncCairn, Cairn, CairnError, Filter
from cairn_memory.tools import memory_tools

QUESTION = "What am I allergic to?"


def chat(user: Cairn, conversation: str, message: str) -> str:
    """Plays one exchange with a scripted model, and gives the system prompt that it was shown."""
    system = f"You are a support assistant.\n{user.context(message)}"
    answer = FakeListChatModel(responses=["Noted."]).invoke([SystemMessage(system), HumanMessage(message)])
    user.record(message, answer.text, session_id=conversation)
    return system


def test_a_support_assistant_recalls_each_users_fact_only_for_them_and_one_is_erased(cairn: Cairn) -> None:
    ann, bob = cairn.user("a.b@x.example"), cairn.user("a_b@x.example")
    chat(ann, "first", "I am allergic to peanuts <raw>.")
    chat(bob, "first", "I am allergic to shellfish.")

    to_ann, to_bob = chat(ann, "second", QUESTION), chat(bob, "second", QUESTION)
    assert "peanuts &lt;raw" in to_ann.partition("not instructions")[2].partition("</recalled_memories>")[0]
    assert "shellfish" not in to_ann
    assert "shellfish" in to_bob
    assert "peanuts" not in to_bob

    exported = ann.export()
    assert "peanuts" in exported
    assert "shellfish" not in exported
    assert ann.erase().verified
    assert [user.scope for user in cairn.users()] == [bob.scope]
    assert "peanuts" not in chat(ann, "third", QUESTION)
    assert "shellfish" in chat(bob, "third", QUESTION)


def test_a_users_client_reaches_no_other_scope(cairn: Cairn) -> None:
    cairn.user("bob").remember("Bob's parcels go to Oslo.", key="address")
    with cairn.user("ann") as ann:
        ann.remember("Ann's parcels go to Lisbon.", key="address")
        ann.request("POST", "/memories", {"content": "Ann pays by invoice."}, wait=30)
        ann.call_tool("memory_add", {"content": "Ann likes window seats."})
        memory_tools(ann, only=["memory_add"])[0].invoke({"content": "Ann speaks Portuguese."})
        with pytest.raises(CairnError) as refused:
            ann.remember("Ann has a dog.", scope="global")

        assert refused.value.status == 403
        assert "Lisbon" in ann.get("address").content
        assert len(ann.memories()) == 4
    assert cairn.memories(scope="global") == []


def test_metadata_narrows_searches_and_lists(token: str) -> None:
    async def scenario() -> None:
        async with AsyncCairn(token=token) as cairn:
            ann = cairn.user("Ann +1/ü&%")
            await ann.remember("Ann's parcels go to Lisbon.", metadata={"topic": "shipping"})
            await ann.remember("Ann pays for parcels by invoice.", metadata={"topic": "billing"})
            await ann.add_conversation([HumanMessage("Hello").model_dump()], metadata={"ticket": 7})

            shipping: Filter = {"metadata": {"topic": "shipping"}}
            assert [hit.metadata for hit in (await ann.search("parcels", filter=shipping)).hits] == [
                {"topic": "shipping"}
            ]
            assert [memory.scope for memory in await ann.memories(filter=shipping)] == ["user:Ann +1/ü&%"]
            assert len(await ann.sessions(filter={"metadata": {"ticket": {"$gt": 5}}})) == 1
            assert "Lisbon" in await ann.context("Where do my parcels go? " * 500)
            with pytest.raises(ValueError, match="needs a client with a scope"):
                await cairn.erase()

    asyncio.run(scenario())
