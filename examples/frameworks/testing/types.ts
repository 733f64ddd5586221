// The other ways of calling a reader that the docs give. It is compiled, and never run.
import type { Agent as MastraAgent } from "@mastra/core/agent";
import type { Agent, Runner } from "@openai/agents";
import type { AgentContext, AgentRequest } from "@underway/core";
import { fromAiSdk, fromLangGraph, fromMastra, fromOpenAiAgents } from "@underway/core";
import type { ModelMessage, ToolLoopAgent } from "ai";
import type { ReactAgent } from "langchain";

declare const request: AgentRequest;
declare const context: AgentContext;
declare const runner: Runner;
declare const agent: Agent;
declare const mastra: MastraAgent;
declare const graph: ReactAgent;
declare const loop: ToolLoopAgent;
declare const messages: ModelMessage[];

const history = request.history.map(({ role, text }) => ({ role, content: text }));
const run = runner.run.bind(runner);
const options = { configurable: { thread_id: request.conversationId } };

fromOpenAiAgents({ run, agent, input: "Hi", options: { maxTurns: 20 } }, context);
fromLangGraph({ graph, input: { messages: history }, options }, context);
fromMastra({ agent: mastra, input: ["Hi", "there"], options: { maxSteps: 9 } }, context);
fromAiSdk({ run: (it) => loop.stream(it), input: history }, context);
fromAiSdk({ run: (it) => loop.stream(it), input: messages }, context);

// @ts-expect-error The input is held to the framework's own type.
fromOpenAiAgents({ run, agent, input: 5 }, context);
// @ts-expect-error Likewise.
fromMastra({ agent: mastra, input: 5 }, context);
