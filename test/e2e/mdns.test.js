import { spawnSync } from "node:child_process";
import { hostname } from "node:os";
import { expect, test } from "vitest";
import { execute } from "#support/app.js";
import { ROOT } from "#support/folders.js";

/** The announcement must not reach a real network. Some systems allow no namespace, and then it cannot be tested. */
const OWN_NETWORK = ["--map-root-user", "--net"];
const hasNamespaces = spawnSync("unshare", [...OWN_NETWORK, "ip", "link"]).status === 0;

test.runIf(hasNamespaces)(
  "OSCQuery is announced where it listens, under a host name of its own that it answers to",
  async () => {
    const node = [process.execPath, "--experimental-transform-types", "--import=./test/support/import-hooks.js"];
    const { stdout } = await execute("unshare", [...OWN_NETWORK, ...node, "test/support/find-by-mdns.js"], {
      cwd: ROOT,
      timeout: 90_000,
    });
    const { host, ...found } = JSON.parse(stdout);
    expect(host).toMatch(/^[\w-]+\.local$/);
    expect(host).not.toBe(`${hostname().split(".")[0]}.local`);
    // With no password, a WebSocket from another machine would be refused.
    expect(found).toMatchObject({
      addresses: ["10.0.2.1"],
      from: "10.0.2.1",
      hostInfo: { EXTENSIONS: { LISTEN: false } },
    });
  },
);
