import type { JSX } from "preact";

/** Strokes on a grid of 16. */
const STROKES = {
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  remove: "M4 4l8 8M12 4l-8 8",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  open: "M2 4v9h12V5.5H8L6.5 3.5H2z",
  share: "M8 10V2M5 5l3-3 3 3M3 9v5h10V9",
  download: "M8 2v8M5 7l3 3 3-3M3 13.5h10",
  pin: "M6 2h4M6.5 2v4.5L4 10h8L9.5 6.5V2M8 10v4",
  rename: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  stop: "M4 4h8v8H4z",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

interface IconButtonProps {
  name: IconName;
  label: string;
  disabled?: boolean;
  onClick: (event: MouseEvent) => void;
}

export function IconButton({ name, label, disabled, onClick }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="bare" aria-label={label} title={label} {...{ disabled, onClick }}>
      <Icon name={name} />
    </button>
  );
}
