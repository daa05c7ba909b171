import * as z from "npm:zod/mini";
import { type Pattern, plainLook } from "../../protocol/appearance.js";
import { conform } from "../../protocol/conform.js";
import { type FluidField, fluidFieldSchema } from "../../protocol/fluid.js";
import { range, text } from "../../protocol/limits.js";
import type { Shape3d } from "./shapes.js";

/** A point as [x, y, z], in m. */
type Place = readonly number[];

/** How to draw a simulation in this frame. */
export interface Look {
  /**
   * Springs in one colour, by their strain, or by their kind. "plain" draws a long spring
   * in a flat figure as a coil, and "rods" never does. Cloth in 3D shows none if omitted.
   */
  springs?: "none" | "plain" | "rods" | "strain" | "kind";
  /** The strain that has the full colour; 0.05 if omitted. */
  strain?: number;
  /** Of the particles, in m: one for all, or one for each. */
  radius?: number | ArrayLike<number>;
  /** Of the particles: one for all, or one for each, written as for a `Shape3d`. In 3D, a sheet takes that of its first. */
  color?: string | readonly string[];
  /** Of the bodies, in the same way. It replaces their textures. */
  bodyColor?: string | readonly string[];
  /** False hides the triangles. */
  surface?: boolean;
  /** True shows a cloth's particles. */
  beads?: boolean;
  /** True shows the edges of a soft body's surface, in 3D. */
  edges?: boolean;
  /** Colours soft bodies by their von Mises stress, from 0 up to this, in Pa. It takes the place of `shade`. */
  stress?: number;
  /** The fabric, in 3D; "weave" if omitted. */
  pattern?: Pattern;
  /** The rows of the first grid that a tube man's face spans. */
  face?: readonly number[];
  /** Colours the surface by a value at each particle. */
  shade?: { values: ArrayLike<number>; range: readonly number[]; label: string };
  /** How to draw a fluid. */
  fluid?: {
    /** What colours it. If omitted: its dye, or its vorticity if it has none. A liquid is plain. */
    field?: FluidField;
    /** The values at the two ends of the colours. If omitted, they follow the flow. */
    range?: readonly number[];
    /** True draws its velocity as arrows. A number is the speed of the longest, in m/s. */
    arrows?: boolean | number;
    /** True draws a liquid's particles too. */
    particles?: boolean;
  };
  /** Streaks, each as its tail's x, y, z and then its head's. */
  tracers?: ArrayLike<number>;
  /** Small balls, each as x, y, z. */
  dots?: ArrayLike<number>;
  /** Cylinders that take no part in the physics. */
  props?: readonly { from: Place; to: Place; radius: number; color?: string }[];
  /** Wire boxes, each from its least corner to its greatest. */
  boxes?: readonly { min: Place; max: Place; color?: string }[];
  /** Shapes of your own, as `canvas3d` takes them. They take no part in the physics. */
  shapes?: readonly (Shape3d | false)[];
}

const MAX_DOTS = 2000;
const MAX_TRACERS = 10_000;

const numbers = z.custom<ArrayLike<number>>((data) => {
  const { length, 0: first } = Object(data);
  const listed = typeof data === "object" && Number.isInteger(length);
  return listed && (length === 0 || typeof first === "number");
}, "expected a flat list of numbers");

const lookSchema = z.strictObject({
  ...plainLook,
  springs: z.optional(z.enum(["none", "plain", "rods", "strain", "kind"])),
  strain: z.optional(z.number().check(z.gte(1e-9))),
  stress: z.optional(z.number().check(z.gte(1e-9))),
  shade: z.optional(z.strictObject({ values: numbers, range, label: text })),
  fluid: z.optional(
    z.strictObject({
      field: z.optional(fluidFieldSchema),
      range: z.optional(range),
      arrows: z.optional(z.union([z.boolean(), z.number().check(z.gte(0))])),
      particles: z.optional(z.boolean()),
    }),
  ),
  tracers: z.optional(numbers),
  dots: z.optional(numbers),
  // These are checked as they are packed.
  radius: z.optional(z.unknown()),
  color: z.optional(z.unknown()),
  bodyColor: z.optional(z.unknown()),
  shapes: z.optional(z.unknown()),
});

export type CheckedLook = z.infer<typeof lookSchema>;

/** Throws, naming the key, unless this is a look for so many particles. */
export function checkLook(given: unknown, particles: number): CheckedLook {
  if (typeof given !== "object" || given === null) {
    throw new TypeError(
      'look must return an object, as in () => ({ springs: "plain" }).',
    );
  }
  const look = conform(lookSchema, given, "look");
  const { shade, face, tracers, dots } = look;
  if (shade && shade.values.length !== particles) {
    throw new RangeError(
      `look: shade.values needs one number for each of the ${particles} particles, not ${shade.values.length}.`,
    );
  }
  checkRising("shade.range", shade?.range);
  checkRising("fluid.range", look.fluid?.range);
  checkRising("face", face);
  checkPacked("tracers", tracers, 6, MAX_TRACERS);
  checkPacked("dots", dots, 3, MAX_DOTS);
  return look;
}

function checkRising(key: string, span?: readonly number[]): void {
  if (!span || span[0] < span[1]) return;
  throw new RangeError(`look: ${key} [${span.join(", ")}] must run from low to high.`);
}

function checkPacked(
  key: string,
  packed: ArrayLike<number> | undefined,
  each: number,
  most: number,
): void {
  const length = packed?.length ?? 0;
  if (length % each) {
    throw new RangeError(
      `look: ${key} take ${each} numbers each, and ${length} is not a multiple of ${each}.`,
    );
  }
  if (length > each * most) {
    throw new RangeError(
      `look: the most ${key} allowed is ${most}, not ${length / each}.`,
    );
  }
}
