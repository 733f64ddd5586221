export { createTerminal, type Terminal, type TerminalOptions } from "./channel.ts";
