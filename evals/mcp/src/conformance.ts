// Runs the official conformance scenarios against CAIRN_URL, with CAIRN_TOKEN. The suite needs Node.js 22.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";

// The other scenarios need a session, or tools, prompts and resources that only the suite's own sample server has.
const SCENARIOS = [
  "server-initialize",
  "ping",
  "tools-list",
  "logging-set-level",
  "resources-list",
  "prompts-list",
  "dns-rebinding-protection",
];

// The suite cannot send a token, so this adds one, and changes nothing else.
const relay = createServer((incoming, outgoing) => {
  const headers = { ...incoming.headers, authorization: `Bearer ${process.env.CAIRN_TOKEN}` };
  incoming.pipe(
    request(`${process.env.CAIRN_URL}${incoming.url}`, { method: incoming.method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers)),
    ),
  );
}).listen(0, "127.0.0.1");
await once(relay, "listening");
const url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}/mcp?tools=all`;

const failed: string[] = [];
for (const scenario of SCENARIOS) {
  const suite = spawn("node_modules/.bin/conformance", ["server", "--url", url, "--scenario", scenario], {
    stdio: "inherit",
  });
  const [code] = await once(suite, "exit");
  if (code !== 0) failed.push(scenario);
}
console.log(`${SCENARIOS.length - failed.length} passed, ${failed.length} failed ${failed.join(" ")}`);
process.exit(failed.length === 0 ? 0 : 1);
