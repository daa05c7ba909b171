// The characters that the book's pages use, by the kind of type that sets them.

import MarkdownIt, { type Token } from "markdown-it";
import { plainTex } from "../../src/components/page/common/maths-syntax.js";
import { glyphsIn } from "./glyphs.js";
import { containers } from "./markdown/blocks.js";
import { takeDiagrams } from "./markdown/diagrams.js";
import { footnotes } from "./markdown/footnotes.js";
import { maths } from "./markdown/maths.js";
import { terms } from "./markdown/terms.js";
import { filesIn, read } from "./paths.js";
import { bodyOf } from "./source.js";

export interface Characters {
  prose: string;
  /** By page. A reader's note may use any of `prose`. */
  italic: Record<string, string>;
  bold: string;
  code: string;
  /** Captions, and whatever a program may put on a figure. */
  labels: string;
  /** By page, and then by font, as `glyphsIn` names them. */
  maths: Record<string, Record<string, string>>;
}

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
/** What the typographer and `figures` write, which no source file shows. */
const WRITTEN = `${ASCII}\u00a0‘’“”–—…×−⁻⁰¹²³⁴⁵⁶⁷⁸⁹`;

function distinct(...texts: Iterable<string>[]): string {
  const all = new Set(texts.flatMap((text) => [...text]));
  return [...all]
    .filter((c) => c >= " ")
    .sort()
    .join("");
}

/** The code that readers see, or that writes labels. */
function programs(): string[] {
  const folders = ["lib", "src/experiments", "src/exercises", "src/components"];
  return folders.flatMap((folder) => filesIn(folder, ".ts")).map(read);
}

function mathsIn(formulas: string): Record<string, string> {
  const drawn = formulas
    .replace(/<math.*?<\/math>/gs, "")
    .replace(/<\/?div[^>]*>\n?/g, "");
  return Object.fromEntries(
    // A browser measures a line by the first font that has a space.
    [...glyphsIn(drawn)].map(([font, glyphs]) => [font, distinct(" \u00a0", glyphs)]),
  );
}

export function charactersIn(pages: string[]): Characters {
  const md = new MarkdownIt({ html: true }).use(maths).use(containers).use(footnotes);
  md.use(terms, pages);
  const text = { prose: "", italic: "", bold: "", code: "", formulas: "" };
  function visit(tokens: Token[], env: object, inHeading = false): void {
    let [italic, bold] = [false, inHeading];
    for (const token of tokens) {
      const { type, tag, nesting, content, info, children } = token;
      if (tag === "em") italic = nesting > 0;
      if (/^(strong|h\d|th)$/.test(tag)) bold = nesting > 0;
      if (type === "html_inline" && /^<\/?b\b/.test(content)) bold = content[1] !== "/";
      if (children) visit(children, env, bold);
      else if (type === "maths") {
        token.content = plainTex(content);
        text.formulas += md.renderer.render([token], md.options, env);
      } else if (type === "fence" || type === "code_inline") text.code += content;
      // An exercise's title is in its `info`.
      else if (type.startsWith("container_")) text.bold += info;
      else text[bold ? "bold" : italic ? "italic" : "prose"] += content;
    }
  }
  const byPage: Characters["maths"] = {};
  const italic: Characters["italic"] = {};
  for (const page of pages) {
    text.formulas = "";
    const from = text.italic.length;
    const env = { path: `/${page}` };
    const tokens = md.parse(bodyOf(page), env);
    for (const { html } of takeDiagrams(tokens, page)) text.formulas += html;
    visit(tokens, env);
    byPage[page] = mathsIn(text.formulas);
    italic[page] = distinct(" \u00a0’", text.italic.slice(from));
  }

  const code = distinct(text.code, ...programs().map((source) => new Set(source)));
  return {
    prose: distinct(WRITTEN, text.prose, text.bold, text.italic),
    italic,
    bold: distinct(WRITTEN, text.bold),
    code: distinct(ASCII, code),
    labels: distinct(WRITTEN, text.prose, text.bold, text.italic, code),
    maths: byPage,
  };
}
