// Kinds of fault that users report of other engines. Each runs in the kernel and in TypeScript.

import { describe, expect, test } from "vitest";
import {
  createSimulation,
  type Scene,
  type Simulation,
} from "../../../../lib/index.js";
import { pointsOf, sheet } from "../../cloth.js";
import {
  type Collider,
  distance,
  g,
  gravity,
  most,
  plane,
  turn,
} from "../../solids.js";
import { expectNear, runFor } from "../../support.js";

const fabric = {
  mass: undefined,
  density: 0.2,
  stiffness: 300,
  shear: 30,
  damping: 0.01,
};
const topSpeed = (simulation: Simulation) =>
  Math.max(...simulation.state().particles.velocities.map((v) => Math.hypot(...v)));
const heights = (simulation: Simulation) => pointsOf(simulation).map(([, y]) => y);

/** A flat strip along x, cut into triangles. */
function strip(cells: number): Collider {
  const vertices = Array.from({ length: 2 * cells + 2 }, (_, n) => [
    0.25 * (n >> 1) - 1,
    0,
    n % 2 ? 1 : -1,
  ]);
  const triangles = Array.from({ length: 2 * cells }, (_, n) => [n, n + 1, n + 2]);
  return { type: "mesh", vertices, triangles };
}

describe.each([true, false])("with kernel: %s", (kernel) => {
  const solver = { type: "xpbd", dt: 1 / 600, kernel } as const;

  test.each<[string, Collider[]]>([
    ["a flat mesh", [strip(20)]],
    [
      "flush boxes",
      [0, 1, 2, 3].map((x) => ({ type: "box", size: [1, 1, 3], center: [x, -0.5, 0] })),
    ],
  ])("cloth glides over %s without catching", (_, colliders) => {
    // It lands first, so that it meets edges both from above and from the side.
    const sheets = [sheet(10, { ...fabric, velocity: [6, 0, 0] }, 0.02)];
    const simulation = runFor(
      { gravity, clearance: 0.004, sheets, colliders, solver },
      0.1,
    );
    expect(most(simulation, 0.35, () => Math.max(...heights(simulation)))).toBeLessThan(
      0.00401,
    );
    expect(simulation.kernel).toBe(kernel);
    for (const v of simulation.state().particles.velocities)
      expectNear(v, [6, 0, 0], 2e-3);
  });

  test("cloth that misses a box by 1 mm more than its clearance is not deflected", () => {
    const sheets = [
      sheet(10, {
        ...fabric,
        corner: [0.005, 0.5, 0],
        across: [0, 1, 0],
        velocity: [0, -30, 0],
      }),
    ];
    const colliders: Collider[] = [
      { type: "box", size: [0.2, 0.2, 0.2], center: [-0.1, 0, 0.5] },
    ];
    const simulation = runFor({ clearance: 0.004, sheets, colliders, solver }, 0.1);
    for (const v of simulation.state().particles.velocities)
      expectNear(v, [0, -30, 0], 1e-3);
  });

  test("cloth on a box that is square to its grid comes to rest", {
    tags: "slow",
  }, () => {
    const simulation = runFor(
      {
        gravity,
        drag: 2e-3,
        sheets: [sheet(17, fabric, 0.52)],
        colliders: [
          { type: "box", size: [0.5, 0.5, 0.5], center: [0, 0.25, 0], friction: 0.5 },
        ],
        solver: kernel ? {} : { ...solver, dt: 0.001 },
      },
      8,
    );
    expect(simulation.state().restTime).not.toBeNull();
    expect(Math.max(...heights(simulation))).toBeCloseTo(0.5, 1);
  });

  test.each([
    [0.15, 0],
    [0.15, 0.5],
    [0.5, 0.5],
  ])(
    "a sphere of radius %f and friction %f that is forced into the floor does not fling cloth",
    (radius, friction) => {
      const simulation = createSimulation({
        gravity,
        sheets: [sheet(17, fabric)],
        colliders: [
          plane({ friction }),
          {
            type: "sphere",
            radius,
            center: [0.01, radius + 0.02, 0],
            velocity: [0, -0.5, 0],
            friction,
          },
        ],
        solver,
      });
      expect(most(simulation, radius / 0.5, () => topSpeed(simulation))).toBeLessThan(
        2,
      );
      expect(Math.min(...heights(simulation))).toBeGreaterThan(-1e-4);
    },
  );

  test("a ball that runs over the hem of a drape still carries the rest", {
    tags: "slow",
  }, () => {
    const simulation = runFor(
      {
        gravity,
        drag: 2e-3,
        sheets: [
          sheet(21, {
            ...fabric,
            corner: [-0.7, 0.45, -0.7],
            across: [1.4, 0, 0],
            down: [0, 0, 1.4],
          }),
        ],
        colliders: [
          plane({ friction: 0.5 }),
          { type: "sphere", radius: 0.2, center: [0, 0.2, 0], friction: 0.3 },
        ],
        solver,
      },
      1,
    );
    const deepest = () => {
      const [x] = simulation.colliders()[1].position;
      simulation.grabCollider(1, [x + 0.02, 0.2, 0]);
      const aboveFoot = pointsOf(simulation).filter(([, y]) => y > 0.1);
      return Math.max(...aboveFoot.map((p) => 0.2 - distance(p, [x, 0.2, 0])));
    };
    expect(most(simulation, 0.8, deepest)).toBeLessThan(0);
  });

  test.each([
    ["misses a box by 30 mm", 0.43],
    ["pinches a corner under a box", 0.3],
  ])("a rising tray that %s still carries its sheet", (_, x) => {
    const simulation = runFor(
      {
        gravity,
        sheets: [sheet(17, fabric, 0.005)],
        colliders: [
          {
            type: "box",
            size: [0.8, 0.1, 0.8],
            center: [0, -0.05, 0],
            velocity: [0, 0.3, 0],
            friction: 0.5,
          },
          { type: "box", size: [0.2, 0.1, 0.2], center: [x + 0.1, 0.15, 0.4] },
        ],
        solver,
      },
      0.7,
    );
    expectNear([heights(simulation)[144]], [0.21], 0.01);
  });

  test("a heap that has stopped moving reports no speed, and sleeps", {
    tags: "slow",
  }, () => {
    const upright = { corner: [0, 0.05, 0], across: [0.6, 0, 0], down: [0, 0.6, 0.03] };
    const simulation = runFor(
      {
        gravity,
        colliders: [plane({ friction: 0.5 })],
        wind: {},
        clearance: 0.005,
        selfCollision: { thickness: 0.014, friction: 0.3 },
        sheets: [
          sheet(21, {
            ...fabric,
            ...upright,
            density: 0.3,
            bending: 1,
            damping: 0.02,
            jitter: 0.002,
          }),
        ],
        solver: { ...solver, dt: 1 / 60 },
      },
      12,
    );
    expect(simulation.state().restTime).not.toBeNull();
    expect(Math.max(...heights(simulation))).toBeGreaterThan(0.03);
  });

  test("a sheet bounces back to where it was dropped from", () => {
    const sheets = [sheet(10, fabric, 1)];
    const simulation = runFor(
      { gravity, sheets, colliders: [plane({ restitution: 1 })], solver },
      10 * Math.sqrt(2 / g),
    );
    expectNear(heights(simulation), Array(100).fill(1), 2e-3);
    expect(simulation.state().impactCount).toBe(500);
    expectNear(simulation.state().impactTimes.slice(0, 1), [Math.sqrt(2 / g)], 1 / 600);
  });

  test.each([0.55, 0.3])(
    "on a slope of 0.5 with friction %f, it sticks or slides by Coulomb's law",
    (friction) => {
      const [down, into] = [1, 2].map((x) => (g * x) / Math.sqrt(5));
      const floors: Collider[] = [
        plane(),
        strip(20),
        { type: "box", size: [9, 1, 9], center: [0, -0.5, 0] },
      ];
      for (const floor of floors) {
        const scene = {
          gravity: [down, -into, 0],
          clearance: 0.004,
          sheets: [sheet(10, fabric, 0.004)],
        };
        const { velocities } = runFor(
          { ...scene, colliders: [{ ...floor, friction }], solver },
          0.5,
        );
        expectNear([velocities[0]], [0.5 * Math.max(0, down - friction * into)], 2e-3);
      }
    },
  );
});

describe.each<[string, Scene["solver"]]>([
  ["no solver named", {}],
  ["xpbd", { type: "xpbd", dt: 1 / 600 }],
  ["xpbd without its kernel", { type: "xpbd", dt: 1 / 120, kernel: false }],
  ["implicit-euler", { type: "implicit-euler", dt: 1 / 60 }],
])("with %s, a collider that is never touched changes no bit", (_, solver) => {
  const far = { center: [1000, 0, 0], restitution: 0.5 };
  const scene: Scene = {
    gravity,
    particles: [{ position: [0.05, 0.8, 0.9], mass: 0.01 }],
    sheets: [sheet(10, fabric, 0.3)],
    solver,
  };
  const unseen: Collider[] = [
    { type: "sphere", radius: 1, ...far },
    { type: "box", size: [1, 1, 1], orientation: turn([0, 0, 1], 1), ...far },
    { ...strip(2), ...far },
    plane({ point: [0, -1000, 0] }),
  ];

  test.each<[string, Collider[]]>([
    ["in free fall", []],
    [
      "on a floor and a ball",
      [plane({ friction: 0.5 }), { type: "sphere", radius: 0.2, friction: 0.5 }],
    ],
  ])("%s", (_, colliders) => {
    const { particles } = runFor({ ...scene, colliders }, 0.45).state();
    for (const collider of unseen)
      expect(
        runFor({ ...scene, colliders: [...colliders, collider] }, 0.45).state()
          .particles,
      ).toEqual(particles);
  });
});

test("one contact does not push a particle through a two-sided plane", () => {
  const simulation = createSimulation({
    gravity,
    particles: [{ position: [0, 0.1, 0] }, { position: [0, 0.5, 0] }],
    colliders: [plane({ twoSided: true })],
    selfCollision: { thickness: 0.02 },
  });
  expect(
    most(simulation, 1, () => -Math.min(...heights(simulation))),
  ).toBeLessThanOrEqual(0);
  expectNear([simulation.positions[4] - simulation.positions[1]], [0.04], 1e-4);
});

describe.each(["implicit-euler", "projective"] as const)(
  "%s keeps its long step",
  (type) => {
    test.each<[string, Collider[]]>([
      ["on a floor", [plane({ point: [0, 0.25, 0], friction: 0.5 })]],
      ["on a ball", [{ type: "sphere", radius: 0.25, friction: 0.5 }]],
      [
        "on a box",
        [
          {
            type: "box",
            size: [0.45, 0.5, 0.45],
            orientation: turn([0, 1, 0], 0.3),
            friction: 0.5,
          },
        ],
      ],
    ])("%s", { tags: "slow" }, (_, colliders) => {
      const scene = {
        gravity,
        drag: 2e-3,
        sheets: [sheet(15, { ...fabric, stiffness: 1000 }, 0.27)],
        colliders,
      };
      const simulation = createSimulation({ ...scene, solver: { type, dt: 1 / 60 } });
      // A force with no bounds also keeps the cloth awake.
      const times = new Set<number>();
      simulation.addForce({ add: (t) => times.add(t) });
      simulation.advance(5);
      times.clear();
      simulation.advance(1);
      expect(times.size).toBeLessThan(70);
      const reference = runFor({ ...scene, solver: { type, dt: 1 / 360 } }, 6);
      const mean = (run: Simulation) => heights(run).reduce((a, b) => a + b) / 225;
      expectNear([mean(simulation)], [mean(reference)], 0.01);
    });
  },
);
