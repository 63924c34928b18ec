// Where the user is. It is kept in the URL's fragment beside the token, so that reload and Back work.

import { batch, signal } from "@preact/signals";

const KEYS = ["view", "class", "state", "id", "table", "sheet", "find", "in", "only", "for", "order", "scope"] as const;

/**
 * `state`, `id` and `sheet` are what is picked. `find`, `in`, `only`, `for` and `order` filter the list of objects, and `scope`
 * is whose history is shown.
 */
export type Route = Partial<Record<(typeof KEYS)[number], string>>;

function readFragment(): { token: string | null; route: Route } {
  const fields = new URLSearchParams(location.hash.slice(1));
  const entries = KEYS.filter((key) => fields.has(key)).map((key) => [key, fields.get(key)]);
  return { token: fields.get("token"), route: Object.fromEntries(entries) as Route };
}

export const token = signal(readFragment().token);
export const route = signal(readFragment().route);

/** The URL of this page after a change of route. An `undefined` removes its key. */
export function href(change: Route): string {
  const fields = Object.entries<string | null | undefined>({ token: token.value, ...route.value, ...change });
  const given = fields.filter((field): field is [string, string] => typeof field[1] === "string");
  return `#${new URLSearchParams(given).toString()}`;
}

/** Goes to a place that Back returns from. */
export function go(change: Route): void {
  history.pushState(null, "", href(change));
  route.value = readFragment().route;
}

/** Changes a detail of the present place. */
export function adjust(change: Route): void {
  history.replaceState(null, "", href(change));
  route.value = readFragment().route;
}

/** The change of route to another class, which drops all that was picked in this one. */
export function toClass(name: string): Route {
  return {
    class: name,
    state: undefined,
    id: undefined,
    find: undefined,
    in: undefined,
    only: undefined,
    scope: undefined,
  };
}

export function followFragment(): void {
  const seenTokens = new Set([token.value]);
  addEventListener("hashchange", () => {
    const next = readFragment();
    const isPrintedUrl = next.token !== null && Object.keys(next.route).length === 0;
    batch(() => {
      // A new run's URL keeps the user's place, and Back does not return to the token of an earlier run.
      if (!isPrintedUrl || next.token === token.value) route.value = next.route;
      if (isPrintedUrl || !seenTokens.has(next.token)) token.value = next.token ?? token.value;
    });
    seenTokens.add(next.token);
    adjust({});
  });
}
