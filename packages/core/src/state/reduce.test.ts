import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sloppyStory } from "../testing/sloppy.ts";
import { done, end, play, say, start, think } from "../testing/story.ts";
import { answerOf, isActive, isOpenPrompt, toolsOf } from "./queries.ts";
import { reduce } from "./reduce.ts";
import { initialState } from "./state.ts";

const answer = (...story) => answerOf(play(story).state);
const statuses = (...story) => toolsOf(play(story).state).map((tool) => tool.status);
const replace = (text, segment?) => ({ type: "text_replace", text, segment });
const request = { type: "approval_request", callId: "bash", toolName: "bash" };
const resolve = (decision) => ({ type: "approval_resolved", callId: "bash", decision });

describe("the answer", () => {
  it("keeps the text before a tool call when only the last words are reported", () => {
    expect(answer(say("One.\n\nTwo."), start("edit"), end("edit"), replace("Saved."))).toBe(
      "One.\n\nTwo.\n\nSaved.",
    );
  });

  it("never guesses from content whether a chunk repeats", () => {
    expect(answer(say("Good"), say(" morning"), replace("Good morning"))).toBe("Good morning");
    expect(answer(say("ha"), say("ha"), say("\n\n"), say("!"))).toBe("haha\n\n!");
  });

  it("corrects one segment, and goes on writing where it was", () => {
    expect(answer(say("A", "1"), say("B", "2"), replace("a", "1"), say("C"))).toBe("a\n\nBC");
  });

  it("is neither entered nor broken by a sub-agent", () => {
    const aside = { ...say("aside"), agentId: "x" };
    expect(answer(say("Hel"), aside, start("grep", { agentId: "x" }), say("lo"))).toBe("Hello");
  });

  it("does not begin with an empty chunk", () => {
    const { state } = play([think, say(""), 2000, think]);
    expect(state.reasoningSince).toBe(0);
    expect(state.entries).toHaveLength(1);
  });
});

describe("a call", () => {
  it("waits while pending, until it is updated", () => {
    const pending = start("bash", { pending: true });
    expect(statuses(pending)).toEqual(["pending"]);
    expect(statuses(pending, { type: "tool_execution_update", callId: "bash" })).toEqual([
      "executing",
    ]);
  });

  it("is created by an end or an approval request", () => {
    expect(statuses(end("a"), end("b", { error: "no" }), request)).toEqual([
      "success",
      "failed",
      "confirming",
    ]);
    expect(play([request]).state.entries[1]).toMatchObject({ kind: "approval", risk: "high" });
  });

  it.each([
    ["allow", "executing"],
    ["allow_always", "executing"],
    ["deny", "cancelled"],
    ["expired", "cancelled"],
  ])("that gets %s is %s", (decision, status) => {
    expect(statuses(start("bash"), request, resolve(decision))).toEqual([status]);
  });

  it("ends once, and what makes no sense is reported", () => {
    const story = [
      end("bash", { status: "failed" }),
      end("bash"),
      resolve("allow"),
      { type: "dance" },
    ];
    expect(statuses(...story)).toEqual(["failed"]);
    expect(play(story).skipped).toEqual([
      'call "bash" has already ended',
      'call "bash" does not wait for approval',
      'its type "dance" is unknown',
    ]);
  });

  it("that is open at the end is not a success", () => {
    const blocked = start("rm", { policy: { action: "block", risk: "high" } });
    expect(statuses(start("grep"), blocked, request, done)).toEqual([
      "cancelled",
      "blocked",
      "cancelled",
    ]);
  });
});

function freeze(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(freeze);
  }
  return value;
}

describe("any sloppy story", () => {
  const runs = { seed: 1, numRuns: 300 };

  it("mutates nothing, ends at its first ending, and leaves nothing open", () => {
    fc.assert(
      fc.property(sloppyStory, (story) => {
        const events = [...story.filter((step) => typeof step !== "number"), done];
        const state = events.reduce(
          (before, event, now) => reduce(freeze(before), freeze(event), now),
          initialState("run1", 0),
        );
        const at = events.findIndex((event) => event.type === "run_end" && !event.agentId);
        expect(state.end).toMatchObject({ at, outcome: events[at].outcome });
        expect(reduce(state, say("late"), 99)).toBe(state);
        expect(toolsOf(state).filter(isActive)).toEqual([]);
        expect(state.entries.filter(isOpenPrompt)).toEqual([]);
        expect(state.agents.filter((agent) => agent.status === "executing")).toEqual([]);
      }),
      runs,
    );
  });

  it("gives the same text however it is chunked", () => {
    fc.assert(
      fc.property(sloppyStory, fc.nat(12), fc.nat(12), (story, a, b) => {
        const cuts = [0, Math.min(a, b), Math.max(a, b), Infinity];
        const chunked = story.flatMap((step) =>
          step.type === "text_delta"
            ? [0, 1, 2].map((at) => ({ ...step, text: step.text.slice(cuts[at], cuts[at + 1]) }))
            : [step],
        );
        expect(answer(...chunked)).toBe(answer(...story));
      }),
      runs,
    );
  });
});
