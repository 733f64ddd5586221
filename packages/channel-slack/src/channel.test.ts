import { readFileSync } from "node:fs";
import { AccountError } from "@underway/delivery/channel";
import { describe, expect, it, vi } from "vitest";
import { OPTIONAL_SCOPES, REQUIRED_SCOPE } from "./account.ts";
import { slack } from "./channel.ts";
import { account, ANN } from "./testing/world.ts";

const OPEN = "apps.connections.open";
/** The SDK waits five real seconds before it opens another socket. */
const RECONNECT = { timeout: 15_000 };

describe("signing in", () => {
  it("opens no socket", async () => {
    const { sim, connect } = await account();
    expect(await connect()).toMatchObject({ name: "@underway", warnings: [] });
    expect(sim.calls.map((it) => it.method)).toEqual(["auth.test"]);
  });

  it.each([
    ["botToken", "xoxb-wrong"],
    ["appToken", "xapp-wrong"],
  ])("says where to get a new %s", async (key, token) => {
    const { logs, listen } = await account({ [key]: token });
    const error = await listen().catch((it) => it);
    expect(error).toBeInstanceOf(AccountError);
    expect(error.message).toContain(key);
    expect(error.message + JSON.stringify(logs)).not.toContain(token);
  });

  it("notices swapped tokens", () => {
    const { error } = slack.accountSchema.safeParse({ botToken: "xapp-1", appToken: "xoxb-1" });
    expect(error.issues.map((it) => it.path[0])).toEqual(["botToken", "appToken"]);
  });

  it("names a missing scope", async () => {
    const { sim, connect } = await account();
    sim.removeScope("im:history");
    expect((await connect()).warnings).toEqual([expect.stringContaining("scope im:history")]);
    sim.removeScope("chat:write");
    await expect(connect()).rejects.toThrow("scope chat:write");
  });

  it.each(["auth.test", OPEN])("may be tried again after an outage of %s", async (method) => {
    const { sim, listen } = await account();
    sim.inject({ method }, { type: "server-error" });
    const error = await listen().catch((it) => it);
    expect(error).not.toBeInstanceOf(AccountError);
    expect(error.message).toContain("could not be reached");
    await listen();
    expect(sim.sockets).toBe(1);
  });
});

describe("the socket", () => {
  it("comes back after a drop and after an outage, and nothing is missed", RECONNECT, async () => {
    const [dropped, down] = [await account(), await account()];
    await Promise.all([dropped.listen(), down.listen()]);
    dropped.sim.dropSocket();
    dropped.sim.dm(ANN).say("Meanwhile");
    down.sim.inject({ method: OPEN }, { type: "server-error" });
    down.sim.refreshSocket();

    await vi.waitFor(() => {
      expect(dropped.heard).toMatchObject([{ text: "Meanwhile" }]);
      expect(down.sim.calls.filter((it) => it.method === OPEN).map((it) => it.status)).toEqual([
        200, 503, 200,
      ]);
    }, RECONNECT);
    await vi.waitFor(() => expect(down.logs.at(-1).message).toContain("is back"));
    expect(down.logs).toContainEqual(
      expect.objectContaining({ level: "warn", message: "Slack cannot be reached. Still trying" }),
    );
    expect([...dropped.failures, ...down.failures]).toEqual([]);
  });

  it("stops for good, and says why, once its token is refused", async () => {
    const { sim, failures, listen } = await account();
    await listen();
    sim.inject({ method: OPEN }, { type: "refuse", code: 200, description: "invalid_auth" });
    sim.refreshSocket();
    await vi.waitFor(() => expect(sim.sockets).toBe(0));
    await vi.waitFor(() => expect(failures).toEqual([expect.any(AccountError)]));
    expect(failures[0].message).toContain("appToken");
  });
});

it("has a manifest that asks for all that the code needs, and no more", () => {
  const manifest = JSON.parse(readFileSync(new URL("../manifest.json", import.meta.url), "utf8"));
  const scopes = [REQUIRED_SCOPE, ...Object.keys(OPTIONAL_SCOPES), "assistant:write"];
  const messages = ["channels", "groups", "im", "mpim"].map((kind) => `message.${kind}`);
  expect(manifest.oauth_config.scopes.bot).toEqual(scopes.toSorted());
  expect(manifest.features).toHaveProperty("agent_view");
  expect(manifest.settings).toEqual({
    event_subscriptions: {
      bot_events: ["agent_session_stopped", "app_home_opened", "app_mention", ...messages],
    },
    interactivity: { is_enabled: true },
    socket_mode_enabled: true,
  });
});
