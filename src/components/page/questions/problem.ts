import { button, element, setText } from "../common/dom.js";
import { judgeBox, type Problem, readAnswer, writeAnswer } from "../common/question.js";
import { savedWorkNotices } from "../saved-work/notices.js";
import type { Source } from "../storage/source.js";
import { Form } from "./form.js";

/** Checks a pencil problem's boxes, as often as the reader likes. */
export function mountProblem(
  block: HTMLElement,
  problem: Problem,
  source: Source,
  signal: AbortSignal,
): void {
  const form = new Form(block, problem);
  const remarks = form.addRemarks(block.id, signal);
  const summary = element("span", { role: "status" });
  const bar = element(
    "div",
    { className: "answer-bar" },
    button("Check", check, "primary"),
    summary,
  );
  let asked = false;

  function check(): void {
    asked = true;
    source.accept(source.text);
  }

  function update(): void {
    form.text = source.text;
    const [typed, checked] = [source.text, source.active].map((text) =>
      readAnswer(problem, text),
    );
    const verdicts = problem.boxes.map((box, i) => judgeBox(box, checked[i]));
    const right = verdicts.filter(({ state }) => state === "right").length;
    const solved = right === verdicts.length;
    source.judge(solved);

    // A verdict on an earlier entry says nothing of this one.
    const isChecked = asked || source.active !== "";
    verdicts.forEach(({ state, text }, i) => {
      const shown = isChecked && typed[i] === checked[i];
      say(remarks[i], shown ? text : "", `feedback ${state}`);
      form.inputs[i].ariaInvalid = String(shown && state !== "right");
    });
    const count = solved ? "Solved." : `Not yet: ${right} of ${verdicts.length} right.`;
    const shown = isChecked && source.text === source.active;
    say(summary, shown ? count : "", `verdict ${solved ? "pass" : "fail"}`);
  }

  const notices = savedWorkNotices(source, "Check", signal, "answer");
  form.element.after(bar, notices);
  form.element.oninput = () => source.type(form.text);
  form.element.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) check();
  };
  source.addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => bar.remove());
  // What was typed before this script arrived is kept.
  const stored = readAnswer(problem, source.text);
  const entries = form.inputs.map(({ value }, i) => value || stored[i]);
  if (entries.some((entry, i) => entry !== stored[i]))
    source.type(writeAnswer(problem, entries));
  update();
}

function say(node: HTMLElement, text: string, className: string): void {
  node.className = className;
  setText(node, text);
}
