// Hands opencode's events to Cairn's hooks. `cairn connect opencode` writes this file.
import { spawn } from "node:child_process"

const [program, ...leading] = %s

// Resolves to what the hook printed, and to nothing if it cannot run: memory must never break a conversation.
function hook(event, input) {
  return new Promise((resolve) => {
    let printed = ""
    const child = spawn(program, [...leading, "hook", event, "--host", "opencode"], {
      stdio: ["pipe", "pipe", "ignore"],
      timeout: 30000,
      windowsHide: true,
    })
    child.stdout.setEncoding("utf8").on("data", (chunk) => (printed += chunk))
    child.on("error", () => resolve("")).on("close", () => resolve(printed.trim()))
    child.stdin.on("error", () => {}).end(JSON.stringify(input))
  })
}

export const Cairn = async ({ directory }) => {
  const subAgents = new Set()
  const run = (event, session, more) =>
    subAgents.has(session) ? "" : hook(event, { session_id: session, cwd: directory, ...more })

  return {
    "chat.message": async (_, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (typed.length === 0) return
      const text = await run("chat.message", message.sessionID, { prompt: typed.map((part) => part.text).join("\n") })
      if (!text) return
      // Parts are ordered by id, so this one follows the user's.
      const id = `${typed.at(-1).id}cairn`
      parts.push({ id, sessionID: message.sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },
    // A hook before a tool cannot add to what the model reads. On Windows this one would start a JVM each time.
    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (process.platform === "win32" || !["bash", "edit", "write", "apply_patch"].includes(tool)) return
      const text = await hook("tool.execute.after", {
        session_id: sessionID,
        cwd: directory,
        tool_input: args,
        tool_response: { output: result.output, exit: result.metadata?.exit },
      })
      if (text) result.output += `\n\n${text}`
    },
    "experimental.session.compacting": async ({ sessionID }, { context }) => {
      const card = await run("experimental.session.compacting", sessionID)
      if (card) context.push(card)
    },
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info.parentID) subAgents.add(properties.info.id)
      if (type === "session.idle") await run("session.idle", properties.sessionID)
    },
  }
}
