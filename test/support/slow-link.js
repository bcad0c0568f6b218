import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { Random } from "#core/basics/random.ts";

/** A TCP relay on loopback that holds each chunk for a random time, in order. Returns the URL to use in place of `url`. */
export async function slowLink(url, leastMs, mostMs) {
  const { protocol, hostname, port } = new URL(url);
  const random = new Random("link", "delay");
  function relay(from, to) {
    let delivered = Promise.resolve();
    const later = (deliver) =>
      (delivered = Promise.all([delivered, sleep(random.between(leastMs, mostMs))]).then(deliver));
    from.on("data", (chunk) => later(() => void to.write(chunk)));
    from.on("close", () => later(() => void to.destroy()));
    from.on("error", () => {});
  }
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: hostname, port: Number(port), noDelay: true });
    relay(near, far);
    relay(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `${protocol}//127.0.0.1:${server.address().port}`;
}
