// Builds what the sandbox runs: the runner, and the library as a table of modules.

import { type BuildOptions, build, type Plugin } from "esbuild";
import { transform } from "sucrase";
import type * as library from "../../lib/index.js";
import type { Runtime } from "../../src/components/protocol/modules.js";
import {
  exportsOf,
  importsOf,
  jsonModule,
  PLOT,
  PLOTTING,
  SUCRASE_OPTIONS,
  withDirectCalls,
} from "../../src/components/protocol/modules.js";
import { filesIn, hash, read, root, write } from "./paths.js";

/** The folders whose TypeScript cells can import, or listings show. */
export const MODULE_FOLDERS = ["lib", "src/experiments", "src/exercises"];

export function moduleFiles(): string[] {
  const files = MODULE_FOLDERS.flatMap((folder) => filesIn(folder, ".ts"));
  return files.filter((file) => !file.startsWith("lib/kernels/assembly/"));
}

/** A file's path as cells see it: `experiments/<name>` names no subject's folder. */
export function flatPath(file: string): string {
  return file.replace(/^(src\/experiments\/).*\//, "$1");
}

/** The name that a file has in the sandbox. */
export function moduleName(file: string): string {
  return flatPath(file)
    .replace(/^(src|data)\//, "")
    .replace(/\.ts$/, "");
}

/** Imports that the sandbox resolves for itself. */
const IN_TABLE = /^(\.|d3$|springbook|scenes\/|experiments\/|exercises\/)/;

const npmPrefix: Plugin = {
  name: "npm-prefix",
  setup(builder) {
    builder.onResolve({ filter: /^npm:/ }, ({ path, kind }) =>
      builder.resolve(path.slice("npm:".length), { kind, resolveDir: root }),
    );
  },
};

const onlyPackages: Plugin = {
  name: "only-packages",
  setup(builder) {
    builder.onResolve({ filter: IN_TABLE }, ({ path, importer, kind }) =>
      kind === "entry-point" || importer.includes("node_modules")
        ? null
        : { path, external: true },
    );
  },
};

async function bundle(file: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [file],
    absWorkingDir: root,
    bundle: true,
    minify: true,
    target: "es2022",
    mainFields: ["module", "main"],
    logLevel: "silent",
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

/** A module that imports a package is bundled with it, so an edit cannot replace it. */
export function canBeListed(source: string): boolean {
  return importsOf(source).every((name) => IN_TABLE.test(name));
}

/** CommonJS code as the sandbox's kind of module. */
const asModule = (code: string): string =>
  `const module={exports};${code}\n;Object.assign(exports,module.exports)`;

async function withPackages(file: string): Promise<string> {
  // Papa Parse can read a stream of Node's, and is never asked to.
  const code = await bundle(file, {
    format: "cjs",
    plugins: [onlyPackages],
    external: ["stream"],
  });
  return `${asModule(code)};exports.__esModule=true`;
}

async function plottingModules(): Promise<Runtime["modules"]> {
  const plot = await bundle("src/components/sandbox/chart/index.ts", {
    format: "cjs",
    plugins: [npmPrefix],
    external: ["d3"],
  });
  return {
    [PLOT]: asModule(plot),
    d3: asModule(read("node_modules/d3/dist/d3.min.js")),
  };
}

/** A script that leaves a component's exports in a variable named `runner`. */
export function bundleForWorker(file: string): Promise<string> {
  return bundle(file, { format: "iife", globalName: "runner", plugins: [npmPrefix] });
}

/** Bundled, not imported, so that the preview checks scenes against each edit of lib/. */
async function sceneReader(): Promise<typeof library.readScene> {
  const script = await bundleForWorker("lib/io/read.ts");
  return new Function(`${script};return runner.readScene`)();
}

export async function buildRuntime(): Promise<Runtime & { sources: string }> {
  const files = moduleFiles();
  const [modules, readScene, runner] = await Promise.all([
    plottingModules(),
    sceneReader(),
    bundleForWorker("src/components/sandbox/main.ts"),
  ]);
  const exports: Runtime["exports"] = {};
  for (const file of files) {
    const source = read(file);
    const { code } = transform(source, { ...SUCRASE_OPTIONS, filePath: file });
    modules[moduleName(file)] = canBeListed(source)
      ? withDirectCalls(code)
      : await withPackages(file);
    exports[moduleName(file)] = exportsOf(code);
  }
  for (const file of filesIn("data/scenes", ".json")) {
    const { scene, warnings } = readScene(read(file), file);
    if (warnings.length) throw new Error(warnings.join("\n"));
    modules[moduleName(file)] = jsonModule(scene);
  }
  // The hash makes a change to types alone reload a page's listings too.
  return { runner, modules, exports, sources: hash(...files.map(read)) };
}

export async function writeRuntime(): Promise<void> {
  const runtime = await buildRuntime();
  const plotting = PLOTTING.map((name) => [name, runtime.modules[name]]);
  for (const name of PLOTTING) delete runtime.modules[name];
  write("src/generated/plotting.json", JSON.stringify(Object.fromEntries(plotting)));
  write("src/generated/sandbox.json", JSON.stringify(runtime));
}
