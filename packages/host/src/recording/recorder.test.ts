import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { firstValueFrom, timer } from "rxjs";
import { describe, expect, it, onTestFinished } from "vitest";
import { startWorld } from "../testing/world.ts";
import { MAX_RECORDING_BYTES, MAX_RECORDINGS } from "./file.ts";

const SECRET = "zq7Kx9Wm2Lp4Vt8R";
const UNRECORDED = expect.objectContaining({ message: "A run goes on without being recorded" });

function folder() {
  const dir = mkdtempSync(join(tmpdir(), "underway-record-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

const fileIn = (dir) => join(dir, readdirSync(dir)[0]);
const eventsIn = (dir) => readFileSync(fileIn(dir), "utf8").trim().split("\n").map(JSON.parse);

describe("a recording", () => {
  it("is private, and on disk while its run is still going", async () => {
    const recordDir = join(folder(), "new");
    const { say, wait } = await startWorld(undefined, { recordDir });
    await say("ann", "tool");
    expect(eventsIn(recordDir).at(-1)).toMatchObject({ type: "tool_execution_start", at: 0 });
    await wait(20_000);
    expect(eventsIn(recordDir).at(-1)).toMatchObject({ type: "run_end", at: 20_000 });
    if (process.platform === "win32") return;
    expect(statSync(recordDir).mode & 0o777).toBe(0o700);
    expect(statSync(fileIn(recordDir)).mode & 0o777).toBe(0o600);
  });

  it("holds no secret, however it is split, nested or encoded", async () => {
    const recordDir = folder();
    const args = { deep: [{ er: { url: `x?k=${SECRET}`, password: "hunter2-hunter2" } }] };
    const call = { callId: `id-${SECRET}`, toolName: "fetch", args };
    const data = Buffer.from(SECRET).toString("base64");
    const agent = (clock) =>
      async function* (_request, { confirm }) {
        await confirm({ ...call, risk: "low" });
        for (const [key, event] of [
          ["output", { type: "tool_execution_update", callId: call.callId }],
          ["text", { type: "thinking_delta" }],
          ["text", { type: "text_delta" }],
        ]) {
          for (const piece of `is: ${SECRET} ok`.match(/.{1,4}/g)) {
            yield { ...event, [key]: piece };
            await firstValueFrom(timer(100, clock));
          }
        }
        yield { type: "file", name: "key.txt", mediaType: "text/plain", data };
      };
    const world = await startWorld(undefined, { recordDir, agent, secrets: { key: SECRET } });
    await world.say("ann", "go");
    await world.press("ann", "Approve");

    const text = readFileSync(fileIn(recordDir), "utf8");
    for (const piece of [...SECRET.match(/.{4}/g), "hunter2", data]) {
      expect(text).not.toContain(piece);
    }
    const said = eventsIn(recordDir).map((event) => event.output ?? event.text ?? "");
    expect(said.join("")).toBe("is: [key] ok".repeat(3));
  });

  it("that cannot be written is logged, and the answer arrives", async () => {
    const recordDir = join(folder(), "a-file");
    writeFileSync(recordDir, "");
    const { bot, say, log } = await startWorld(undefined, { recordDir });
    await say("ann", "hello");
    expect(bot.read("ann")).toEqual(["Echo: hello"]);
    expect(log).toContainEqual(UNRECORDED);
  });

  it("stops at its size limit, and the answer arrives", async () => {
    const recordDir = folder();
    const agent = () =>
      async function* () {
        const result = Array.from({ length: 100 }, () => "word ".repeat(3000));
        for (let n = 0; n < 7; n++) yield { type: "tool_execution_end", callId: `${n}`, result };
        yield { type: "text_delta", text: "Done." };
      };
    const { bot, say, log } = await startWorld(undefined, { recordDir, agent });
    await say("ann", "go");
    expect(bot.read("ann")).toEqual(["Done."]);
    expect(log).toContainEqual(UNRECORDED);
    expect(statSync(fileIn(recordDir)).size).toBeLessThanOrEqual(MAX_RECORDING_BYTES);
    expect(eventsIn(recordDir).at(-1).type).toBe("tool_execution_end");
  });

  it("replaces the oldest of a full folder, and nobody else's file", async () => {
    const recordDir = folder();
    const old = Array.from(
      { length: MAX_RECORDINGS },
      (_, n) => `run-19600101T000000${String(n).padStart(3, "0")}Z-abc.jsonl`,
    );
    for (const name of [...old, "mine.jsonl"]) writeFileSync(join(recordDir, name), "");
    await (await startWorld(undefined, { recordDir })).say("ann", "hello");
    const names = readdirSync(recordDir);
    expect(names).toHaveLength(MAX_RECORDINGS + 1);
    expect([...old, "mine.jsonl"].filter((name) => !names.includes(name))).toEqual([old[0]]);
  });
});
