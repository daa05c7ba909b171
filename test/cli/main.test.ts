import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import type { State } from "../../lib/index.js";
import { oscillator, SOLVERS } from "../lib/support.js";
import { CHECKOUT, install } from "./support.js";

const fall = { gravity: [0, -10, 0], particles: [{}] };
const scenes = {
  "fall.json": fall,
  "pbd.json": { ...fall, solver: { type: "pbd", dt: 0.1, alpha: 0.5, iterations: 2 } },
  "typo.json": { ...fall, dragg: 1 },
  "bad.json": { particle: [{}], drivers: [{ particle: 0 }] },
  "stiff.json": oscillator(1e6),
  "rigid.json": { ...oscillator(), springs: [{ a: 0, b: 1, stiffness: "rigid" }] },
  "long.json": { ropes: [{ from: [0, 0, 0], to: [1, 1, 1], segments: 29_999 }] },
};
const { root, main } = install({
  ...Object.fromEntries(
    Object.entries(scenes).map(([name, scene]) => [name, JSON.stringify(scene)]),
  ),
  "dist/index.html": "cover",
});

function springbook(line: string, entry = [main]) {
  const args = [...entry, ...line.split(" ")];
  return spawnSync(process.execPath, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
}

function run(line: string) {
  const { status, stdout, stderr } = springbook(`run ${line}`);
  expect(status, stderr).toBe(0);
  const state: State = JSON.parse(stdout);
  return { state, height: state.particles.positions[0][1], stderr };
}

function start(...args: string[]) {
  const child = spawn(process.execPath, [main, ...args], { cwd: root });
  onTestFinished(() => void child.kill());
  return child;
}

test("run prints the state after 1 s, and nothing else", () => {
  const { state, height, stderr } = run("fall.json");
  expect([state.time, stderr]).toEqual([1, ""]);
  expect(height).toBeCloseTo(-5, 10);
});

test("--time, --solver and --dt apply", () => {
  // Euler falls g·h²·n(n − 1)/2 in n steps.
  const { state, height } = run("fall.json --time 2.2 --solver euler --dt=0.5");
  expect([state.time, height]).toEqual([2, -15]);
});

test("--solver keeps the file's step, and drops only options that do not fit", () => {
  const { height, stderr } = run("pbd.json --solver xpbd");
  expect(height).toBeCloseTo(-5.5, 10);
  expect(stderr).toMatch(/^warning: pbd\.json: solver\.alpha is ignored.*\n$/);
});

test("warnings go to stderr", () => {
  expect(run("typo.json").stderr).toMatch(/^warning: typo\.json:1:\d+ .*"drag"\?\n$/);
});

test("warnings come before the error that they explain", () => {
  const { status, stderr } = springbook("run bad.json");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^warning: .*"particles"\?\nerror: bad\.json:1:\d+ .*\n$/);
});

test.each([
  ["run missing.json", "missing.json: no such file"],
  ["run dist", "dist: this is a folder"],
  ["run dist/index.html", "dist/index.html: this is neither a scene"],
  ["run fall.json --speed 2", "Unknown option '--speed'"],
  ["run fall.json --solver verlet", "--solver: expected one of euler"],
  ["run fall.json --dt 1e-20", "--dt: expected a step of at least"],
  ["run rigid.json --solver rk4", "rigid.json (springs[0].stiffness): rk4 cannot"],
  ["run stiff.json --solver rk4 --dt 0.01", "would be stable with dt = 0.001 s"],
])("%s fails in one line", (line, cause) => {
  const { status, stdout, stderr } = springbook(line);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(cause);
});

test("megabytes of output survive a pipe", () => {
  const { positions } = run("long.json --time 0").state.particles;
  expect([positions.length, positions.at(-1)]).toEqual([30_000, [1, 1, 1]]);
});

test("a reader that stops early is no error", async () => {
  const child = start("run", "long.json", "--time", "0");
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([
    text(child.stderr),
    once(child, "close"),
  ]);
  expect([status, stderr]).toEqual([0, ""]);
});

test("--help names every solver", () => {
  const { status, stdout } = springbook("--help");
  expect(status).toBe(0);
  for (const type of SOLVERS) expect(stdout).toContain(type);
});

test("--version finds the package, compiled or from source", { tags: "slow" }, () => {
  expect(springbook("--version").stdout).toBe("9.8.7\n");
  const { version } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  const source = ["--import", "tsx", join(CHECKOUT, "tools/cli/main.ts")];
  expect(springbook("--version", source).stdout).toBe(`${version}\n`);
});

test("serves the package's book at the address that it prints", async () => {
  const [line] = await once(start("--port", "0").stdout, "data");
  const [url, port] = String(line).match(/http:\/\/127\.0\.0\.1:(\d+)\//) ?? [""];
  expect(await (await fetch(url)).text()).toBe("cover");

  const { status, stderr } = springbook(`--port ${port}`);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: port \d+ is already in use.*\n$/);
});
