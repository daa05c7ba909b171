import { existsSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { FEATURES } from "../../../lib/features.js";
import { createSimulation, type Scene } from "../../../lib/index.js";
import { fabricKernel } from "../../../lib/kernels/fabric/rules.js";
import { refusalOf } from "../../../lib/kernels/kernel.js";
import { rigidKernel } from "../../../lib/kernels/rigid/rules.js";
import { pairKernel } from "../../../lib/kernels/self-collision/kernel.js";
import { xpbdKernel } from "../../../lib/kernels/xpbd/rules.js";
import { worldOf } from "../../../lib/scene/build.js";
import { ball, capsule, cube, gravity, plane } from "../solids.js";

const sheet = {
  corner: [-0.5, 0.3, -0.5],
  across: [1, 0, 0],
  down: [0, 0, 1],
  nodes: [13, 13],
  mass: 0.01,
  stiffness: 200,
  compression: 10,
  damping: 0.1,
};
const cloth: Scene = {
  gravity,
  sheets: [sheet],
  solver: { type: "xpbd", dt: 1 / 480 },
};
const hanging: Scene = {
  ...cloth,
  sheets: [{ ...sheet, pins: [[6, 6]] }],
  drag: 0.001,
  selfCollision: { thickness: 0.035, friction: 0.2 },
  solver: { ...cloth.solver, tethers: true },
};
const blown: Scene = {
  ...cloth,
  sheets: [],
  tubes: [
    {
      to: [0, 1, 0],
      radius: 0.1,
      nodes: [10, 15],
      pinnedRings: 1,
      stiffness: 200,
      flow: {},
    },
  ],
  fan: { pressure: 100, flow: 1 },
  wind: { velocity: [3, 0, 0], gusts: { strength: 0.2 } },
};
const draped: Scene = {
  ...cloth,
  selfCollision: hanging.selfCollision,
  colliders: [
    plane({ friction: 0.3, restitution: 0.2 }),
    { type: "sphere", radius: 0.25, center: [0.3, 0, 0] },
    { type: "box", size: [0.2, 0.5, 0.2], center: [-0.3, 0, 0] },
    {
      type: "mesh",
      vertices: [
        [0, 0, 0.2],
        [0.1, 0.25, 0.3],
        [0, 0, 0.4],
      ],
      triangles: [[0, 1, 2]],
    },
  ],
};
const woven: Scene = {
  gravity,
  sheets: [
    {
      across: [1, 0, 0],
      down: [0, 0, 1],
      nodes: [4, 4],
      pins: [[0, 0]],
      fabric: { stretch: 500, bending: 1e-5 },
    },
  ],
  solver: { type: "symplectic-euler", chebyshev: true },
};
const corners = (r: number, y: number) =>
  [0, 2, 4].map((turn) => ({ position: [r * Math.cos(turn), y, r * Math.sin(turn)] }));
const layered: Scene = {
  gravity,
  particles: [...corners(1, 0), ...corners(0.2, 0.3)],
  triangles: [
    [0, 1, 2],
    [3, 4, 5],
  ],
  pin: [0, 1, 2],
  selfCollision: { method: "triangles", thickness: 0.01, friction: 0.2 },
  solver: cloth.solver,
};
const stout = (keys) => capsule(keys, 0.45, 0.1);
const pile = (type): Scene => ({
  gravity,
  bodies: Array.from({ length: 100 }, (_, i) =>
    [ball, cube, cube, stout, stout][i % 5]({
      position: [3 * (i >> 1), 0.6 + 1.2 * (i % 2), 0.1 * (i % 2)],
      angularVelocity: [1, 2, 3],
    }),
  ),
  colliders: [plane({ friction: 0.5, restitution: 0.5 })],
  solver: { type, dt: 1 / 60 },
});

const jointed: Scene = {
  ...pile("rk4"),
  joints: [
    { type: "hinge", a: 2, b: 3, point: [3, 1.2, 0], axis: [0, 0, 1], limits: [0, 1] },
  ],
};

describe("a kernel declares every module that it replaces", { tags: "slow" }, () => {
  /** Each function of the library that runs in a scene's steps, as [module, its place]. */
  async function functionsRun(scene: Scene, kernel: boolean): Promise<string[]> {
    const simulation = createSimulation({
      ...scene,
      solver: { ...scene.solver, kernel },
    });
    if (scene.bodies) simulation.grabBody(1, [0, 0, 0], [0, 3, 0]);
    // The first steps hand the scene over, and the code that does so is not replaced.
    simulation.advance(0.1);
    const session = new Session();
    session.connect();
    onTestFinished(() => session.disconnect());
    await session.post("Profiler.enable");
    await session.post("Profiler.startPreciseCoverage", { callCount: true });
    simulation.advance(0.3);
    const { result } = await session.post("Profiler.takePreciseCoverage");
    await session.post("Profiler.stopPreciseCoverage");
    expect(simulation.kernel).toBe(kernel);
    expect(simulation.whyNoKernel.length > 0).toBe(!kernel);
    return result.flatMap(({ url, functions }) => {
      const module = /\/(lib\/(?!kernels).*)\.ts$/.exec(url)?.[1];
      return functions
        .filter(
          ({ ranges }) => module && !url.includes("/node_modules/") && ranges[0].count,
        )
        .map(({ ranges }) => `${module} ${ranges[0].startOffset}`);
    });
  }

  test.each([
    ["hanging cloth", hanging, [xpbdKernel], "lib/solvers/xpbd"],
    ["a tube in the wind", blown, [xpbdKernel], "lib/air/duct-wall"],
    ["draped cloth", draped, [xpbdKernel], "lib/geometry/bvh"],
    ["layers", layered, [pairKernel], "lib/cloth/self-collision/search"],
    ["fabric", woven, [fabricKernel], "lib/cloth/continuum/membrane"],
    ["jointed bodies", jointed, [rigidKernel], "lib/joints/mechanism"],
    ["a pile under rk4", pile("rk4"), [rigidKernel], "lib/shapes/box-box"],
    ["a pile", pile("symplectic-euler"), [rigidKernel], "lib/rigid/grip"],
  ])("in %s", async (_, scene, kernels, known) => {
    const withKernel = new Set(await functionsRun(scene, true));
    const replaced = (await functionsRun(scene, false))
      .filter((name) => !withKernel.has(name))
      .map((name) => name.split(" ")[0]);
    expect(replaced).toContain(known);
    const declared = kernels.flatMap(({ replaces }) => replaces);
    expect([...new Set(replaced)].filter((name) => !declared.includes(name))).toEqual(
      [],
    );
    expect(declared.filter((name) => !existsSync(`${name}.ts`))).toEqual([]);
  });
});

describe("a kernel fails closed", () => {
  /** A world as it would be with one more feature, whose key the scene gives. */
  function withFeature(scene: Scene, hooks: object) {
    const world = worldOf(scene);
    const features = [...FEATURES, { keys: { magnets: null }, ...hooks }];
    return { ...world, features, keys: [...world.keys, "magnets"] };
  }

  test.each([
    [xpbdKernel, cloth],
    [xpbdKernel, draped],
    [rigidKernel, pile("rk4")],
  ])("$name, on a feature that it has not heard of", (kernel, scene) => {
    const forces = () => [];
    expect(refusalOf(kernel, withFeature(scene, { forces }))).toBeNull();
    for (const hooks of [{}, { bodyForces: forces }, { forces, domain: () => null }])
      expect(refusalOf(kernel, withFeature(scene, hooks))).toBe(
        'it does not handle "magnets"',
      );
  });

  test("on a shape that it has not heard of", () => {
    const solids = [
      { ...worldOf(pile("rk4")).bodies[0], geometry: { shape: { type: "torus" } } },
    ];
    const world = worldOf(pile("rk4"));
    const reasons = [
      refusalOf(rigidKernel, { ...world, bodies: [...world.bodies, ...solids] }),
      refusalOf(xpbdKernel, { ...worldOf(draped), colliders: solids }),
    ];
    expect(reasons).toEqual(Array(2).fill("it does not handle a torus"));
  });
});

test.each<[string, Scene]>([
  [
    'rigid kernel is not running: it does not handle "ties"',
    { ...pile("rk4"), ties: [{ body: 0 }] },
  ],
  ['it does not handle "wind"', { ...pile("rk4"), wind: {} }],
  ["not the built-in symplectic-euler or rk4", pile("midpoint")],
  [
    "xpbd kernel is not running: the solver is not the built-in xpbd",
    { ...cloth, solver: { type: "rk4" } },
  ],
  [
    "under 256 springs, and there are 12",
    { ...cloth, sheets: [{ ...sheet, nodes: [3, 3] }] },
  ],
  ["cannot hold so short a step", { ...cloth, solver: { type: "xpbd", dt: 1e-5 } }],
  ['"kernel": false', { ...cloth, solver: { type: "xpbd", kernel: false } }],
])("a simulation says why: %s", (reason, scene) => {
  const simulation = createSimulation(scene);
  simulation.advance(simulation.solver.dt);
  expect(simulation.kernel).toBe(false);
  expect(simulation.whyNoKernel).toEqual([expect.stringContaining(reason)]);
});

test("a kernel starts again once what stopped it is taken away", () => {
  const simulation = createSimulation(pile("rk4"));
  simulation.set({ contact: { type: "penalty", stiffness: 1e4 } });
  expect(simulation.whyNoKernel).toHaveLength(1);
  simulation.set({ contact: {} });
  simulation.advance(1 / 60);
  expect([simulation.kernel, simulation.whyNoKernel]).toEqual([true, []]);
});
