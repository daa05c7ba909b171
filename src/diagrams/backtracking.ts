import * as d from "../components/diagram/kit.js";

const [LEFT, AXIS, START] = [0.9, 0.8, 3.1];
const psi = (x: number) =>
  d.xy(LEFT + x, START - 2.4 * (1 - Math.exp(-x / 1.1)) + 1.9 * Math.log1p((x / 2.9) ** 2));
const SLOPE = -2.4 / 1.1;
// Far larger than in practice, so that the line can be told from the horizontal.
const C = 0.1;
const enough = (x: number) => d.xy(LEFT + x, START + C * SLOPE * x);

export default d.drawing({
  height: 5.8,
  handles: {
    end: {
      name: "the end of the whole move",
      at: psi(8.4),
      keep: ({ x }) => psi(d.clamp(x - LEFT, 1, 8.6)),
    },
  },
  draw({ end }) {
    const trials = [end.x - LEFT];
    while (psi(trials[0]).y > enough(trials[0]).y) trials.unshift(trials[0] / 2);
    return [
      d.arrow(d.xy(LEFT, AXIS), d.xy(9.8, AXIS), { weight: "thin", color: "muted" }),
      d.line([d.xy(LEFT, AXIS), d.xy(LEFT, 5.4)], d.faint),
      d.label(d.xy(LEFT, AXIS), "s = 0", { side: "below" }),
      d.line([psi(0), d.xy(LEFT + 0.9, START + 0.9 * SLOPE)], d.dashed),
      d.line([enough(0), enough(8.6)], {
        color: "slate",
        label: "\\text{enough}",
        along: 0.76,
        side: "above",
      }),
      d.line(d.trace(psi, 0, 8.7), { color: "muted", weight: "thick" }),
      d.label(d.xy(5, 4.5), "\\Psi(\\mathbf p + s\\mathbf d)"),
      trials.map((x, i) => [
        d.line([psi(x), d.xy(LEFT + x, AXIS)], d.faint),
        d.dot(psi(x), { color: i ? "rose" : "newton", radius: 0.13 }),
        d.label(d.xy(LEFT + x, AXIS), ["1", "1/2", "1/4", "1/8"][trials.length - 1 - i], {
          side: "below",
        }),
      ]),
      d.dot(psi(0)),
    ];
  },
});
