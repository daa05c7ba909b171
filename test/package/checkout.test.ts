import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../tools/site/paths.js";
import { run } from "./installed.js";

test("a plain install in the checkout builds only the kernels", () => {
  const folder = mkdtempSync(join(tmpdir(), "springbook-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  run(`git clone --quiet "${root}" . && npm ci`, folder);
  expect(run("git status --porcelain --ignored", folder)).toBe(
    "!! lib/kernels/compiled/\n!! node_modules/\n",
  );
});
