import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../tools/site/paths.js";
import { Block } from "../browser/support/block.js";
import { open, PAUSED } from "../browser/support/book.js";
import { swap } from "../browser/support/code.js";

const COPIED = [
  "lib",
  "addons",
  "src",
  "data",
  "tools",
  "book.config.ts",
  "observablehq.config.ts",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

const PAGE = `# Draft

Old prose.

::: figure spring
\`\`\`ts
import scene from "scenes/draft.json";
import { createSimulation } from "springbook";
import { figure, note } from "springbook/page";
const spring = createSimulation(scene);
spring.advance(1);
export default figure(spring, { show: () => note(\`old \${spring.positions[0].toFixed(2)}\`) });
\`\`\`
:::

::: listing rk4 lib/solvers/rk4.ts#step
:::

::: diagram turning
![A circle.](./diagrams/turning.ts) A caption.
:::

\`\`\`js
import scene from "scenes/draft.json";
import { createSimulation } from "springbook";
const own = createSimulation(scene);
own.advance(1);
display(html\`<b id="own">\${own.positions[0].toFixed(2)}</b>\`);
\`\`\`
`;
const SCENE = `{
  "particles": [{ "position": [0, 0, 0], "velocity": [2, 0, 0], "mass": 1 }],
  "solver": { "type": "rk4", "dt": 0.01 }
}`;

/** Given port 0, Framework would not say which port it got. */
async function freePort(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return String(port);
}

/** Previews a copy of the checkout that has one more page. */
async function preview(): Promise<{ folder: string; book: string }> {
  const folder = mkdtempSync(join(tmpdir(), "springbook-"));
  for (const name of COPIED)
    cpSync(join(root, name), join(folder, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"), "junction");
  writeFileSync(join(folder, "src/draft.md"), PAGE);
  writeFileSync(join(folder, "data/scenes/draft.json"), SCENE);

  const port = await freePort();
  const cli = "node_modules/@observablehq/framework/dist/bin/observable.js";
  const child = spawn(process.execPath, [cli, "preview", "--no-open", "--port", port], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exit;
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const address = /http:\/\/127\.0\.0\.1:\d+\//;
  await expect.poll(() => output).toMatch(address);
  return { folder, book: String(output.match(address)) };
}

test("the preview follows prose, a cell, the library, a scene, a drawing and a component", async () => {
  const { folder, book } = await preview();
  function edit(file: string, from: string, to: string): void {
    const path = join(folder, file);
    writeFileSync(path, swap(readFileSync(path, "utf8"), from, to));
  }
  const page = await open("draft", { ...PAUSED, book });
  const [figure, listing] = [new Block(page, "spring"), new Block(page, "rk4")];
  await figure.shows(".remark", "old 2.00");
  const own = (text: string) => page.locator("#own", { hasText: text }).waitFor();
  await own("2.00");

  edit("src/draft.md", "Old prose.", "New prose.");
  await page.getByText("New prose.").waitFor();

  edit("src/draft.md", "`old ", "`new ");
  await figure.shows(".remark", "new 2.00");

  edit("lib/solvers/rk4.ts", "h / 6", "h / 12");
  await figure.shows(".remark", "new 1.00");
  await listing.shows(".cm-content", "h / 12");
  await own("1.00");

  edit("data/scenes/draft.json", "[2, 0, 0]", "[6, 0, 0]");
  await figure.shows(".remark", "new 3.00");
  await own("3.00");

  edit("src/diagrams/turning.ts", "{centre}", "{middle}");
  await page.locator("#turning", { hasText: "middle" }).scrollIntoViewIfNeeded();
  await page.locator("#turning .handle").press("ArrowLeft");
  expect(await page.textContent("#turning .drawing")).toMatch(/middle$/);
  await figure.root.scrollIntoViewIfNeeded();

  edit("src/components/page/figure/player.ts", 'button("Step"', 'button("Nudge"');
  await figure.shows("button.step", "Nudge");

  edit(
    "src/components/sandbox/api/parts.ts",
    "String(text)",
    "String(text).toUpperCase()",
  );
  await figure.shows(".remark", "NEW 3.00");

  // Each reload took down what the one before had made.
  expect(await page.locator("iframe").count()).toBe(1);
  expect(await listing.find(".code-bar").count()).toBe(1);
  await figure.press("Play");
  await expect.poll(() => figure.time()).toBeGreaterThan(1.1);
});
