import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { inputsOf } from "../../tools/site/loaders.js";
import { filesIn, root, unlessFresh } from "../../tools/site/paths.js";

test("a loader depends on the library and scenes that it reaches", async () => {
  const [rope, other] = await inputsOf([
    "src/data/rope-waves.json.ts",
    "src/data/contact.json.ts",
  ]);
  expect(other).not.toContain("src/experiments/springs/rope.ts");
  expect(rope).toEqual(
    expect.arrayContaining([
      "src/data/rope-waves.json.ts",
      "src/experiments/springs/rope.ts",
      "lib/solvers/rk4.ts",
      "data/scenes/long-rope.json",
    ]),
  );
});

test("no loader depends on prose", async () => {
  const inputs = (await inputsOf(filesIn("src/data", ".ts"))).flat();
  expect(inputs.filter((file) => !/\.(ts|js|json)$/.test(file))).toEqual([]);
});

test("work is redone when its inputs change or it failed, and only then", async () => {
  mkdirSync(join(root, ".cache"), { recursive: true });
  const folder = mkdtempSync(join(root, ".cache/stamps-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const stamp = `${relative(root, folder)}/stamp`;
  const make = vi.fn();
  for (const input of ["a", "a", "b", "b"]) await unlessFresh(stamp, [input], make);
  expect(make).toHaveBeenCalledTimes(2);
  await expect(
    unlessFresh(stamp, ["c"], () => Promise.reject(new Error("no"))),
  ).rejects.toThrow();
  await unlessFresh(stamp, ["c"], make);
  expect(make).toHaveBeenCalledTimes(3);
});
