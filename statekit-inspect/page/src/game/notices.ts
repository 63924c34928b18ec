import { signal } from "@preact/signals";

export interface Notice {
  tone: "info" | "error";
  text: string;
  details?: string[];
}

/** Messages that stay until they are dismissed. */
export const notices = signal<Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.value.filter(({ text }) => text !== notice.text), notice];
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}
