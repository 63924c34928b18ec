import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./Icon";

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

export function Notes({ notes }: { notes: string[] | undefined }): VNode {
  return (
    <>
      {notes?.map((note) => (
        <Banner key={note} tone="info">
          {note}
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
      <h2>{title}</h2>
      {children}
    </div>
  );
}
