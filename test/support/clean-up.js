import { afterAll } from "vitest";

/** Returns a function that takes work to be done, last first, after the tests of the file or group that calls this. */
export function cleanUpAfterAll() {
  const cleanUps = [];
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return (cleanUp) => cleanUps.unshift(cleanUp);
}
