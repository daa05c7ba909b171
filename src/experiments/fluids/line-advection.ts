// Three ways to carry a quantity along a ring of cells, at a steady speed.

import { canvas, note } from "springbook/page";

/** One step, in which the flow crosses C cells. */
type Method = (q: number[], C: number) => number[];

/** The ring has no ends, so an index wraps round. */
const at = (q: number[], i: number): number =>
  q[((i % q.length) + q.length) % q.length];

// #region central
export const central: Method = (q, C) =>
  q.map((value, i) => value - (C * (at(q, i + 1) - at(q, i - 1))) / 2);
// #endregion

export const semiLagrangian: Method = (q, C) =>
  q.map((_, i) => {
    const k = Math.floor(i - C);
    const s = i - C - k;
    return (1 - s) * at(q, k) + s * at(q, k + 1);
  });

export function maccormack(isLimited: boolean): Method {
  return (q, C) => {
    const first = semiLagrangian(q, C);
    const back = semiLagrangian(first, -C);
    return q.map((old, i) => {
      const value = first[i] + (old - back[i]) / 2;
      const near = [0, 1].map((k) => at(q, Math.floor(i - C) + k));
      return isLimited
        ? Math.min(Math.max(value, Math.min(...near)), Math.max(...near))
        : value;
    });
  };
}

const CELLS = 120;
/** In cells a second. */
const SPEED = 12;

/** A smooth hill, and a block. */
function shape(i: number): number {
  const x = ((i % CELLS) + CELLS) % CELLS;
  return Math.exp(-(((x - 20) / 7) ** 2)) + Number(x >= 42 && x < 62);
}

/** Each method's curve as it runs, over the exact one. */
export function showOnLine(
  C: number,
  methods: { name: string; color: "rose" | "slate"; method: Method }[],
) {
  const start = Array.from({ length: CELLS }, (_, i) => shape(i));
  let curves = methods.map(() => start);
  let moved = 0;
  // The picture then stops, while it can still be read.
  const hasBlownUp = () => curves.some((q) => !(Math.max(...q) < 2.5));
  return canvas({
    dt: C / SPEED,
    height: 240,
    step() {
      if (hasBlownUp()) return;
      curves = curves.map((q, k) => methods[k].method(q, C));
      moved += C;
    },
    show: () =>
      note(
        `The dye has moved ${Math.round(moved)} cells${hasBlownUp() ? ", and has blown up" : ""}.`,
      ),
    description: () =>
      methods
        .map(
          ({ name }, k) =>
            `${name}: the highest value is ${Math.max(...curves[k]).toPrecision(3)}.`,
        )
        .join(" "),
    draw(context, width, height, { colors }) {
      const toY = (q: number) => height * (0.75 - 0.4 * Math.max(-3, Math.min(q, 3)));
      function line(values: number[], color: string, lineWidth: number) {
        context.beginPath();
        for (const [i, q] of values.entries())
          context.lineTo(28 + ((width - 40) * i) / (values.length - 1), toY(q));
        Object.assign(context, { strokeStyle: color, lineWidth, lineJoin: "round" });
        context.stroke();
      }
      context.font = "13px sans-serif";
      context.fillStyle = colors.muted;
      for (const q of [0, 1]) context.fillText(`${q}`, 10, toY(q) + 4);
      context.fillText("q", 10, toY(0.5) + 4);
      line(
        start.map((_, i) => shape(i - moved)),
        colors.exact,
        1,
      );
      for (const [k, { color }] of methods.entries()) line(curves[k], colors[color], 2);
      context.clearRect(0, 0, width, 28);
      let left = 28;
      for (const { name, color } of [
        ...methods,
        { name: "Exact", color: "exact" } as const,
      ]) {
        context.fillStyle = colors[color];
        context.fillText(name, left, 20);
        left += context.measureText(name).width + 20;
      }
    },
  });
}
