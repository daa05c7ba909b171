import * as d from "../components/diagram/kit.js";

const [pivot, R] = [d.xy(3, 5.6), 4.6];
const start = pivot.shift(0, -R);

export default d.drawing({
  height: 6.2,
  handles: {
    end: {
      name: "the end of the step",
      at: start.shift(3.7, 0),
      keep: d.onSegment(start.shift(0.8, 0), start.shift(4.4, 0)),
    },
  },
  draw({ end }) {
    const nearest = pivot.plus(end.minus(pivot).unit, R);
    const across = end.x - start.x;
    const landing = pivot.shift(across, -Math.sqrt(R * R - across * across));
    return [
      d.ground([pivot.shift(0.8, 0), pivot.shift(-0.8, 0)]),
      d.arc(pivot, R, [-120, -5], d.faint),
      d.line([pivot, start], { weight: "thin", label: "\\ell", side: "left" }),
      d.line([pivot, nearest], d.dashed),
      d.rightAngle(pivot, start, end, d.faint),
      d.arrow(start, end, { color: "rose", label: "h\\mathbf v", along: 0.5, side: "below" }),
      d.line([nearest, end], {
        color: "slate",
        weight: "thick",
        label: "C",
        along: 0.35,
        side: "left",
      }),
      d.line([end, landing], d.dashed),
      d.dot(landing, { label: "\\text{RATTLE}", side: "right" }),
      d.dot(nearest, { color: "slate" }),
      d.dot(start, { radius: 0.14 }),
    ];
  },
});
