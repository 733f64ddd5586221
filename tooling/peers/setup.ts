import { assertSandboxed } from "./sandbox.mjs";

assertSandboxed();
