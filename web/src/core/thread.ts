import { wrap, type Remote } from "comlink";
import { Refusal } from "./refusal";
import type { Message, Progress } from "./types";
import type { Calls } from "./worker";

/** The build fills it in. */
declare const WORKER_SCRIPT: string;

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export type Call<T> = (library: Remote<Calls>) => Promise<T>;

interface Panic {
  message: string;
  /** As JSON, if the fault is a file's. */
  refusal?: string;
}

function refusalIn(json: string): Refusal {
  return new Refusal((JSON.parse(json) as { messages: Message[] }).messages);
}

function forbidden(): Refusal {
  const help = "Save the page, and open it from your own disk";
  return Refusal.of("the site that shows this page does not let it start workers", help);
}

function startWorker(): Worker {
  try {
    return new Worker(script);
  } catch {
    throw forbidden();
  }
}

/** One worker. It hears nothing while it works, so the only way to interrupt it is to dismiss it. */
export class Thread {
  onProgress?: (progress: Progress) => void;

  private readonly worker = startWorker();
  private readonly library = wrap<Calls>(this.worker);
  private readonly started: Promise<void>;
  private readonly waiting = new Set<(reason: Error) => void>();
  private panic?: Panic;
  /** Why it is gone. */
  private end?: Error;

  constructor(module: WebAssembly.Module) {
    this.worker.addEventListener(
      "message",
      ({ data }: MessageEvent<{ progress?: Progress; panic?: Panic }>) => {
        if (data.progress) this.onProgress?.(data.progress);
        this.panic ??= data.panic;
      },
    );

    // Only a script that has run can fail with a message.
    this.worker.addEventListener("error", ({ message }) =>
      this.dismiss(message ? this.breakdown(message) : forbidden()),
    );
    this.started = this.library.start(module);
  }

  get isAlive(): boolean {
    return !this.end;
  }

  call<T>(call: Call<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;

      const fail = (thrown: unknown): void => {
        if (typeof thrown !== "string") this.dismiss(this.breakdown(String(thrown)));
        else reject(refusalIn(thrown));
      };

      this.waiting.add(reject);
      void this.started
        .then(() => call(this.library))
        .then(resolve, fail)
        .finally(() => this.waiting.delete(reject));
    });
  }

  dismiss(reason = new Error("the worker was dismissed")): void {
    this.end ??= reason;
    this.worker.terminate();
    this.waiting.forEach((reject) => reject(reason));
  }

  /** A library that is refused memory halts without a panic. */
  private breakdown(cause: string): Refusal {
    if (this.panic?.refusal) return refusalIn(this.panic.refusal);

    return this.panic
      ? Refusal.of(
          `fracas has a fault: ${this.panic.message}`,
          "Please report it, with a link to this set-up",
        )
      : Refusal.of(
          `this needs more memory than the browser gives (${cause})`,
          "Vary fewer keys or values under Design",
        );
  }
}
