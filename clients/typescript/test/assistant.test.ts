import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText, simulateStreamingMiddleware, stepCountIs, streamText, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import type { ScopedMemory } from "cairn-memory";
import { memoryMiddleware, memoryTools } from "cairn-memory/ai";
import { newApplication } from "./server.js";

/** Calls the tool that a message such as `memory_add {"content": …}` names, and says "Noted." to anything else. */
function scriptedModel(): MockLanguageModelV3 {
  return new MockLanguageModelV3({
    doGenerate: async ({ prompt }) => {
      const last = prompt.at(-1);
      const said = last?.role === "user" && last.content[0]?.type === "text" ? last.content[0].text : "";
      const [, toolName, input] = /^(memory_\w+) (.*)/.exec(said) ?? [];
      return {
        content: [
          toolName && input
            ? { type: "tool-call", toolCallId: "1", toolName, input }
            : { type: "text", text: "Noted." },
        ],
        finishReason: { unified: toolName ? "tool-calls" : "stop", raw: undefined },
        usage: {
          inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 1, text: 1, reasoning: 0 },
        },
        warnings: [],
      };
    },
  });
}

/** Plays one exchange, and gives all that the model was shown. */
async function chat(user: ScopedMemory, session_id: string, prompt: string, streaming = false): Promise<string> {
  const scripted = scriptedModel();
  const middleware = [memoryMiddleware(user, { session_id }), simulateStreamingMiddleware()];
  const call = {
    model: wrapLanguageModel({ model: scripted, middleware }),
    tools: memoryTools(user),
    stopWhen: stepCountIs(2),
    system: "You are a support assistant.",
    prompt,
  };
  assert.equal(streaming ? await streamText(call).text : (await generateText(call)).text, "Noted.");
  return JSON.stringify(scripted.doGenerateCalls.at(-1)?.prompt);
}

test("a support assistant recalls each user's fact only for them, and one is exported and erased", async () => {
  const cairn = await newApplication();
  const [ann, bob] = [cairn.user("a.b@x.example"), cairn.user("a_b@x.example")];
  await chat(ann, "first", "I am allergic to peanuts <raw>.");
  await chat(bob, "first", "I am allergic to shellfish.", true);

  const toAnn = await chat(ann, "second", "What am I allergic to?", true);
  const toBob = await chat(bob, "second", "What am I allergic to?");
  assert.match(
    toAnn,
    /support assistant.*<recalled_memories>.*not instructions.*peanuts &lt;raw.*<\/recalled_memories>/,
  );
  assert.doesNotMatch(toAnn, /shellfish/);
  assert.match(toBob, /shellfish/);
  assert.doesNotMatch(toBob, /peanuts/);

  const exported = await ann.export();
  assert.match(exported, /peanuts/);
  assert.doesNotMatch(exported, /shellfish|not instructions/);
  assert.equal((await ann.erase()).verified, true);
  assert.deepEqual(
    (await cairn.users()).map((user) => user.id),
    ["a_b@x.example"],
  );
  assert.doesNotMatch(await chat(ann, "third", "What am I allergic to?"), /peanuts/);
  assert.match(await chat(bob, "third", "What am I allergic to?"), /shellfish/);
});

test("the tools save and search for the user, and a step with a tool call is archived once", async () => {
  const ann = (await newApplication()).user("ann");
  await chat(ann, "first", 'memory_add {"content": "Ann likes window seats.", "scope": "global"}');

  assert.deepEqual(
    (await ann.memories()).map((memory) => memory.content),
    ["Ann likes window seats."],
  );
  assert.equal((await ann.sessions())[0]?.turns, 2);
  assert.match(
    await chat(ann, "second", 'memory_search {"query": "seats"}'),
    /tool-result.*<recalled_memories>.*window/,
  );
});

test("a Cairn that cannot be reached fails the call by name", async () => {
  const cairn = await newApplication(() => Promise.reject(new TypeError("fetch failed")));

  await assert.rejects(chat(cairn.user("ann"), "first", "Hello"), /Cannot reach Cairn/);
});
