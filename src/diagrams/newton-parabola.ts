import * as d from "../components/diagram/kit.js";

// Two valleys and a hill, as a particle between compressed springs has.
const psi = (p: number) => 1.3 + 0.022 * ((p - 5) ** 2 - 7.3) ** 2 - 0.06 * (p - 5);
const slope = (p: number) => 0.088 * (p - 5) * ((p - 5) ** 2 - 7.3) - 0.06;
const curvature = (p: number) => 0.088 * (3 * (p - 5) ** 2 - 7.3);
const on = (p: number) => d.xy(p, psi(p));
const AXIS = 0.7;

export default d.drawing({
  height: 5.8,
  handles: {
    guess: { name: "the guess", at: on(9.2), keep: ({ x }) => on(d.clamp(x, 0.7, 9.3)) },
  },
  draw({ guess }) {
    const [g, H] = [slope(guess.x), curvature(guess.x)];
    const model = (p: number) =>
      d.xy(p, guess.y + g * (p - guess.x) + 0.5 * H * (p - guess.x) ** 2);
    const isShown = ({ x, y }: { x: number; y: number }) =>
      x > 0.2 && x < 9.8 && y > AXIS && y < 5.6;
    // The part of the parabola that is in view, on one side of the guess.
    const arm = (side: number) => {
      const points = Array.from({ length: 200 }, (_, i) => model(guess.x + 0.05 * side * i));
      return points.slice(
        0,
        points.findIndex((point) => !isShown(point)),
      );
    };
    const next = model(guess.x - g / H);
    const foot = (x: number) => d.xy(x, AXIS);
    return [
      d.arrow(foot(0.2), foot(9.8), { weight: "thin", color: "muted" }),
      d.line(d.trace(on, 0.6, 9.4), {
        color: "muted",
        label: "\\Psi",
        along: 0.08,
        side: "right",
      }),
      d.line([...arm(-1).reverse(), ...arm(1)], {
        color: H > 0 ? "newton" : "rose",
        weight: "thick",
      }),
      d.line([guess, foot(guess.x)], d.dashed),
      d.label(foot(guess.x), "p_i", { side: "below" }),
      isShown(next) && [
        d.line([next, foot(next.x)], d.dashed),
        d.dot(next, { color: H > 0 ? "newton" : "rose" }),
        Math.abs(next.x - guess.x) > 0.7 && d.label(foot(next.x), "p_{i+1}", { side: "below" }),
      ],
      d.label(d.xy(5, 5), H > 0 ? "H > 0" : "H < 0", { color: H > 0 ? "newton" : "rose" }),
    ];
  },
});
