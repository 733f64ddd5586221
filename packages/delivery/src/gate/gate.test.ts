import { initialState, reduce } from "@underway/core";
import { describe, expect, it } from "vitest";
import { createGate } from "./gate.ts";
import { redactingLogger } from "./logger.ts";
import { Redactor } from "./secrets.ts";

const KEY = "Zq7w9Xv2Kj4Qz8Wx5Vk3";
const SECRETS = { apiKey: KEY, pin: "73915528" };

const say = (text) => ({ type: "text_delta", text });
const call = (callId, args?) => ({ type: "tool_execution_start", callId, toolName: "sh", args });
const END = { type: "run_end", outcome: "completed" };

/** The state that may be shown after each event. */
function play(events, startsInReasoning = false) {
  const gate = createGate(new Redactor(SECRETS), startsInReasoning);
  let state = initialState("run", 0);
  return events.map((event) => gate((state = reduce(state, event, 0))));
}
const answer = (state) => state.entries.map((it) => (it.kind === "text" ? it.text : "")).join("");
const last = (events, kind) =>
  play(events)
    .at(-1)
    .entries.find((it) => it.kind === kind);

describe("a run", () => {
  it("shows nothing of a tag that is cut across chunks", () => {
    const states = play([say("<thi"), say("nk>maybe lie low"), say("</think>Hello"), END]);
    expect(states.map(answer)).toEqual(["", "", "Hello", "Hello"]);
  });

  it("keeps notes hidden across tool calls, even once it has completed", () => {
    const events = [say("<think>a"), call("1"), say("b"), call("2"), say("c</think>Hi"), END];
    expect(play(events).map(answer)).toEqual(["", "", "", "", "Hi", "Hi"]);
  });

  it("may start in reasoning, and loses no answer if the model wrote no notes", () => {
    const noted = play([say("notes"), say("</think>\n\nHi"), END], true);
    expect(noted.map(answer)).toEqual(["", "Hi", "Hi"]);
    expect(play([say("Hi"), END], true).map(answer)).toEqual(["", "Hi"]);
  });

  it("is silent when the marker comes a letter at a time", () => {
    const states = play([..."NO_REPLY".split("").map(say), END]);
    expect(states.map(answer).join("")).toBe("");
    expect(states.at(-1).end.silent).toBe(true);
    expect(play([say("NO"), END]).map(answer)).toEqual(["", "NO"]);
  });

  it("overwrites configured secrets in a file, and changes no other byte", () => {
    const around = (word) => Buffer.from(`\xff\0${word}\n${word} password=x`, "latin1");
    const file = { type: "file", name: "a.bin", mediaType: "application/octet-stream" };
    const { data } = last([{ ...file, data: around(KEY).toString("base64") }], "file");
    expect(Buffer.from(data, "base64")).toEqual(around("*".repeat(KEY.length)));
  });

  it("redacts a tool's arguments at any depth", () => {
    const args = {
      a: { b: { url: "postgres://ann:hunter2@db/x", authorization: ["opaque"] } },
      run: `deploy --token abc ${KEY}`,
      [KEY]: 1,
    };
    expect(last([call("1", args)], "tool").args).toEqual({
      a: { b: { url: "postgres://ann:[redacted]@db/x", authorization: "[redacted]" } },
      run: "deploy --token [redacted] [apiKey]",
      "[apiKey]": 1,
    });
  });

  it("redacts output that was cut inside a secret at both ends", () => {
    const output = `${KEY.slice(4)} and ${KEY.slice(0, 12)}`;
    const update = { type: "tool_execution_update", callId: "1", output };
    expect(last([call("1"), update, END], "tool").output).toBe("[redacted] and [redacted]");
  });

  it("shows the action in an approval as it is, but for configured secrets", () => {
    const command = "echo <think>; rm -rf ~; echo </think>; TOKEN=$(reboot)";
    const args = { command, key: KEY, pin: 73915528 };
    const request = { type: "approval_request", callId: "1", toolName: "sh", args };
    expect(last([request], "approval").args).toEqual({ command, key: "[apiKey]", pin: "[pin]" });
  });

  it("reads a question as prose", () => {
    const text = "Which token: staging or live?";
    expect(last([{ type: "question", questionId: "q", text }], "question").text).toBe(text);
  });
});

describe("a log", () => {
  it("keeps only an error's words, without secrets, and names a field that is not JSON", () => {
    const lines = [];
    const write = (...line) => lines.push(line);
    const logger = redactingLogger(
      { debug: write, info: write, warn: write, error: write },
      SECRETS,
    );
    const error = Object.assign(new Error(`GET /bot${KEY}/getMe`), { toJSON: () => "request" });
    const loop = {};
    loop.self = loop;
    logger.warn({ error, loop, chat: 7 }, `Refused ${KEY}`);
    expect(lines).toEqual([
      [{ error: "GET /bot[apiKey]/getMe", loop: "[not JSON]", chat: 7 }, "Refused [apiKey]"],
    ]);
  });
});
