import type { ComponentChildren, VNode } from "preact";
import { sentence } from "../model/format";
import { Button } from "./Button";
import { Icon, type IconName } from "./Icon";

/** A message, in which what stands between backticks is code. */
export function Prose({ text }: { text: string }): VNode {
  return (
    <>{text.split(/`([^`\n]*)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}

interface BannerProps {
  tone: "info" | "warning" | "error";
  children: ComponentChildren;
  actions?: ComponentChildren;
}

export function Banner({ tone, children, actions }: BannerProps): VNode {
  return (
    <div class={`banner ${tone}`} role={tone === "info" ? "status" : "alert"}>
      {tone !== "info" && <Icon name="warning" />}
      <div class="banner-text">{children}</div>
      {actions}
    </div>
  );
}

/** One of the game's refusals. */
export function Refusal({ error, onDismiss }: { error: string | undefined; onDismiss?: () => void }): VNode | null {
  if (error === undefined) return null;
  return (
    <Banner tone="error" actions={onDismiss && <Button look="bare" icon="close" label="Dismiss" onClick={onDismiss} />}>
      <Prose text={sentence(error)} />
    </Banner>
  );
}

export function Notes({ notes }: { notes: string[] | undefined }): VNode {
  return (
    <>
      {notes?.map((note) => (
        <Banner key={note} tone="info">
          <Prose text={note} />
        </Banner>
      ))}
    </>
  );
}

/** Stands where there is nothing to show. */
export function Empty({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>
        <Prose text={title} />
      </h2>
      {children}
    </div>
  );
}
