import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { eventStream, initialState, reduce, silentLogger } from "@underway/core";
import { answerOf, toolsOf } from "@underway/core/state";
import { lastValueFrom, tap, VirtualTimeScheduler } from "rxjs";
import { onTestFinished, vi } from "vitest";
import { acpAgentSchema, createAcpAgent } from "../index.ts";

const SCRIPTED = fileURLToPath(new URL("scripted-agent.mjs", import.meta.url));

/** An agent on a virtual clock, whose `run` gives what a reader would be shown. */
export function start(options = {}) {
  const logger = { ...silentLogger, warn: vi.fn() };
  const clock = new VirtualTimeScheduler();
  const program = acpAgentSchema.parse({ command: process.execPath, args: [SCRIPTED], ...options });
  const agent = createAcpAgent(program, { logger, scheduler: clock });
  onTestFinished(() => agent.close());

  async function run(
    script,
    { state = {}, request = {}, decide, onEvent, answers = [], saveState, context } = {},
  ) {
    const stopper = new AbortController();
    const stop = () => stopper.abort();
    const approvals = [];
    let shown = initialState("r", 0);
    const dispatch = (event) => (shown = reduce(shown, event, 0));
    async function confirm(call) {
      approvals.push(call);
      dispatch({ type: "approval_request", ...call });
      const allowed = (await decide(stop, call)) === true;
      const decision = allowed ? "allow" : "deny";
      dispatch({ type: "approval_resolved", callId: call.callId, decision });
      return allowed;
    }
    const questions = [];
    const ask = async (question) => answers[questions.push(question) - 1];
    const events$ = eventStream(() =>
      agent(
        { text: `/**/${script}`, conversationId: "c", history: [], attachments: [], ...request },
        { runId: "r", signal: stopper.signal, state, confirm, ask, saveState, ...context },
      ),
    );
    await lastValueFrom(
      events$.pipe(
        tap(dispatch),
        tap((event) => onEvent?.(event, stop)),
      ),
    );
    stop();
    return { ...shown, answer: answerOf(shown), tools: toolsOf(shown), approvals, questions };
  }
  return { agent, run, clock, logger };
}

/** What an agent's controls are called with. */
export function controlling(state = {}) {
  return { conversationId: "c", state, signal: new AbortController().signal };
}

export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "underway-acp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function isRunning(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
