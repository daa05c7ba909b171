// Framework reuses a loader's output for ever. This drops it when anything that the
// loader imports has changed, and only then.

import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { CACHE, filesIn, hash, read, root, unlessFresh } from "./paths.js";

/** For each loader: itself, our files that it imports, and the JSON in any "// Reads: folder". */
export async function inputsOf(loaders: string[]): Promise<string[][]> {
  const { metafile } = await build({
    entryPoints: loaders,
    absWorkingDir: root,
    bundle: true,
    // Most loaders import the whole library, which is then read once.
    splitting: true,
    outdir: CACHE,
    write: false,
    metafile: true,
    // The lock file stands for them.
    packages: "external",
    platform: "node",
    format: "esm",
    logLevel: "silent",
  });
  return loaders.map((loader) => {
    // A set visits what is added to it meanwhile.
    const files = new Set([loader]);
    for (const file of files) {
      for (const { path, external } of metafile.inputs[file].imports)
        if (!external && !path.includes("node_modules/")) files.add(path);
    }
    const folders = read(loader).matchAll(/^\/\/ Reads: (\S+)$/gm);
    return [
      ...files,
      ...[...folders].flatMap(([, folder]) => filesIn(folder, ".json")),
    ];
  });
}

export async function dropStaleOutput(): Promise<void> {
  const loaders = [".json.ts", ".md.ts"].flatMap((ending) => filesIn("src", ending));
  const inputs = (await inputsOf(loaders)).map((files) => [
    "package-lock.json",
    ...files,
  ]);
  const hashes = Object.fromEntries(
    [...new Set(inputs.flat())].map((file) => [file, hash(read(file))]),
  );
  for (const [i, loader] of loaders.entries()) {
    const output = `${CACHE}/${loader.slice("src/".length, -".ts".length)}`;
    await unlessFresh(
      `${output}.stamp`,
      inputs[i].map((file) => hashes[file]),
      () => {
        rmSync(join(root, output), { force: true });
        // An open page watches the loader's file, and nothing that it imports.
        utimesSync(join(root, loader), new Date(), new Date());
      },
    );
  }
}
