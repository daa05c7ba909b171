import { describe, expect, test } from "vitest";
import { createSimulation, type Scene } from "../../../../lib/index.js";
import { crossings, meshOf, namedScene, pointsOf, sheet } from "../../cloth.js";
import { expectNear, runFor, SOLVERS } from "../../support.js";

describe("a sheet dropped on end", () => {
  const scene = namedScene("falling-sheet");

  test("folds into a pile with no triangles crossing", { tags: "slow" }, () => {
    const simulation = createSimulation(scene);
    for (let look = 0; look < 3; look++) {
      simulation.advance(0.5);
      expect(crossings(meshOf(simulation))).toBe(0);
    }
    const points = pointsOf(simulation);
    const heights = points.map(([, y]) => y);
    expect(Math.min(...heights)).toBeGreaterThan(0);
    // More than one layer, and far less than the 1.2 m that it stood.
    expect(Math.max(...heights)).toBeGreaterThan(0.025);
    expect(Math.max(...heights)).toBeLessThan(0.3);
  });

  test("passes through itself without selfCollision", () => {
    const simulation = runFor({ ...scene, selfCollision: undefined }, 0.6);
    expect(crossings(meshOf(simulation))).toBeGreaterThan(50);
  });
});

describe.each(SOLVERS)("under %s", (type) => {
  test.each([0.11, 0.5])(
    "a flat sheet with a spacing of 0.2 and a thickness of %f stays still",
    (thickness) => {
      const scene = {
        sheets: [sheet(6)],
        selfCollision: { thickness },
        solver: { type, dt: 0.001 },
      };
      expectNear(
        runFor(scene, 0.1).positions,
        createSimulation(scene).positions,
        1e-12,
      );
    },
  );

  test("particles that meet head on go on together, a diameter apart", () => {
    const simulation = runFor(
      {
        particles: [{ velocity: [4, 0, 0] }, { position: [1, 0, 0], mass: 3 }],
        selfCollision: { thickness: 0.05 },
        solver: { type, dt: 1 / 60 },
      },
      0.5,
    );
    expectNear(simulation.velocities, [1, 0, 0, 1, 0, 0], 1e-9);
    expectNear([simulation.positions[3] - simulation.positions[0]], [0.1], 2e-4);
  });

  test("two particles at one point stay finite", () => {
    const scene = {
      particles: [{}, {}],
      selfCollision: { thickness: 0.1 },
      solver: { type, dt: 0.01 },
    };
    expectNear(runFor(scene, 0.1).positions, Array(6).fill(0), 0);
  });
});

const meeting = (speed: number): Scene => ({
  sheets: [
    sheet(5, { velocity: [0.3, -speed, 0] }, 0.5),
    sheet(5, { corner: [-0.4, 0, -0.45] }),
  ],
  selfCollision: { thickness: 0.125, friction: 0.4 },
  solver: { type: "symplectic-euler", dt: 0.002 },
});

test.each([2, 20])(
  "sheets that meet at %i m/s keep their order and their momentum",
  (speed) => {
    const simulation = runFor(meeting(speed), 0.6 / speed);
    expectNear(simulation.momentum().linear, [0.25 * 0.3, -0.25 * speed, 0], 1e-10);
    const heights = pointsOf(simulation).map(([, y]) => y);
    expect(heights[12]).toBeGreaterThan(heights[25 + 12]);
    expect(crossings(meshOf(simulation))).toBe(0);
  },
);

test("a thickness of 0 turns it off", () => {
  const simulation = createSimulation(meeting(2));
  simulation.set({ selfCollision: { thickness: 0 } });
  simulation.advance(0.5);
  expectNear([simulation.positions[1]], [-0.5], 1e-9);
});
