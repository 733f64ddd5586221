export { printable } from "@underway/core";
