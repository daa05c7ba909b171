// Framework runs loaders one at a time, and after it has written the pages' text.

import { join } from "node:path";
import { LoaderResolver } from "@observablehq/framework/dist/loader.js";
import { inputsOf } from "./loaders.js";
import { CACHE, exists, root } from "./paths.js";

const AT_ONCE = 2;

/** A loader that imports one of these measures time. */
const CLOCKS = ["src/data/machine.ts", "src/experiments/common/timing.ts"];

export interface Job {
  /** It measures time, which a neighbour would disturb. */
  alone: boolean;
  run(): Promise<unknown>;
}

/** Starts no more jobs once one has failed. */
export async function runJobs(jobs: Job[]): Promise<void> {
  const queue = jobs.filter(({ alone }) => !alone);
  async function work(): Promise<void> {
    for (let job = queue.shift(); job; job = queue.shift()) {
      await job.run().catch((error) => {
        queue.length = 0;
        throw error;
      });
    }
  }
  const workers = Array.from({ length: AT_ONCE }, work);
  await Promise.allSettled(workers);
  await Promise.all(workers);
  for (const job of jobs) if (job.alone) await job.run();
}

/** Makes whichever of some files, such as "/data/cloth.json", are not in the cache. */
export async function runLoaders(files: string[]): Promise<void> {
  const loaders = new LoaderResolver({ root: join(root, "src").replaceAll("\\", "/") });
  const jobs: Job[] = [];
  for (const file of new Set(files)) {
    const loader = loaders.find(file);
    if (!loader || exists(`src${file}`) || exists(`${CACHE}${file}`)) continue;
    const path = `src/${loader.path.replace(/^\//, "")}`;
    const inputs = path.endsWith(".ts") ? (await inputsOf([path])).flat() : [];
    // One line a loader, written whole, since two may be running.
    let line = "";
    const effects = {
      output: { write: (text: string) => (line += text) },
      logger: { log: (text: string) => console.log(line + text) },
    };
    jobs.push({
      alone: inputs.some((input) => CLOCKS.includes(input)),
      run: () =>
        loader.load({ useStale: true }, effects).catch((error) => {
          throw new Error(`${path}: ${error.message}`);
        }),
    });
  }
  await runJobs(jobs);
}
