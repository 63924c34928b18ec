import type { VNode } from "preact";
import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  onClick: () => void;
  icon?: IconName;
  /** A `bare` button shows its icon alone. */
  look?: "primary" | "danger" | "bare";
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  tabIndex?: number;
}

export function Button({ label, icon, look, shortcut, pressed, ...rest }: Props): VNode {
  return (
    <button
      type="button"
      class={classes("button", look)}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-pressed={pressed}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {look !== "bare" && <span>{label}</span>}
    </button>
  );
}
