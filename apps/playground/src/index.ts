export { readAssets } from "./assets.ts";
