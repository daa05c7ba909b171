// The elements of each kind of control.

import { figures } from "../../format.js";
import type { ControlDescription, Value } from "../../protocol/messages.js";
import { colorVariable, cssColor, displayName } from "../../protocol/series.js";
import { button, element } from "../common/dom.js";

type Of<K> = Extract<ControlDescription, { kind: K }>;
type Report = (value: Value) => void;

// A choice among more than this is a menu.
const MOST_BUTTONS = 6;

export function drawControl(control: ControlDescription, report: Report): HTMLElement {
  switch (control.kind) {
    case "slider":
      return slider(control, report);
    case "choice":
      return (control.options.length > MOST_BUTTONS ? menu : choice)(control, report);
    case "stepper":
      return stepper(control, report);
    case "button": {
      let presses = control.value;
      return button(control.label, () => report(++presses), "primary action");
    }
    case "toggle": {
      const input = element("input", { type: "checkbox", checked: control.value });
      input.oninput = () => report(input.checked);
      return element("label", { className: "toggle" }, input, control.label);
    }
  }
}

function slider(
  { label, range, value, step, log, unit }: Of<"slider">,
  report: Report,
): HTMLElement {
  const [low, high] = log ? range.map(Math.log10) : range;
  const input = element("input", {
    type: "range",
    min: String(low),
    max: String(high),
    step: String((!log && step) || (high - low) / 100),
    ariaLabel: label,
  });
  input.value = String(log ? Math.log10(value) : value);
  const readout = element("output");
  function say(x: number): void {
    readout.value = `${figures(x, log ? 3 : 4)} ${unit ?? ""}`.replace(/ (?=°?$)/, "");
    input.ariaValueText = readout.value;
  }
  input.oninput = () => {
    const raw = input.valueAsNumber;
    const spaced = Number((10 ** raw).toPrecision(2));
    const rounded = step ? Math.round(spaced / step) * step : spaced;
    const x = log ? Math.min(range[1], Math.max(range[0], rounded)) : raw;
    say(x);
    report(x);
  };
  say(value);
  return element(
    "label",
    { className: "slider" },
    element("span", {}, label),
    readout,
    input,
  );
}

let groups = 0;

function choice({ label, options, value }: Of<"choice">, report: Report): HTMLElement {
  const name = `choice-${groups++}`;
  const buttons = options.map((option) => {
    const input = element("input", { type: "radio", name, checked: option === value });
    input.oninput = () => report(option);
    const node = element("label", {}, input, displayName(option));
    if (colorVariable(option)) node.style.setProperty("--chosen", cssColor(option));
    return node;
  });
  return element(
    "div",
    { className: "choice", role: "radiogroup", ariaLabel: label },
    element("span", {}, label),
    ...buttons,
  );
}

function menu({ label, options, value }: Of<"choice">, report: Report): HTMLElement {
  const select = element(
    "select",
    { ariaLabel: label },
    ...options.map((option) => new Option(displayName(option), option)),
  );
  function tint(): void {
    const color = colorVariable(select.value) ? cssColor(select.value) : null;
    select.style.setProperty("--chosen", color);
  }
  select.value = value;
  select.onchange = () => {
    tint();
    report(select.value);
  };
  tint();
  return element("label", { className: "menu" }, element("span", {}, label), select);
}

function stepper({ label, stages, value }: Of<"stepper">, report: Report): HTMLElement {
  let at = value;
  const title = element("output");
  const back = button("Back", () => at > 0 && go(at - 1));
  const next = button("", () => go(at + 1), "primary");
  function say(): void {
    title.value = stages[at] ?? "";
    // A disabled button would drop the focus.
    back.ariaDisabled = String(at === 0);
    next.textContent = at === stages.length - 1 ? "Again" : "Next";
  }
  function go(stage: number): void {
    at = stage % stages.length;
    say();
    report(at);
  }
  say();
  return element(
    "div",
    { className: "stepper", role: "group", ariaLabel: label },
    back,
    next,
    title,
  );
}
