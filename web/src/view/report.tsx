// Shows a report.html within the page. The library has escaped its text, and the page's policy runs no script of it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import hostStyle from "../style/report.css" with { type: "text" };

function draw(host: HTMLElement, page: string): void {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const summaryOf = (details: Element): string | undefined => details.firstElementChild?.textContent;
  const unfolded = [...root.querySelectorAll("details[open]")].map(summaryOf);

  const report = new DOMParser().parseFromString(page, "text/html");
  report.querySelector("style")?.append(hostStyle);
  report
    .querySelectorAll("details")
    .forEach((details) => (details.open = unfolded.includes(summaryOf(details))));

  // The page has a main part of its own.
  const body = Object.assign(document.createElement("div"), { className: "main" });
  body.append(...report.querySelectorAll("main > *"));
  root.replaceChildren(...report.querySelectorAll("head > style"), body);
}

interface ReportProps {
  page: string;
  name: string;
  /** The page words its warnings about the input itself. */
  isLive?: boolean;
}

export function Report({ page, name, isLive }: ReportProps): JSX.Element {
  const host = useRef<HTMLElement>(null);
  useLayoutEffect(() => draw(host.current as HTMLElement, page), [page]);

  return <article class="report" aria-label={name} data-live={isLive} ref={host} />;
}
