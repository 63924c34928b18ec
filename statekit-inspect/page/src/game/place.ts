// The route, with what it leaves out or gets wrong filled in from what the game has.

import { computed } from "@preact/signals";
import { status } from "./connection";
import { route } from "./route";
import { savedTrace } from "./trace";

export const VIEWS = ["class", "objects", "object", "history", "table"] as const;
export type View = (typeof VIEWS)[number];

export const gameName = computed(() => (savedTrace ?? status.value)?.game);
export const classNames = computed(() => (savedTrace ?? status.value)?.classes.map(({ name }) => name) ?? []);
export const tableNames = computed(() => status.value?.tables.map(({ name }) => name) ?? []);

/** The views that have something to show. The first is where the page opens. */
export const openViews = computed((): View[] => {
  if (savedTrace) return classNames.value.length > 0 ? ["history", "class"] : [];
  return VIEWS.filter((view) => (view === "table" ? tableNames : classNames).value.length > 0);
});

function choose<T extends string>(options: T[], wanted: string | undefined): T | undefined {
  return options.find((option) => option === wanted) ?? options[0];
}

export const view = computed(() => choose(openViews.value, route.value.view));
export const className = computed(() => choose(classNames.value, route.value.class));
export const tableName = computed(() => choose(tableNames.value, route.value.table));
export const classSummary = computed(() => status.value?.classes.find(({ name }) => name === className.value));
