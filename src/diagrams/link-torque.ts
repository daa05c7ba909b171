import * as d from "../components/diagram/kit.js";

const [centre, half] = [d.xy(5, 2.3), 1.5];
const arm = (t: number) => centre.plus(d.polar(half, 70 * t - 35));

export default d.drawing({
  height: 4.4,
  handles: { end: { name: "the link's end", at: arm(0.95), keep: (p) => arm(d.nearest(arm, p)) } },
  draw({ end }) {
    const r = end.minus(centre);
    const other = centre.minus(r);
    const link = (at: d.Point, angle: number, color: "muted" | "slate") =>
      d.polygon(d.corners(at, 2 * half, 0.14, angle), { color });
    const tension = { color: "rose", label: "T", side: r.y > 0 ? "above" : "below" } as const;
    return [
      d.line([centre.shift(-4.7, 0), centre.shift(4.7, 0)], d.dashed),
      [-2, 2].map((side) => link(centre.shift(side * r.x, 0), -r.angle, "muted")),
      link(centre, r.angle, "slate"),
      d.angle(centre.shift(1, 0), centre, end, { radius: 0.7 }),
      d.label(centre.shift(0.8, 0), "\\theta", { side: r.y > 0 ? "below" : "above" }),
      d.dimension(other, end, { offset: 0.6, label: "\\ell" }),
      d.arrow(end, end.shift(1.8, 0), tension),
      d.arrow(other, other.shift(-1.8, 0), { ...tension, side: r.y > 0 ? "below" : "above" }),
      d.dot(other, { fill: "paper", radius: 0.08 }),
    ];
  },
});
