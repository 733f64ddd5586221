export { type Exit, type Program, startSubprocess, type Subprocess } from "./subprocess.ts";
