// `@underway/markdown/internal`: plumbing that Underway's own packages share. A name that is
// exported only from here may change or go in any release.
export { codeSpan, fenceFor, splitAtUrls } from "./syntax.ts";
