import { EventEmitter, once } from "node:events";
import { describe, expect, it, vi } from "vitest";
import { run } from "./testing/run.ts";
import { serve } from "./testing/servers.ts";

const RECEIPT = { raw: btoa("paid"), filename: "receipt.txt", mediaType: "text/plain" };
const cancels = ({ requests }) => requests.filter(({ method }) => /cancel/i.test(method));

/** Runs the agent until a shutdown at the moment that one of the options picks. */
const cutOff = (server, options) => run(server, { isDurable: true, ...options });
const atText = { onEvent: ({ text }, { shutDown }) => text?.endsWith("two") && shutDown() };
const atQuestion = { onAsk: ({ shutDown }) => shutDown() };
const atAnswer = { onCheckpoint: ({ task }, { shutDown }) => task.sending?.content && shutDown() };

/** Writes two words, and the third once `events` says "go". */
const writer = (events) => async (agent) => {
  const go = once(events, "go");
  agent.start();
  agent.artifact("a", ["One", RECEIPT]);
  await once(events, "file");
  agent.artifact("a", [" two"], true);
  await Promise.race([go, agent.stopped]);
  agent.artifact("a", [" three"], true);
  agent.status("completed");
};

function asker(agent) {
  if (agent.isResumed) return agent.status("completed", "Bought.");
  agent.start();
  agent.artifact("a", ["Found them."]);
  agent.status("input-required", "Which size?");
}

describe.each([
  ["1.0", "streaming", {}],
  ["1.0", "streaming over REST", { binding: "HTTP+JSON" }],
  ["1.0", "not streaming", { streaming: false }],
  ["0.3", "streaming", {}],
  ["0.3", "not streaming", { streaming: false }],
])("after a restart, an A2A %s task, %s,", (version, _, options) => {
  const start = (test, script, more) => serve(test, version, script, { ...options, ...more });

  async function midway(test) {
    const events = new EventEmitter();
    const server = await start(test, writer(events));
    const from = await cutOff(server, {
      onEvent: (event, controls) => events.emit(event.type) || atText.onEvent(event, controls),
    });
    return { server, from, go: () => events.emit("go") };
  }

  it.for(["goes on", "has ended"])("gives each word and file once if it %s", async (fate, test) => {
    const { server, from, go } = await midway(test);
    if (fate === "has ended") go();
    const { answer, ending, of } = await run(server, { from, onEvent: go });
    expect([answer, ending, of("file").length]).toEqual(["One two three", "completed", 1]);
    expect([server.heard.length, cancels(server)]).toEqual([1, []]);
  });

  it("is cancelled by a Stop that comes before the server has been reached", async (test) => {
    const { server, from } = await midway(test);
    const stopper = new AbortController();
    const running = run(server, { from, stopper });
    stopper.abort();
    expect((await running).ending).toBe("stopped");
    await vi.waitFor(() => expect(server.cancelled).toHaveLength(1));
  });

  it("is interrupted if the server has forgotten it", async (test) => {
    const { from } = await midway(test);
    const other = await start(test, asker);
    from.saved.value.server = `a2a ${other.url}/`;
    expect(await run(other, { from })).toMatchObject({
      answer: "One",
      ending: "interrupted unreachable",
      error: { message: "The agent no longer knows the task." },
    });
    expect(other.heard).toEqual([]);
  });

  it.for([
    { name: "while it waits", when: atQuestion, asked: ["Which size?"] },
    { name: "before the answer is sent", when: atAnswer, asked: [] },
  ])("gets its answer once, if that was $name", async ({ when, asked }, test) => {
    const server = await start(test, asker);
    const from = await cutOff(server, { answers: ["42"], ...when });
    expect(await run(server, { from, answers: ["42"] })).toMatchObject({
      asked,
      answer: "Found them.\n\nBought.",
      ending: "completed",
    });
    expect([server.heard.map(({ parts }) => parts), cancels(server)]).toEqual([
      [["Hi"], ["42"]],
      [],
    ]);
  });

  it("is not sent an answer again that arrived unacknowledged", async (test) => {
    const events = new EventEmitter();
    const stopper = new AbortController();
    const server = await start(test, async (agent) => {
      if (agent.isResumed) {
        stopper.abort("shutdown");
        await once(events, "go");
      }
      asker(agent);
    });
    const from = await cutOff(server, { answers: ["42"], stopper });
    expect(from.saved.value.task.sending.content).toEqual({ parts: [{ text: "42" }] });
    const onCheckpoint = () => events.emit("go");
    expect(await run(server, { from, onCheckpoint })).toMatchObject({
      asked: [],
      answer: "Found them.\n\nBought.",
    });
    expect(server.heard).toHaveLength(2);
  });
});

describe.each([{}, { streaming: false }])(
  "a task whose id a shutdown forestalls, %j,",
  (options) => {
    async function forestalled(test, version) {
      const stopper = new AbortController();
      const server = await serve(
        test,
        version,
        (agent) => [stopper.abort("shutdown"), asker(agent)],
        options,
      );
      return { server, from: await cutOff(server, { stopper }) };
    }

    it("is found by its message among others, in 1.0", async (test) => {
      const { server, from } = await forestalled(test, "1.0");
      await run(server);
      expect((await run(server, { from, answers: ["42"] })).answer).toBe("Found them.\n\nBought.");
      expect(server.heard.at(-1)).toEqual({ ...server.heard[0], parts: ["42"] });
    });

    it("is cancelled in 0.3, where it could not be found", async (test) => {
      const { server, from } = await forestalled(test, "0.3");
      expect(from.saved).toBeUndefined();
      await vi.waitFor(() => expect(cancels(server)).toHaveLength(1));
    });
  },
);

describe("a resumed run is interrupted, and sends nothing,", () => {
  it("if no task has its message", async (test) => {
    const server = await serve(test, "1.0", asker);
    const from = await cutOff(server, { onCheckpoint: (_, { shutDown }) => shutDown() });
    expect((await run(server, { from })).ending).toBe("interrupted unreachable");
    expect(server.heard).toEqual([]);
  });

  it("if the config names another server", async (test) => {
    const from = await cutOff(await serve(test, "1.0", asker), atQuestion);
    const other = await serve(test, "1.0", asker);
    expect((await run(other, { from })).ending).toBe("interrupted unreachable");
    expect(other.requests).toEqual([]);
  });

  it.for([
    [2, "completed"],
    [6, "interrupted unreachable"],
  ])("only if the server stays away: %i failures end as %s", async ([count, ending], test) => {
    let failures = 0;
    const before = (_, response, next) => (failures-- > 0 ? response.sendStatus(503) : next());
    const server = await serve(test, "1.0", asker, { before });
    const from = await cutOff(server, atQuestion);
    failures = count;
    expect((await run(server, { from, answers: ["42"] })).ending).toBe(ending);
  });
});

it("asks the person again if a server without history may not have had the answer", async (test) => {
  const before = ({ body }, _, next) => {
    if (body.method === "GetTask") body.params.historyLength = 0;
    next();
  };
  const server = await serve(test, "1.0", asker, { before });
  const from = await cutOff(server, { answers: ["42"], ...atAnswer });
  expect((await run(server, { from, answers: ["43"] })).asked).toEqual(["Which size?"]);
  expect(server.heard.map(({ parts }) => parts)).toEqual([["Hi"], ["43"]]);
});
