import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** This checkout's lib/, whichever way its path's slashes lean. */
const LIBRARY = new RegExp(
  fileURLToPath(new URL("lib/", import.meta.url)).replace(/\W/g, "."),
);

/** Starts the longest files first, so that no core is idle at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number =>
      Number(/\/(pages|listings|language|git)\.test\.ts$/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

/** The tests in a folder, which run against the built book. */
function inBrowser(name: string): TestProjectInlineConfiguration {
  return {
    extends: true,
    test: {
      name,
      include: [`test/${name}/**/*.test.ts`],
      globalSetup: "test/browser/setup.ts",
      maxWorkers: 2,
      sequence: { groupOrder: 1 },
      // Software WebGL in one browser can starve the other for a while.
      testTimeout: 300_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 60_000 } },
    },
  };
}

export default defineConfig({
  resolve: {
    alias: [{ find: /^npm:(?!springbook)/, replacement: "" }],
    tsconfigPaths: true,
  },
  test: {
    globalSetup: "tools/kernels.js",
    // macOS leaves a ._name.test.ts beside each file on some disks.
    exclude: ["**/.*"],
    sequence: { sequencer: LongestFirst },
    tags: [
      {
        name: "slow",
        description: "Takes over a second. `npm test` leaves it to `test:book`.",
        timeout: 180_000,
      },
    ],
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser/**", "test/readers/**", "test/package/**"],
          testTimeout: 60_000,
          // Vitest would leave one core idle, which is half of a small machine.
          maxWorkers: "100%",
          // Node loads the library itself. Vite would make each import a slow getter.
          server: { deps: { external: [LIBRARY] } },
          execArgv: ["--import", "tsx"],
          // One copy serves every file and stays warm.
          isolate: false,
          setupFiles: "test/between-files.ts",
        },
      },
      {
        extends: true,
        test: {
          name: "package",
          include: ["test/package/*.test.ts"],
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
          testTimeout: 300_000,
          hookTimeout: 1_500_000,
        },
      },
      inBrowser("browser"),
      inBrowser("readers"),
    ],
  },
});
