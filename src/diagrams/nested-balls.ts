import * as d from "../components/diagram/kit.js";

const R = 2.2;
const lower = [0, 1, 2, 3].map((i) => d.xy(1.7 + R * i, 2));
const upper = [0, 1].map((i) => lower[i].plus(d.polar(R, 60)));

export default d.drawing({
  height: 5.6,
  draw: () => [
    lower.map((centre) => d.circle(centre, R / 2, { color: "muted" })),
    upper.map((centre) => d.circle(centre, R / 2, { color: "slate" })),
    d.line(lower, { color: "muted", weight: "thick" }),
    d.line(upper, { color: "slate", weight: "thick" }),
    d.line([lower[2], lower[2].shift(0, 3)], d.dashed),
    d.arrow(lower[2], upper[1], { color: "rose", label: "2r", along: 0.33, side: "left" }),
    d.angle(lower[2].shift(0, 1), lower[2], upper[1], { label: "\\phi", radius: 1.5 }),
    d.dimension(lower[2], lower[3], { offset: -1.35, label: "R" }),
    lower.map((centre) => d.dot(centre)),
    upper.map((centre) => d.dot(centre, { color: "slate" })),
  ],
});
