#!/usr/bin/env node
import { runProgram } from "@underway/runtime";
import { createProgram } from "./program.ts";

await runProgram(async (signal) => {
  await createProgram(signal).parseAsync();
});
