import { LoaderResolver } from "@observablehq/framework/dist/loader.js";
import { createMarkdownIt } from "@observablehq/framework/dist/markdown.js";
import type MarkdownIt from "markdown-it";
import plan from "./book.config.js";
import { apiReference } from "./tools/site/api/plugin.js";
import { readBook, sidebar } from "./tools/site/book.js";
import { topOf } from "./tools/site/chapters.js";
import { charactersIn } from "./tools/site/characters.js";
import { replaceClient } from "./tools/site/client.js";
import { earlyScript } from "./tools/site/early.js";
import {
  type Face,
  facesFor,
  fileOf,
  fontFaces,
  WHOLE_FACES,
  writeFonts,
} from "./tools/site/fonts.js";
import { generate, regenerateOnChange } from "./tools/site/generate.js";
import { libraryImports, redirectWhenServed } from "./tools/site/library.js";
import { cover } from "./tools/site/markdown/cover.js";
import { escapeHtml } from "./tools/site/markdown/highlight.js";
import { lab } from "./tools/site/markdown/lab.js";
import { links } from "./tools/site/markdown/links.js";
import { offline, withoutNetwork } from "./tools/site/markdown/offline.js";
import { printValues } from "./tools/site/markdown/printed.js";
import { bookMarkdown } from "./tools/site/markdown/render.js";
import { withoutSolutions } from "./tools/site/markdown/solutions.js";
import { terms } from "./tools/site/markdown/terms.js";
import { prepareBuild } from "./tools/site/prepare-build.js";
import { SEARCH_FILE, searchSections, serveSearch } from "./tools/site/search.js";
import { pageNames } from "./tools/site/source.js";

const book = readBook(plan);
const { title } = book;

// Framework would build every page in src/, even a stray ._page.md, and has no option for it.
const published = pageNames().filter(book.publishes);
LoaderResolver.prototype.findPagePaths = () => published.map((page) => `/${page}`);

// With these, `generate` and `globalStylesheets`, Framework calls no other host.
process.env.OBSERVABLE_TELEMETRY_DISABLE = "true";
globalThis.fetch = withoutNetwork(fetch);
await generate();
const preview = process.argv.includes("preview");
if (preview) regenerateOnChange();
redirectWhenServed(preview);

function markdownIt(md: MarkdownIt): MarkdownIt {
  bookMarkdown(md, book.chapters)
    .use(cover, book)
    .use(apiReference)
    .use(terms, book.pages)
    .use(links, book)
    .use(lab, book)
    .use(libraryImports, "src")
    .use(offline, "src");
  return book.solutions ? md : md.use(withoutSolutions);
}

// The preview leaves a page's numbers to the browser, so it need not wait for loaders.
const typographer = true;
const values = preview
  ? new Map()
  : await prepareBuild(book, createMarkdownIt({ markdownIt, typographer }));
const withValues = (md: MarkdownIt): MarkdownIt =>
  markdownIt(md).use(printValues, values);
serveSearch(() =>
  searchSections(book, createMarkdownIt({ markdownIt: withValues, typographer })),
);
// The preview needs Framework's own client, which reloads a page as it is edited.
const client = preview ? "" : replaceClient();
const characters = preview ? null : charactersIn(published);
const facesOf = (page: string): Face[] =>
  characters ? facesFor(characters, page) : WHOLE_FACES;
const faces = published.flatMap(facesOf);
await writeFonts(faces);

// The preview serves no `dynamicPaths`, but has every file under _file/.
const fontFolder = preview ? "_file/" : "";

export default {
  title,
  root: "src",
  pages: sidebar(book),
  head: ({ path }: { path: string }): string => `
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="/icon.svg" type="image/svg+xml">
    <script>document.documentElement.lang = "en"</script>
    ${earlyScript(path)}
    <script type="module" src="/components/page/focus.js"></script>
    <script type="module" src="/components/page/search/box.js"></script>
    <link rel="search-text" href="${SEARCH_FILE}">
    ${client}
    ${fontFaces(facesOf(path.slice(1)), topOf(path) + fontFolder)}`,
  footer: `${escapeHtml(title)} is free to read, copy and change, under the MIT licence.`,
  style: "style/book.css",
  globalStylesheets: [],
  // Without .nojekyll, GitHub Pages leaves out folders that start with "_".
  dynamicPaths: [
    ...new Set(faces.map((face) => `/${fileOf(face)}`)),
    "/scene.schema.json",
    "/.nojekyll",
  ],
  // Addresses end in .html, so that any static server can serve them.
  preserveExtension: true,
  toc: { label: "On this page" },
  typographer,
  markdownIt: withValues,
};
