import { afterEach, expect, it, vi } from "vitest";
import { proxyFor } from "./choice.ts";

function choose(env, target, configured) {
  for (const name of Object.keys(process.env).filter((it) => /_proxy$/i.test(it)))
    vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return proxyFor(target, configured)?.origin;
}
afterEach(() => vi.unstubAllEnvs());

const [A, B] = ["http://a.test:1", "http://b.test:2"];

it.for([
  [{}, "https://x.test", undefined],
  [{ HTTPS_PROXY: A, HTTP_PROXY: B }, "https://x.test", A],
  [{ HTTPS_PROXY: A, HTTP_PROXY: B }, "wss://x.test", A],
  [{ HTTPS_PROXY: A, HTTP_PROXY: B }, "http://x.test", B],
  [{ HTTP_PROXY: B }, "https://x.test", undefined],
  [{ https_proxy: A, HTTPS_PROXY: B }, "https://x.test", A],
  [{ HTTPS_PROXY: "", ALL_PROXY: B }, "https://x.test", B],
  [{ all_proxy: " a.test:1 " }, "https://x.test", A],
  [{ ALL_PROXY: "socks5://a.test" }, "http://localhost", undefined],
])("with %j, %s goes by %s", ([env, target, proxy]) => {
  expect(choose(env, target)).toBe(proxy);
});

it.for([
  ["", "http://localhost:8080", true],
  ["", "http://app.localhost", true],
  ["", "http://127.8.0.1", true],
  ["", "http://[::1]:80", true],
  ["", "http://[::ffff:127.0.0.1]", true],
  ["", "http://127.0.0.1.test", false],
  ["*", "https://x.test", true],
  ["y.test, X.test", "https://api.x.test", true],
  [".x.test", "https://x.test.", true],
  ["*.x.test", "https://api.x.test", true],
  ["x.test,", "https://box.test", false],
  ["x.test:443", "https://x.test", true],
  ["x.test:8443", "https://x.test", false],
  ["192.0.2.0/24", "http://192.0.2.7", true],
  ["192.0.2.0/25,192.0.2.0/99,2.200", "http://192.0.2.200", false],
  ["[2001:db8::1]:80", "http://[2001:db8::1]", true],
  ["2001:db8::/32", "http://[2001:db8::1]", true],
])("NO_PROXY=%s spares %s: %s", ([NO_PROXY, target, isSpared]) => {
  expect(choose({ ALL_PROXY: A, NO_PROXY }, target)).toBe(isSpared ? undefined : A);
});

it("uses a configured proxy whatever the address and the variables", () => {
  expect(choose({ ALL_PROXY: A, NO_PROXY: "*" }, "http://localhost", B)).toBe(B);
});

it.for([
  ["socks5://me:hunter2@a.test", /^ALL_PROXY cannot be used. A socks5:\/\/ proxy is not supported/],
  ["http://me:hunter2@", /^ALL_PROXY cannot be used. Expected a URL/],
  ["http://me:12#hunter2@a.test", /percent-encoded$/],
])("names the variable that holds %s, and not the password", ([ALL_PROXY, message]) => {
  const attempt = () => choose({ ALL_PROXY }, "https://x.test");
  expect(attempt).toThrow(message);
  expect(attempt).not.toThrow("hunter2");
});
