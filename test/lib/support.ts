import fc from "fast-check";
import { expect, TestRunner } from "vitest";
import {
  createSimulation,
  type Scene,
  SOLVER_TYPES,
  type SolverType,
} from "../../lib/index.js";

export const EXPLICIT = ["euler", "symplectic-euler", "midpoint", "rk4"] as const;
export const SOLVERS = SOLVER_TYPES;
export const isExplicit = (type: SolverType) => EXPLICIT.some((name) => name === type);

/** False in `npm test`, which leaves the slow tests out, unless ALL_CASES is set. */
export const isFullRun = () =>
  Boolean(process.env.ALL_CASES) || TestRunner.matchesTags(["slow"]);

/** A number of random cases, or a tenth of it in `npm test`. */
export const cases = (count: number) => (isFullRun() ? count : Math.ceil(count / 10));

/** The same cases on every run. Shrinking a failed simulation can take minutes. */
export const seeded = (count: number) => ({
  seed: 184,
  numRuns: cases(count),
  endOnFailure: true,
});

/** 1 kg, `stretch` metres out along x on a spring of rest length 1. */
export function oscillator(stiffness = 100, stretch = 0.1): Scene {
  return {
    particles: [{ pinned: true }, { position: [1 + stretch, 0, 0] }],
    springs: [{ a: 0, b: 1, stiffness, restLength: 1 }],
  };
}

export function runFor(scene: Scene, seconds: number) {
  const simulation = createSimulation(scene);
  simulation.advance(seconds);
  return simulation;
}

/** The largest difference between matching entries. */
export function gap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Array.from(a).reduce((most, x, i) => Math.max(most, Math.abs(x - b[i])), 0);
}

export function expectNear(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number,
): void {
  expect(actual.length).toBe(expected.length);
  expect(gap(actual, expected)).toBeLessThanOrEqual(tolerance);
}

/** Returns what a function throws, which must be of the given class. */
export function thrown<T>(kind: new (...args: never[]) => T, act: () => unknown): T {
  try {
    act();
  } catch (error) {
    if (error instanceof kind) return error;
    throw error;
  }
  throw new Error(`Expected a ${kind.name}, but nothing was thrown.`);
}

/** Evenly spread. fc.double favours values next to zero. */
export const between = (least: number, most: number) =>
  fc.noBias(fc.nat(1e6)).map((n) => least + ((most - least) * n) / 1e6);

export const powerOfTen = (least: number, most: number) =>
  between(least, most).map((power) => 10 ** power);

export const vector = (size: number) =>
  fc.array(between(-size, size), { minLength: 3, maxLength: 3 });

/** Free particles, each tied to one or two earlier ones by springs at rest length. */
export function web(stiffness: fc.Arbitrary<number>, damping: fc.Arbitrary<number>) {
  const node = fc.record({
    position: vector(0.3),
    velocity: vector(1),
    mass: powerOfTen(-1, 1),
    links: fc.array(fc.record({ to: fc.nat(), stiffness, damping }), {
      minLength: 1,
      maxLength: 2,
    }),
  });
  return fc.array(node, { minLength: 2, maxLength: 6 }).map((nodes) => ({
    particles: nodes.map(({ position: [x, y, z], velocity, mass }, n) => ({
      position: [x + n, y, z],
      velocity,
      mass,
    })),
    springs: nodes.flatMap(({ links }, b) =>
      b ? links.map(({ to, ...material }) => ({ a: to % b, b, ...material })) : [],
    ),
  }));
}

/** Stiff webs that hang from their first particle, with and without losses. */
export const stiffScene: fc.Arbitrary<Scene> = fc
  .record({
    web: web(powerOfTen(2, 7), fc.oneof(fc.constant(0), powerOfTen(-2, 3))),
    drag: fc.oneof(fc.constant(0), powerOfTen(-1, 3)),
  })
  .map(({ web: { particles, springs }, drag }) => ({
    particles: particles.map((particle, n) => ({ ...particle, pinned: n === 0 })),
    springs,
    drag,
    gravity: [0, -9.81, 0],
  }));

/** True motion never gains energy. This allows error, but not an instability. */
export function expectStable(scene: Scene, steps: number): void {
  const simulation = createSimulation(scene);
  const start = simulation.energy();
  simulation.advance(steps * simulation.solver.dt);
  // What XPBD leaves unconverged would count as a stiff spring's energy.
  if (simulation.solver.type.endsWith("pbd")) simulation.set({ stiffness: 0 });
  const end = simulation.energy();
  expect(end.total - start.total).toBeLessThan(start.kinetic + end.kinetic / 2 + 1);
}
