// Keeps what two customers say apart, then exports and erases them. It needs CAIRN_TOKEN, and no LLM.
import { Cairn } from "cairn-memory";

const cairn = new Cairn();
const ann = cairn.user("ann@example.com");
const bob = cairn.user("bob@example.com");

await ann.record("I am allergic to peanuts.", "Noted.");
await bob.record("I am allergic to shellfish.", "Noted.");

console.log(`For the prompt of Ann's next conversation:\n${await ann.context("What am I allergic to?")}`);

for (const user of [ann, bob]) {
  const exported = await user.export();
  console.log(`${user.scope}: exported ${exported.length} characters, ${(await user.erase()).status}`);
}
