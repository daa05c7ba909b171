import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkTable } from "../../src/components/page/verification.js";
import { runChecks } from "../../src/data/verification/check.js";
import { readCase, referenceChecks } from "../../src/data/verification/reference.js";
import { inputsOf } from "../../tools/site/loaders.js";
import { filesIn, root } from "../../tools/site/paths.js";
import { vendorPackages } from "../../tools/site/vendor.js";

const PENDULUM = "data/reference/elastic-pendulum.json";
const sticks = readCase("data/reference/incline-sticks.json");

test.each([
  [
    "a wrong number",
    { positions: [[0, 1.5, 0]] },
    /expected position \(m\) 1.5 ± 0.000001, and measured 1/,
  ],
  [
    "too few numbers",
    { positions: [[0, 1]] },
    /expected 2 numbers for position \(m\), and measured 3/,
  ],
  ["a key that the state lacks", { speed: 0 }, /expected speed 0 .* measured NaN/],
  ["nothing to compare", {}, /nothing to compare/],
])("a case with %s fails, under both its solvers", (_, expected, message) => {
  const run = () =>
    runChecks(referenceChecks({ ...sticks, time: 0.01, expect: expected }));
  expect(run).toThrow(
    /incline-sticks, under rk4: .*\n +incline-sticks, under default: /,
  );
  expect(run).toThrow(message);
});

test("the page is rebuilt when a reference case is added or changed", async () => {
  expect((await inputsOf(["src/data/verification.json.ts"]))[0]).toEqual(
    expect.arrayContaining(filesIn("data/reference", ".json")),
  );
});

test("a table rounds to its tolerance, and shows a name as text", () => {
  const row = { name: "<i>", solver: "rk4", quantity: "x", tolerance: 1e-3 };
  const html = checkTable([{ ...row, expected: 0, measured: -2e-6 }]);
  expect(html).toContain(
    "<td>0.0000</td><td>0.0000</td><td>2 × 10⁻⁶</td><td>0.001</td>",
  );
  expect(html).not.toContain("<i>");
});

test("a check that fails stops the build, which names it", {
  tags: "slow",
}, async () => {
  await vendorPackages();
  const copy = mkdtempSync(join(tmpdir(), "verification-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const kept = [
    "src/data/verification",
    "src/experiments",
    "src/data/verification.json.ts",
    "package.json",
    "tsconfig.json",
  ];
  for (const path of kept)
    cpSync(join(root, path), join(copy, path), { recursive: true });
  for (const path of ["lib", "node_modules"])
    symlinkSync(join(root, path), join(copy, path), "junction");
  const NPM = "src/.observablehq/cache/_npm";
  cpSync(join(root, NPM), join(copy, NPM), { recursive: true });

  // The only page asks for the loader, and the only case is a millimetre out.
  writeFileSync(
    join(copy, "src/index.md"),
    '```js\nFileAttachment("data/verification.json");\n```',
  );
  writeFileSync(join(copy, "src/data/verification/subjects.ts"), "export {};");
  const pendulum = readCase(PENDULUM);
  pendulum.expect.positions[1][2] += 1e-3;
  mkdirSync(join(copy, "data/reference"), { recursive: true });
  writeFileSync(join(copy, PENDULUM), JSON.stringify(pendulum));

  const cli = join(root, "node_modules/@observablehq/framework/dist/bin/observable.js");
  const { status, stderr } = spawnSync(process.execPath, [cli, "build"], {
    cwd: copy,
    encoding: "utf8",
    env: { ...process.env, OBSERVABLE_TELEMETRY_DISABLE: "true" },
  });
  expect(stderr).toMatch(
    /Verification failed.\s+elastic-pendulum, under rk4: expected position \(m\) 0.6027/,
  );
  expect(status).toBe(1);
});
