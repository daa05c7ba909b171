import * as d from "../components/diagram/kit.js";

const SIDE = 2.6;
const rest = [d.xy(3.4, 1.7), d.xy(3.4 + SIDE, 1.7), d.xy(3.4, 1.7 + SIDE)];
const keep = d.inBox(d.xy(1.8, 0.8), d.xy(8.2, 5.2));
const SIDES = ["above", "below", "left"] as const;
const [MU, LAMBDA] = [0.55, 0.8];

export default d.drawing({
  height: 6,
  handles: {
    x0: { name: "node 0", at: rest[0], keep },
    x1: { name: "node 1", at: d.xy(7.4, 1.7), keep },
    x2: { name: "node 2", at: rest[2].shift(0, 0.7), keep },
  },
  draw({ x0, x1, x2 }) {
    // B is the identity over SIDE, so f1 and f2 are the columns of P, times −SIDE/2.
    const [a, b] = [x1, x2].map((x) => x.minus(x0).times(1 / SIDE));
    const [xx, xy, yy] = [a.x - 1, (a.y + b.x) / 2, b.y - 1];
    const pressure = LAMBDA * (xx + yy);
    const f1 = d.xy(2 * MU * xx + pressure, 2 * MU * xy).times(-SIDE / 2);
    const f2 = d.xy(2 * MU * xy, 2 * MU * yy + pressure).times(-SIDE / 2);
    const forces = [f1.plus(f2).times(-1), f1, f2];
    // Large forces are all drawn shorter, to stay in the picture.
    const scale = 1.7 / Math.max(1.7, ...forces.map(({ length }) => length));
    return [
      d.line([...rest, rest[0]], d.dashed),
      d.polygon([x0, x1, x2], { color: "slate" }),
      [x0, x1, x2].map((x, i) =>
        d.arrow(x, x.plus(forces[i], scale), {
          color: "rose",
          label: `\\mathbf f_${i}`,
          along: 0.7,
          side: SIDES[i],
        }),
      ),
    ];
  },
});
