// EARLIER_RELEASE names a built checkout of the second release, edcaddb.
import { join } from "node:path";
import { test } from "vitest";
import { ELECTRON_ENV, execute } from "#support/app.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { expectAtMost } from "#support/goals.js";

const { EARLIER_RELEASE } = process.env;

/** Gives a release 15 minutes of its own river. Returns a function that gives the seconds that a print of it takes. */
async function printerOf(root) {
  const folder = scratchFolder();
  const run = (...args) =>
    execute("node", [join(root, "build/the-bend.js"), ...args, "--data-dir", folder], {
      env: { ...ELECTRON_ENV, DISPLAY: "" },
    });
  await run(
    "simulate",
    "--seed",
    "print",
    "--minutes",
    "15",
    "--set",
    "show.loop_minutes=0",
    "--out",
    join(folder, "river.svg"),
  );
  return async (...options) => {
    const began = performance.now();
    await run("export", ...options, "--out", join(folder, "river.png"));
    return (performance.now() - began) / 1000;
  };
}

test.runIf(EARLIER_RELEASE)("a print 12,000 pixels wide, against the second release's", async () => {
  const [printEarlier, print] = await Promise.all([EARLIER_RELEASE, ROOT].map(printerOf));
  for (const look of ["night", "aerial"]) {
    const above = await print("--preset", look);
    const earlier = await printEarlier("--preset", look);
    const tilted = await print("--preset", look, "--camera", "0.4,0.5,40,65,80");
    console.table({ look, earlier, above, tilted });
    expectAtMost(`${look}, from above`, above / earlier, { goal: 1, guard: 2.1 });
    expectAtMost(`${look}, tilted`, tilted / earlier, { goal: 3, guard: 3 });
  }
});
