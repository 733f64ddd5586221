import type { LanguageModel } from "ai";

/** Never a string, which the SDK would send to its hosted gateway. */
export type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;

export type CallOptions = Parameters<Model["doStream"]>[0];

type ModelStream = Awaited<ReturnType<Model["doStream"]>>["stream"];
export type ModelPart = ModelStream extends ReadableStream<infer Part> ? Part : never;
