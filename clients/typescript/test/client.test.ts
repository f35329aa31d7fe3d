import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { inspect } from "node:util";
import { Cairn } from "cairn-memory";
import { newApplication } from "./server.js";

test("a memory is written, filtered, changed and forgotten", async () => {
  const ann = (await newApplication()).user("Ann +1/ü&%");
  await ann.remember("Ann's parcels go to Lisbon.", { key: "address/home", metadata: { topic: "shipping" } });
  await ann.remember("Ann pays for parcels by invoice.", { metadata: { topic: "billing" } });
  await ann.addConversation([{ role: "user", content: [{ type: "text", text: "Hello" }] }], {
    metadata: { ticket: 7 },
  });

  const filter = { metadata: { topic: "shipping" } };
  assert.deepEqual(
    (await ann.search("parcels", { filter })).hits.map((hit) => hit.metadata),
    [filter.metadata],
  );
  assert.deepEqual(
    (await ann.memories(filter)).map((memory) => memory.scope),
    ["user:Ann +1/ü&%"],
  );
  assert.equal((await ann.sessions({ metadata: { ticket: { $gt: 5 } } })).length, 1);
  assert.match(await ann.context("Where do my parcels go? ".repeat(500)), /Lisbon/);
  assert.equal((await ann.update("address/home", { content: "Ann's parcels go to Porto." })).version, 2);
  assert.equal((await ann.forget("address/home")).status, "deleted");
});

test("a user's client reaches no other scope", async () => {
  const cairn = await newApplication();
  const { memory_id } = await cairn.user("bob").remember("Bob's parcels go to Oslo.");
  await cairn.scope("global").remember("The owner's parcels go to Rome.");
  const ann = cairn.user("ann");

  await assert.rejects(ann.forget(Number(memory_id)), { status: 404 });
  assert.equal(await ann.context("Where do parcels go?"), "");
  await ann.remember("Ann's parcels go to Lisbon.", { scope: undefined } as object);
  assert.equal((await cairn.scope("global").memories()).length, 1);
  assert.throws(() => cairn.user(undefined as unknown as string), { code: "invalid_scope" });
});

test("a write whose reply is lost takes effect once", async () => {
  let calls = 0;
  const cairn = await newApplication(async (...request) => {
    const reply = await fetch(...request);
    return calls++ === 0 ? Promise.reject(new TypeError("lost")) : reply;
  });

  assert.equal((await cairn.user("ann").remember("Ann's parcels go to Lisbon.")).outcome, "added");
});

test("a wrong token, another server and one that is down are named", async () => {
  await assert.rejects(new Cairn({ token: "cairn_wrong" }).users(), { code: "invalid_token", status: 401 });

  const other = createServer((_, reply) => reply.end("<html>")).listen(0, "127.0.0.1");
  await once(other, "listening");
  const url = `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
  const cairn = new Cairn({ url, token: "cairn_secret", retries: 0 });
  await assert.rejects(cairn.users(), { code: "unexpected_reply" });
  await once(other.close(), "close");
  await assert.rejects(cairn.users(), { message: `Cannot reach Cairn at ${url}. (server_unreachable)` });
  assert.doesNotMatch(inspect(cairn.user("ann"), { depth: 9 }), /cairn_secret/);
});
