import { describe, expect, it } from "vitest";
import { faultsOf, load } from "../testing/config-files.ts";
import { describeConfig } from "./describe.ts";

const token = "a-token-for-the-scraper";

describe("metrics in the config", () => {
  it("take a port alone", async () => {
    expect((await load({ metrics: { port: 9464 } })).metrics).toEqual({ port: 9464 });
  });

  it("keep their token as a secret", async () => {
    const config = await load({ http: {}, metrics: { token } });
    expect(config.secrets).toEqual({ "metrics.token": token });
    expect(describeConfig(config).metrics).toEqual({ token: "********" });
  });

  it.for([
    [{ http: {}, metrics: {} }, "must not be open to all"],
    [{ metrics: true }, "Expected an object"],
    [{ metrics: { token } }, "no HTTP server"],
    [{ metrics: { port: 9464, host: "0.0.0.0" } }, "metrics.host: Unknown key"],
    [{ http: { port: 9464 }, metrics: { port: 9464 } }, "The HTTP server has this port"],
    [{ http: {}, metrics: { token: "short" } }, "at least 16 characters"],
    [{ http: {}, metrics: { token: `${token} too` } }, "no spaces"],
  ])("refuse %j", async ([file, fault]) => {
    expect(await faultsOf(file)).toEqual([expect.stringContaining(fault)]);
  });
});
