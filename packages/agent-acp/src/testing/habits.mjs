// How OpenCode, Qwen Code, Gemini CLI and Codex greet, sign in, and open and set up a session.

const greeting =
  (name, agentCapabilities, authMethods = []) =>
  () => ({
    protocolVersion: 1,
    agentInfo: { name, version: "1" },
    agentCapabilities,
    authMethods,
  });
const fail = (code, message) => Promise.reject(Object.assign(new Error(message), { code }));
const select = (id, category, currentValue, values) => ({
  id,
  name: id,
  category,
  type: "select",
  currentValue,
  options: values.map((value) => ({ value, name: value })),
});
const modes = (...ids) => ({
  currentModeId: ids[0],
  availableModes: ids.map((id) => ({ id, name: id })),
});
const newId = () => `session-${process.pid}`;

export const HABITS = {
  opencode({ update, open }) {
    const values = { model: "small", mode: "build", fast: false };
    const configOptions = () => [
      select("model", "model", values.model, ["small", "large"]),
      select("mode", "mode", values.mode, ["build", "plan"]),
      { id: "fast", name: "Fast", type: "boolean", currentValue: values.fast },
    ];
    return {
      initialize: greeting("OpenCode", {
        loadSession: true,
        promptCapabilities: { embeddedContext: true, image: true },
        sessionCapabilities: { list: {} },
      }),
      "session/new"() {
        const sessionId = open(newId());
        update("available_commands_update", {
          availableCommands: [{ name: "compact", description: "Shortens the session" }, {}],
        });
        return { sessionId, configOptions: configOptions() };
      },
      "session/load": ({ sessionId }) =>
        sessionId === "broken"
          ? fail(-32603, "Unreadable")
          : open(sessionId) && { configOptions: configOptions() },
      "session/set_config_option"({ configId, value }) {
        values[configId] = value;
        return { configOptions: configOptions() };
      },
      "session/list": ({ cwd, cursor }) =>
        cursor
          ? {
              sessions: [
                { sessionId: "new", cwd, title: "Cart", updatedAt: "2026-02-01T10:00:00Z" },
              ],
            }
          : {
              sessions: [
                { sessionId: "broken", cwd, updatedAt: "2026-01-01T10:00:00Z" },
                { sessionId: "elsewhere", cwd: `${cwd}-other` },
                { sessionId: newId(), cwd },
              ],
              nextCursor: "2",
            },
    };
  },

  qwen: ({ open }) => ({
    initialize: greeting("qwen-code", { sessionCapabilities: { resume: {} } }),
    "session/resume": ({ sessionId }) => open(sessionId) && {},
  }),

  gemini: ({ open }) => ({
    initialize: greeting("gemini-cli", {}),
    "session/new": () => ({
      sessionId: open(newId()),
      modes: modes("default", "plan"),
      models: {
        currentModelId: "flash",
        availableModels: ["flash", "pro"].map((modelId) => ({ modelId, name: modelId })),
      },
    }),
    "session/set_model": () => ({}),
    "session/set_mode": () => ({}),
  }),

  codex({ open }) {
    let isSignedIn = false;
    const signedIn = (answer) => (isSignedIn ? answer : fail(-32000, "Authentication required"));
    return {
      initialize: greeting("@agentclientprotocol/codex-acp", { loadSession: true }, [
        { id: "chat-gpt", name: "ChatGPT" },
        { id: "api-key", name: "API Key", _meta: { "api-key": { provider: "openai" } } },
      ]),
      authenticate({ methodId }) {
        isSignedIn = methodId === "api-key";
        return {};
      },
      "session/new": () => signedIn({ sessionId: open(newId()) }),
      "session/load": ({ sessionId }) => signedIn(open(sessionId) && {}),
    };
  },
};
