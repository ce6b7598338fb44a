import type * as real from "obsidian";

type Callback = (...data: never[]) => unknown;

export class Events implements Pick<real.Events, "trigger"> {
  private readonly callbacks = new Map<string, Set<Callback>>();

  on(name: string, callback: Callback): real.EventRef {
    const callbacks = this.callbacks.get(name) ?? new Set();
    this.callbacks.set(name, callbacks.add(callback));
    return { off: () => callbacks.delete(callback) };
  }

  offref(reference: real.EventRef): void {
    (reference as { off: () => void }).off();
  }

  trigger(name: string, ...data: unknown[]): void {
    for (const callback of this.callbacks.get(name) ?? []) callback(...(data as never[]));
  }
}

export function debounce<A extends unknown[]>(callback: (...given: A) => unknown, wait = 0, resetTimer = false) {
  let timer: number | undefined;
  let last: A;
  const cancel = () => (timer = void clearTimeout(timer));
  const run = () => timer !== undefined && (cancel(), callback(...last));
  const call = (...given: A) => {
    last = given;
    if (resetTimer) cancel();
    timer ??= window.setTimeout(run, wait);
  };
  return Object.assign(call, { cancel, run });
}

export class Component implements Pick<real.Component, "register" | "registerEvent" | "unload"> {
  private readonly cleanups: (() => unknown)[] = [];

  onload(): Promise<void> | void {}

  onunload(): void {}

  register(cleanup: () => unknown): void {
    this.cleanups.push(cleanup);
  }

  registerEvent(reference: real.EventRef): void {
    this.register((reference as { off: () => void }).off);
  }

  registerDomEvent(target: EventTarget, name: string, listener: EventListener, options?: AddEventListenerOptions): void {
    target.addEventListener(name, listener, options);
    this.register(() => target.removeEventListener(name, listener, options));
  }

  unload(): void {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    this.onunload();
  }
}
