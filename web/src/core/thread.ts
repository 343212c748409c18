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

/** One worker. It hears nothing while it works, so the only way to interrupt it is to dismiss it. */
export class Thread {
  isAlive = true;
  onProgress?: (progress: Progress) => void;

  private readonly worker = new Worker(script);
  private readonly library = wrap<Calls>(this.worker);
  private readonly started: Promise<void>;
  private readonly waiting = new Set<(reason: Error) => void>();
  private panic?: Panic;

  constructor(module: WebAssembly.Module) {
    this.worker.addEventListener(
      "message",
      ({ data }: MessageEvent<{ progress?: Progress; panic?: Panic }>) => {
        if (data.progress) this.onProgress?.(data.progress);
        this.panic ??= data.panic;
      },
    );
    this.worker.addEventListener("error", (event) => this.dismiss(this.breakdown(event.message)));
    this.started = this.library.start(module);
  }

  call<T>(call: Call<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (!this.isAlive) throw new Error("the worker is gone");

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
    this.isAlive = false;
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
          "Vary fewer keys or values, or use the fracas command",
        );
  }
}
