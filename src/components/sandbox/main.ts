// The worker's entry point. The build bundles it, and the page sends it in as text.

import type { Request } from "../protocol/messages.js";
import type { ModuleTable } from "../protocol/modules.js";
import { LOOP_WATCHER } from "../protocol/modules.js";
import { LoopWatcher } from "./loops.js";
import { Session } from "./session.js";

// The page can stop only work that it asked for, so nothing may run between requests.
const DEFERRERS = ["setTimeout", "setInterval", "requestAnimationFrame", "Worker"];

/** The first message holds the modules to lay over the table. A `spare` has time to prepare. */
export function serve(port: MessagePort, table: ModuleTable, spare: boolean): void {
  const session = new Session(table);
  const send = port.postMessage.bind(port);
  const loops = new LoopWatcher(send);
  Reflect.set(globalThis, LOOP_WATCHER, loops.watch.bind(loops));
  Error.stackTraceLimit = 100;
  for (const level of ["log", "info", "warn", "error", "debug", "table"] as const) {
    console[level] = (...values: unknown[]) => session.log(...values);
  }
  for (const name of DEFERRERS) {
    Reflect.set(globalThis, name, function refuse() {
      throw new Error(
        `${name} is not available in a cell. For long work, export a generator.`,
      );
    });
  }

  globalThis.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    session.fail(event.reason);
  });

  const channel = new MessageChannel();
  const nextTask = (): Promise<unknown> =>
    new Promise((resolve) => {
      channel.port2.onmessage = resolve;
      channel.port1.postMessage(null);
    });

  function reply(): void {
    const message = session.takeReply();
    const snapshots = message.frame?.snapshots ?? [];
    send(
      message,
      snapshots.flatMap(({ positions, drawing }) =>
        [positions.buffer, drawing?.picture?.pixels.data.buffer ?? []].flat(),
      ),
    );
  }

  async function answer({ data }: MessageEvent<Request>): Promise<void> {
    loops.beginRequest();
    session.receive(data);
    // The first wait lets the cell's promises run, so an endless chain of them is a
    // hang too. The second lets the browser report any that were rejected.
    await nextTask();
    await nextTask();
    try {
      reply();
    } catch {
      session.fail(
        "The cell's result holds something that is not data, such as a function.",
      );
      reply();
    }
  }

  if (spare) session.preload();
  port.onmessage = ({ data }: MessageEvent<ModuleTable>) => {
    session.replace(data);
    port.onmessage = answer;
  };
}
