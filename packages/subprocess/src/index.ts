export { diagnoseProgram } from "./diagnose.ts";
export { type Exit, howItEnded } from "./exit.ts";
export { readLines } from "./lines.ts";
export { programSchema } from "./program-schema.ts";
export { SkippedOutput } from "./skipped-output.ts";
export { type Program, startSubprocess, type Subprocess } from "./subprocess.ts";
