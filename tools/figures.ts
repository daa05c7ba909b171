// npm run picture -- PAGE FIGURE [STILL]...   makes chapters' pictures for the cover
// npm run sizes -- [PAGE...]                  records the room that loading figures keep

import { createCanvas, loadImage } from "@napi-rs/canvas";
import { readConfig } from "@observablehq/framework/dist/config.js";
import { PreviewServer } from "@observablehq/framework/dist/preview.js";
import type { Page } from "playwright-core";
import { launchChromium } from "./browser/chromium.js";
import { readPages } from "./site/pages.js";
import { write } from "./site/paths.js";
import { PICTURE, pictureOf, sizesFile } from "./site/pictures.js";

const [WIDE, PHONE] = [1280, 375];
const SETTLED = ".output[data-state][aria-busy=false]:not(:has(.job.running))";

const pages = readPages();

function figuresOf(name: string): string[] {
  const page = pages.find((page) => page.name === name);
  if (!page) throw new Error(`"${name}" is not a page in book.config.ts`);
  return page.blocks.filter(({ kind }) => /figure|cell/.test(kind)).map(({ id }) => id);
}

// Text, because tsx adds helpers to functions that the page would not have.
const POSE = (id: string, still?: string): string => `(async () => {
  const block = document.getElementById("${id}");
  ${still ? `block.dataset.print = ${JSON.stringify(still)};` : ""}
  const { name } = performance.getEntriesByType("resource").find((r) => r.name.includes("print/pose.js"));
  await (await import(name)).pose(block, new AbortController().signal);
})()`;

async function savePicture(page: Page, name: string, id: string, still?: string) {
  const block = page.locator(`#${id}`);
  await block.scrollIntoViewIfNeeded();
  if (figuresOf(name).includes(id)) {
    await block.locator(".output[data-state=ready]").waitFor();
    await page.evaluate(POSE(id, still));
  }
  await page.addStyleTag({
    content: ".handle { visibility: hidden } .block { border-radius: 0 }",
  });
  for (const theme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme: theme });
    // A cell's own canvas is drawn again in its worker.
    await page.waitForTimeout(300);
    const drawn = block.locator(":is(canvas, .chart, .panel):visible").first();
    write(`src/${pictureOf(name, theme)}`, await thumbnail(await drawn.screenshot()));
    console.log(`Wrote src/${pictureOf(name, theme)}`);
  }
}

/** Fits what is drawn to the picture. A scene that fills its frame is cropped instead. */
async function thumbnail(png: Buffer): Promise<Buffer> {
  const image = await loadImage(png);
  // The figure's edge may have its border.
  const [width, height] = [image.width - 8, image.height - 8];
  const whole = createCanvas(width, height).getContext("2d");
  whole.drawImage(image, -4, -4);
  const { data } = whole.getImageData(0, 0, width, height);
  let [left, right, top, bottom] = [width, 0, height, 0];
  let marked = 0;
  for (let i = 0; i < width * height; i++) {
    if ([0, 1, 2].every((c) => Math.abs(data[4 * i + c] - data[c]) < 48)) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    marked++;
  }
  if (!marked) throw new Error("the figure is blank");
  const scales = [PICTURE.width / (right - left), PICTURE.height / (bottom - top)];
  const isFull = marked > (width * height) / 4;
  if (isFull) [left, right, top, bottom] = [0, width, 0, height];
  const scale = isFull
    ? Math.max(PICTURE.width / width, PICTURE.height / height)
    : 0.9 * Math.min(...scales);
  const canvas = createCanvas(PICTURE.width, PICTURE.height);
  const context = canvas.getContext("2d");
  context.fillStyle = `rgb(${data.slice(0, 3).join()})`;
  context.fillRect(0, 0, PICTURE.width, PICTURE.height);
  context.translate(PICTURE.width / 2, PICTURE.height / 2);
  context.scale(scale, scale);
  context.imageSmoothingQuality = "high";
  context.drawImage(whole.canvas, -(left + right) / 2, -(top + bottom) / 2);
  return canvas.encode("webp", 72);
}

async function saveSizes(page: Page, name: string): Promise<void> {
  const sizes: Record<string, number[]> = {};
  for (const width of [WIDE, PHONE]) {
    await page.setViewportSize({ width, height: 900 });
    for (const id of figuresOf(name)) {
      const block = page.locator(`#${id}`);
      // A prediction's figure is hidden until the reader has answered.
      if (!(await block.isVisible())) continue;
      await block.scrollIntoViewIfNeeded();
      // A long job has its size once it shows a chart or table, even without all its data.
      await block.locator(`${SETTLED}, .output :is(.chart, .table)`).first().waitFor();
      await block
        .locator(SETTLED)
        .waitFor({ timeout: 1000 })
        .catch(() => {});
      if (width === PHONE) await page.waitForTimeout(100);
      const box = await block.locator(".output").boundingBox();
      sizes[id] = [...(sizes[id] ?? []), Math.round(box?.height ?? 0)];
    }
  }
  const lines = Object.entries(sizes).map(
    ([id, two]) => `  "${id}": [${two.join(", ")}]`,
  );
  if (lines.length) write(sizesFile(name), `{\n${lines.join(",\n")}\n}\n`);
  console.log(`Measured ${lines.length} figures of ${name}`);
}

/** What to do on each page. */
function jobsOf([command, ...words]: string[]): [
  string,
  (page: Page) => Promise<void>,
][] {
  if (command === "sizes") {
    const names = words.length ? words : pages.map(({ name }) => name);
    return names
      .filter((name) => figuresOf(name).length)
      .map((name) => [name, (page) => saveSizes(page, name)]);
  }
  const [name, id, ...rest] = words;
  const still = pages.some((page) => page.name === rest[0]) ? undefined : rest.shift();
  if (!id) throw new Error("write: npm run picture -- PAGE FIGURE [STILL]");
  const figures = figuresOf(name);
  const isDiagram = pages
    .find((page) => page.name === name)
    ?.tokens.some(({ info }) => info.trim() === `diagram ${id}`);
  if (!figures.includes(id) && !isDiagram)
    throw new Error(`src/${name}.md has no figure "${id}". Try ${figures.join(", ")}`);
  const others = rest.length ? jobsOf([command, ...rest]) : [];
  return [[name, (page) => savePicture(page, name, id, still)], ...others];
}

try {
  const jobs = jobsOf(process.argv.slice(2));
  // The config prepares a preview, and not a build, when it sees this word.
  process.argv.push("preview");
  await readConfig();
  const options = { hostname: "127.0.0.1", port: 0, verbose: false };
  const { server } = await PreviewServer.start(options);
  const { port } = server.address() as { port: number };
  const browser = await launchChromium();
  try {
    for (const [name, job] of jobs) {
      const page = await browser.newPage({
        // On a narrow page, a figure's lines and labels are large enough to shrink.
        viewport: { width: process.argv[2] === "sizes" ? WIDE : 480, height: 900 },
        deviceScaleFactor: process.argv[2] === "sizes" ? 1 : 2,
        reducedMotion: "reduce",
      });
      // The first visit may have to wait for a loader.
      page.setDefaultTimeout(180_000);
      await page.addInitScript("performance.setResourceTimingBufferSize(1e4)");
      await page.goto(`http://127.0.0.1:${port}/${name}.html`);
      await job(page);
      await page.close();
    }
  } finally {
    await browser.close();
  }
  process.exit(0);
} catch (error) {
  console.error(Object(error).message);
  process.exit(1);
}
