// The book's fonts, cut down to the characters that its pages use. Italics and KaTeX's
// fonts are cut for each page, with a larger file for text that the build did not see.

import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import subsetFont from "subset-font";
import type { Characters } from "./characters.js";
import { katexCss } from "./glyphs.js";
import { hash, read, root, unlessFresh, write } from "./paths.js";

export interface Face {
  family: string;
  weight: number;
  style: string;
  /** In node_modules. */
  source: string;
  /** The characters to keep; all of them if omitted. */
  characters?: string;
  /** Its `unicode-range`. */
  range?: string;
}

/** `file` is a font of @expo-google-fonts, such as "Inter_600SemiBold". */
function text(family: string, folder: string, file: string): Face {
  const cut = file.replace(/^.*?_/, "");
  const style = cut.endsWith("Italic") ? "italic" : "normal";
  const source = `@expo-google-fonts/${folder}/${cut}/${file}.ttf`;
  return { family, weight: Number.parseInt(cut, 10), style, source };
}

function maths(name: string): Face {
  const [family, cut] = name.split("-");
  return {
    family: `KaTeX_${family}`,
    weight: cut.includes("Bold") ? 700 : 400,
    style: cut.includes("Italic") ? "italic" : "normal",
    source: `katex/dist/fonts/KaTeX_${name}.woff2`,
  };
}

const MATHS = Array.from(katexCss.matchAll(/KaTeX_([\w-]+)\.woff2/g), ([, name]) =>
  maths(name),
);
const SERIF = text("Book Serif", "literata", "Literata_400Regular");
const ITALIC = text("Book Serif", "literata", "Literata_400Regular_Italic");
const SANS = text("Book Sans", "inter", "Inter_400Regular");
const BOLD = text("Book Sans", "inter", "Inter_600SemiBold");
const MONO = text("Book Mono", "jetbrains-mono", "JetBrainsMono_400Regular");

/** For the preview, where an author may type any character, and size does not matter. */
export const WHOLE_FACES = [...MATHS, SERIF, ITALIC, SANS, BOLD, MONO];

/** A small face with some characters, and one that is fetched only for any other. */
function split(whole: Face, characters: string): Face[] {
  // The ranges do not overlap, or a character that the font lacks would fetch it whole.
  const [inside, outside] = ranges(characters);
  return [
    { ...whole, range: outside },
    { ...whole, characters, range: inside },
  ];
}

/** The `unicode-range` of some characters, and that of all the others. */
export function ranges(characters: string): [inside: string, outside: string] {
  const points = new Set([...characters].map((c) => c.codePointAt(0) ?? 0));
  // A run starts at each point whose neighbour below is on the other side.
  const edges = [...points]
    .flatMap((p) => [p, p + 1])
    .filter((p) => points.has(p) !== points.has(p - 1))
    .sort((a, b) => a - b);
  const starts = [0, ...edges];
  const runs = starts.map((from, i) => {
    const to = (starts[i + 1] ?? 0x110000) - 1;
    return `U+${from.toString(16)}${to > from ? `-${to.toString(16)}` : ""}`;
  });
  const alternate = (first: number) => runs.filter((_, i) => i % 2 === first).join();
  return [alternate(1), alternate(0)];
}

export function facesFor(used: Characters, page: string): Face[] {
  const labelsOnly = [...used.labels].filter((c) => !used.prose.includes(c)).join("");
  return [
    ...MATHS.flatMap((face) => {
      const drawn = used.maths[page]?.[`${face.family} ${face.weight} ${face.style}`];
      return drawn ? split(face, drawn) : face;
    }),
    { ...SERIF, characters: used.prose },
    ...split({ ...ITALIC, characters: used.prose }, used.italic[page] ?? " "),
    ...split({ ...SANS, characters: labelsOnly }, used.prose),
    { ...BOLD, characters: used.bold },
    { ...MONO, characters: used.code },
  ];
}

/** From the top of the book. Framework's `dynamicPaths` copies it without renaming. */
export function fileOf({ family, weight, style, source, characters }: Face): string {
  const name = [
    family.replace(/\W/, "_"),
    weight,
    style,
    characters && hash(characters).slice(0, 8),
  ];
  return `generated/fonts/${name.filter(Boolean).join("-")}${characters ? ".woff2" : extname(source)}`;
}

/** The @font-face rules, for a page that lies `top` below the top of the book. */
export function fontFaces(faces: Face[], top: string): string {
  const rules = faces.map((face) => {
    const { family, weight, style, range } = face;
    return `@font-face{font-family:"${family}";font-weight:${weight};font-style:${style};font-display:swap;src:url(${top}${fileOf(face)});${range ? `unicode-range:${range}` : ""}}`;
  });
  return `<style>${rules.join("")}</style>`;
}

export async function writeFonts(faces: Face[]): Promise<void> {
  write("src/generated/katex.css", katexCss.replace(/@font-face\{.*?\}/g, ""));
  const tools = [read("package-lock.json"), read("tools/site/fonts.ts")];
  const files = new Map(faces.map((face) => [`src/${fileOf(face)}`, face]));
  for (const [file, face] of files) {
    const { family, source, characters } = face;
    await unlessFresh(`${file}.stamp`, tools, async () => {
      const whole = readFileSync(join(root, "node_modules", source));
      const options = {
        targetFormat: characters ? ("woff2" as const) : undefined,
        keepAllGlyphs: !characters,
        // Kerning is a fifth of the labels' font, and hardly shows at their size.
        keepFeatures: family === "Book Sans" ? [] : ["kern"],
        noHinting: true,
      };
      // A whole text font is cut too, so that it loses the same ligatures.
      const isReady = !characters && source.endsWith(".woff2");
      write(file, isReady ? whole : await subsetFont(whole, characters ?? "", options));
    });
  }
}
