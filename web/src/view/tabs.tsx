import type { JSX } from "preact";

export interface Option {
  id: string;
  name: string;
  about?: string;
  hasErrors?: boolean;
}

interface TabsProps {
  label: string;
  /** Of the panel that they change. */
  panel: string;
  options: Option[];
  chosen: string | undefined;
  choose: (id: string) => void;
}

/** They are one stop for the Tab key, and the arrows move among them. */
export function Tabs({ label, panel, options, chosen, choose }: TabsProps): JSX.Element {
  const place = Math.max(
    0,
    options.findIndex(({ id }) => id === chosen),
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const to = new Map(Object.entries({ ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 })).get(
      event.key,
    );
    if (to === undefined || event.altKey) return;

    const tab = [...(event.currentTarget as HTMLElement).querySelectorAll("button")].at(to % options.length);
    event.preventDefault();
    tab?.focus();
    tab?.click();
  };

  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {options.map(({ id, name, about, hasErrors }, at) => (
        <button
          key={id}
          type="button"
          role="tab"
          title={about}
          aria-selected={id === chosen}
          aria-controls={panel}
          tabIndex={at === place ? 0 : -1}
          onClick={() => choose(id)}
        >
          {name}
          {hasErrors && <span class="dot" title="It has an error" />}
        </button>
      ))}
    </div>
  );
}
