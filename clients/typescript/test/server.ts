import { Cairn } from "cairn-memory";

/** A client for a new account on the server that CAIRN_URL names. CAIRN_TOKEN is an admin's. */
export async function newApplication(fetcher: typeof fetch = fetch): Promise<Cairn> {
  const reply = await fetch(`${process.env.CAIRN_URL}/api/v1/users`, {
    method: "POST",
    headers: { Authorization: `Bearer ${process.env.CAIRN_TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify({ name: `ts-${crypto.randomUUID().slice(0, 8)}` }),
  });
  return new Cairn({ token: ((await reply.json()) as { token: string }).token, fetch: fetcher, retries: 1 });
}
