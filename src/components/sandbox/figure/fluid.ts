import type { FluidState } from "springbook";
import { type FluidField, type FluidView, TOP_LEVEL } from "../../protocol/fluid.js";
import type { CheckedLook } from "../api/look.js";
import { liquidView } from "./liquid.js";

/** About this many arrows cover a fluid. */
const ARROWS = 300;

/** A round number that covers most of some values. It lags, so that a legend does not flicker. */
class Scale {
  #top = 0;

  fit(values: Float64Array): number {
    let [sum, most] = [0, 0];
    for (const value of values) {
      sum += value * value;
      most = Math.max(most, Math.abs(value));
    }
    const usual = Math.min(most, 2.5 * Math.sqrt(sum / values.length));
    // Rounding errors are not worth a colour.
    const wanted = Math.max(usual || 0, 1e-6);
    if (wanted > 1.5 * this.#top || wanted < this.#top / 3) {
      const power = 10 ** Math.floor(Math.log10(wanted));
      this.#top = power * ([1, 2, 5].find((n) => n * power >= wanted) ?? 10);
    }
    return Number.isFinite(this.#top) ? this.#top : 1;
  }
}

/** A simulation's fluid, as the page draws it. */
export class FluidViews {
  readonly #scales = {
    vorticity: new Scale(),
    pressure: new Scale(),
    speed: new Scale(),
  };

  of(fluid: FluidState, { fluid: look = {} }: CheckedLook): FluidView {
    const { size, cells, dye } = fluid;
    const isLiquid = fluid.positions.length > 0;
    const usual = isLiquid ? "none" : dye.some(Boolean) ? "dye" : "vorticity";
    const field = look.field ?? usual;
    const values = valuesOf(fluid, field);
    const range = look.range ?? this.#rangeOf(field, values);
    const [low, high] = range;
    const levels = new Uint8Array(dye.length);
    for (let n = 0; n < values.length; n++) {
      const share = Math.min(1, Math.max(0, (values[n] - low) / (high - low)));
      levels[n] = Math.round(TOP_LEVEL * share);
    }
    const arrowSpeed =
      look.arrows === true
        ? this.#scales.speed.fit(valuesOf(fluid, "speed"))
        : look.arrows || 0;
    const arrows = new Float32Array(arrowSpeed ? arrowsOf(fluid, arrowSpeed) : []);
    const liquid = isLiquid ? liquidView(fluid, look.particles ?? false) : undefined;
    return { size, cells, field, levels, range, arrows, arrowSpeed, liquid };
  }

  #rangeOf(field: FluidField, values: Float64Array): [number, number] {
    if (field === "dye" || field === "none") return [0, 1];
    const top = this.#scales[field].fit(values);
    return [field === "speed" ? 0 : -top, top];
  }
}

function valuesOf(fluid: FluidState, field: FluidField): Float64Array {
  if (field === "none") return new Float64Array(0);
  if (field !== "speed") return fluid[field];
  return fluid.u.map((u, n) => Math.sqrt(u * u + fluid.v[n] ** 2));
}

/** One for every few cells. At `speed` or more, each reaches the next. */
function arrowsOf({ size, cells, u, v, solid }: FluidState, speed: number): number[] {
  const [nx, ny] = cells;
  const [dx, dy] = [size[0] / nx, size[1] / ny];
  const gap = Math.sqrt((size[0] * size[1]) / ARROWS);
  const [across, up] = [dx, dy].map((side) => Math.max(1, Math.round(gap / side)));
  const length = Math.min(across * dx, up * dy);
  const arrows: number[] = [];
  for (let j = ((ny - 1) % up) >> 1; j < ny; j += up) {
    for (let i = ((nx - 1) % across) >> 1; i < nx; i += across) {
      const n = j * nx + i;
      const scale = length / Math.max(speed, Math.hypot(u[n], v[n]));
      if (!solid[n])
        arrows.push((i + 0.5) * dx, (j + 0.5) * dy, scale * u[n], scale * v[n]);
    }
  }
  return arrows;
}
