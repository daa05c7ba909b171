// Installs the package as a user would. It needs the npm registry, and the git install
// takes the last commit, so `npm run test:package` runs it apart from the other tests.

import { execSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readPages } from "../../tools/site/pages.js";
import { read, root } from "../../tools/site/paths.js";
import { FLAG, openGlb } from "../addons/support.js";

// Without the variables that tell an inner npm where the outer one was started.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([key]) =>
      !/^(npm_(package|lifecycle|command)|npm_config_local|INIT_CWD)/.test(key),
  ),
);
export const run = (command: string, cwd: string) =>
  execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });

const PROGRAM = read("test/package/program.ts");
const TYPES = /import type \{([^}]*)\}/.exec(PROGRAM)[1].match(/\w+/g);
const TSC = `node "${join(root, "node_modules/typescript/bin/tsc")}" --strict --module nodenext`;

/** Declares the tests. `source` gives what to install, and may put a file in the folder. */
export function testInstalled(source: (folder: string) => string): void {
  let folder: string;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "springbook-"));
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    run(`npm install --allow-git=root "${source(folder)}"`, folder);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("a user's program compiles and runs", () => {
    writeFileSync(join(folder, "program.ts"), PROGRAM);
    run(`${TSC} program.ts`, folder);
    // 1 kg falls for 2 s at 10 − 4 m/s².
    expect(run("node program.js", folder)).toBe(
      "-12.000000 72.000000 -12.000000 0.500000\nsolver.type\n",
    );
  });

  test("it would not compile if any type changed, or a body gained a shape", () => {
    const changes = [
      ...TYPES.map((type) => `export type ${type} = { changed: true };`),
      `import type { BodyState as Old } from "springbook";
       export type BodyState = Omit<Old, "shape"> & { shape: Old["shape"] | { type: "cone" } };`,
    ];
    const programs = ["", ...changes].map((change, i) => {
      writeFileSync(
        join(folder, `library-${i}.ts`),
        `export * from "springbook"; ${change}`,
      );
      const program = PROGRAM.replaceAll('"springbook"', `"./library-${i}.js"`);
      writeFileSync(join(folder, `program-${i}.ts`), program);
      return `program-${i}.ts`;
    });
    const { stdout } = spawnSync(`${TSC} --noEmit ${programs.join(" ")}`, {
      cwd: folder,
      shell: true,
      encoding: "utf8",
    });
    expect(programs.filter((name) => !stdout.includes(name))).toEqual(["program-0.ts"]);
  });

  test("springbook run prints a state", () => {
    const output = run(
      "npx springbook run node_modules/springbook/data/scenes/one-spring.json",
      folder,
    );
    expect(JSON.parse(output).particles.positions[1][0]).toBeCloseTo(
      2 + 0.5 * Math.cos(5),
      6,
    );
  });

  test("springbook run writes glTF", async () => {
    run(
      "npx springbook run node_modules/springbook/data/scenes/flag.json --gltf a.glb",
      folder,
    );
    const { times } = await openGlb(readFileSync(join(folder, "a.glb")));
    expect(times).toHaveLength(31);
  });

  test("the JSON Schema is in the package", () => {
    const title = run(
      `node -p "require('springbook/scene.schema.json').title"`,
      folder,
    );
    expect(title).toBe("Springbook scene\n");
  });

  test("springbook serves every page, and all that each one names", async () => {
    const child = spawn("npx", ["springbook", "--port", "0"], {
      cwd: folder,
      env,
      detached: true,
    });
    onTestFinished(() => void process.kill(-child.pid));
    const url = await new Promise<string>((resolve) => {
      child.stdout.on("data", (data) => {
        const [address] = /http:\/\/\S+/.exec(data) ?? [];
        if (address) resolve(address);
      });
    });
    for (const { name } of readPages()) {
      const html = await (await fetch(`${url}${name}.html`)).text();
      const files = Array.from(
        html.matchAll(/["(]\.\/([\w./@-]+\.\w+)[")]/g),
        (match) => match[1],
      ).filter((file) => /^(_|generated\/fonts)/.test(file));
      expect(files.length).toBeGreaterThan(20);
      for (const file of files)
        expect((await fetch(url + file, { method: "HEAD" })).status, file).toBe(200);
    }
  });

  test("the site's tools stay behind", () => {
    const { packages } = JSON.parse(
      readFileSync(join(folder, "package-lock.json"), "utf8"),
    );
    expect(
      Object.keys(packages).filter((name) => /observablehq|three|esbuild/.test(name)),
    ).toEqual([]);
  });

  // Last, since all the tests above must pass without three.js.
  test("with three.js, the README's flag compiles and flies", () => {
    const { devDependencies: versions } = JSON.parse(read("package.json"));
    const packages = ["three", "@types/three"].map(
      (name) => `"${name}@${versions[name]}"`,
    );
    run(`npm install --allow-git=root ${packages.join(" ")}`, folder);
    const app = `import * as THREE from "three";
      import type { Materials, Meshes, MeshOptions } from "springbook/three";
      const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()];
      const renderer: Pick<THREE.WebGLRenderer, "render" | "setAnimationLoop"> = {
        render() {},
        setAnimationLoop: (frame) => frame?.(20, undefined as never),
      };
      ${FLAG}
      const cloth: Materials = () => new THREE.MeshBasicMaterial();
      const other: Meshes = createMeshes(simulation, { cloth } satisfies MeshOptions);
      other.dispose();
      console.log(simulation.time.toFixed(2), flag.cloth.children[0] instanceof THREE.Mesh);`;
    writeFileSync(join(folder, "app.ts"), app);
    run(`${TSC} app.ts`, folder);
    expect(run("node app.js", folder)).toBe("0.02 true\n");
  });
}
