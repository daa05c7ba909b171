/** Makes an element. A string child is always text, never markup. */
export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function svgElement(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** Like `replaceChildren`, but a child that stays is not touched, so it keeps the focus. */
export function setChildren(parent: Element, children: Element[]): void {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, i) => {
    const there = parent.children[i] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

export function button(
  label: string,
  onclick: () => void,
  className = "",
): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** A message in a box. Its `tone` is "" for a warning, or "good", "caution" or "error". */
export function notice(tone: string, ...children: (Node | string)[]): HTMLElement {
  return element("div", { className: `notice ${tone}` }, ...children);
}

export function loadFailure(error: unknown): HTMLElement {
  const text = `This did not load (${messageOf(error)}). Reload the page to try again.`;
  return notice("error", text);
}

export function details(
  summary: string,
  ...children: (Node | string)[]
): HTMLDetailsElement {
  return element("details", {}, element("summary", {}, summary), ...children);
}

/** Leaves the same words alone, which a screen reader would otherwise read again. */
export function setNotices(parent: Element, notices: Element[]): void {
  const text = notices.map(({ textContent }) => textContent).join("");
  if (text !== parent.textContent) parent.replaceChildren(...notices);
}

/** Finds a part of a block that the build always writes. */
export function find(block: Element, selector: string): HTMLElement {
  const found = block.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The block #${block.id} has no ${selector}.`);
  return found;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Aborts when Framework settles a page's `invalidation`, as it does on hot reload. */
export function signalOf(invalidation: Promise<unknown>): AbortSignal {
  const controller = new AbortController();
  invalidation.then(() => controller.abort());
  return controller.signal;
}

/** Skips unchanged text, which would cause a layout and be read out again by a screen reader. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
