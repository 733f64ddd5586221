/** No tunnel was opened, so nothing reached the server. The message never holds a password. */
export class ProxyError extends Error {
  override readonly name = "ProxyError";
  /** Node's own code for this. `core` and `delivery` classify by it. */
  readonly code = "ERR_PROXY_TUNNEL";
}
