// The tables of the verification page.

import { figures } from "../format.js";
import { colorVariable, displayName } from "../protocol/series.js";

interface Row {
  name: string;
  solver: string;
  quantity: string;
  expected: number;
  measured: number;
  tolerance: number;
}

// More would not fit a column on a phone.
const MOST_PLACES = 11;

const text = (words: string): string =>
  words.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** To one place more than the tolerance can tell apart. A count has no tolerance. */
function rounded(x: number, tolerance: number): string {
  if (tolerance === 0) return figures(x);
  const places = Math.min(
    MOST_PLACES,
    Math.max(0, Math.ceil(-Math.log10(tolerance) - 1e-9) + 1),
  );
  return x
    .toFixed(places)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
}

function rowsOf({
  name,
  solver,
  quantity,
  expected,
  measured,
  tolerance,
}: Row): string {
  const method = colorVariable(solver)
    ? `<b class="${text(solver)}">${text(displayName(solver))}</b>`
    : `${text(solver)} solver`;
  const numbers = [
    rounded(expected, tolerance),
    rounded(measured, tolerance),
    figures(Math.abs(measured - expected), 1),
    figures(tolerance),
  ];
  // The name has a line to itself, so that four numbers fit across a phone.
  return `<tbody>
<tr><th colspan="4" scope="rowgroup">${text(name)}, ${method} <span>${text(quantity)}</span></th></tr>
<tr>${numbers.map((number) => `<td>${number}</td>`).join("")}</tr>
</tbody>`;
}

/** Some checks, as HTML. */
export function checkTable(rows: Row[]): string {
  const heads = ["Expected", "Measured", "Error", "Tolerance"].map(
    (head) => `<th scope="col">${head}</th>`,
  );
  return `<table class="checks"><thead><tr>${heads.join("")}</tr></thead>${rows.map(rowsOf).join("")}</table>`;
}

/** How each reference answer was found, as HTML. */
export function sourceList(sources: { name: string; method: string }[]): string {
  const items = sources.map(
    ({ name, method }) => `<li><b>${text(name)}.</b> ${text(method)}</li>`,
  );
  return `<ul class="sources">${items.join("")}</ul>`;
}
