import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ENV, faultsOf, folder, load, sources } from "../testing/config-files.ts";
import { loadConfig } from "./load.ts";

const channel = () => ({ id: "desk", guardsItself: true });

describe("an implicit account", () => {
  it("applies the defaults, and loads only its agent", async () => {
    const loaded = [];
    const file = {
      agents: { mine: { type: "command", command: "x" }, other: { type: "llm", model: "${NO}" } },
      defaults: { agent: "mine", enabled: false, progress: { level: "verbose" } },
      channels: { telegram: { botToken: "${NO}", streamMode: "wrong" }, unknown: {} },
    };
    const config = await load(file, { ...sources(loaded), implicit: { channel } });
    expect(config.accounts).toMatchObject([
      { id: "desk/default", agent: "mine", settings: { progress: { level: "verbose" } } },
    ]);
    expect([loaded, [...config.agents.keys()]]).toEqual([["command"], ["mine"]]);
    expect(config.warnings).toEqual([]);
  });

  it("has the faults of its agent and of the defaults", async () => {
    const file = { agents: { mine: { type: "command" } }, defaults: { streamMode: "wrong" } };
    const faults = await faultsOf(file, { implicit: { channel, agent: "mine" } });
    expect(faults).toEqual([
      expect.stringContaining("agents.mine.command"),
      expect.stringContaining("defaults.streamMode"),
    ]);
    expect(await faultsOf({}, { implicit: { channel, agent: "x" } })).toEqual([
      expect.stringMatching(/no agent called "x".*default/),
    ]);
  });

  it("keeps the tokens of the file's own accounts secret", async () => {
    const accounts = { a: { botToken: "written-out" }, b: { botToken: "${TG_SHOP}" } };
    const config = await load({ channels: { telegram: { accounts } } }, { implicit: { channel } });
    expect(Object.values(config.secrets)).toEqual(["written-out", ENV.TG_SHOP]);
  });

  it("needs no file only if it says so", async () => {
    const file = join(folder(), "config.json");
    const read = (fileIsOptional) =>
      loadConfig(file, { ...sources(), implicit: { channel, fileIsOptional } });
    expect((await read(true)).agents.get("default")?.type).toBe("demo");
    await expect(read(false)).rejects.toThrow("no such file");
  });
});
