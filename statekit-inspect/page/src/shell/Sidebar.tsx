import type { VNode } from "preact";
import { toggleStop } from "../game/commands";
import { status } from "../game/connection";
import { pendingEdits } from "../game/pending";
import { className, classNames, tableName, tableNames, view } from "../game/place";
import { go, href, route, toClass, type Route } from "../game/route";
import { count } from "../model/format";
import type { Stop } from "../protocol/history";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useKeys } from "../ui/useKeys";

function classRoute(name: string): Route {
  const next = view.value === "table" ? "class" : view.value;
  const scope = route.value.scope === "object" && name === className.value ? "object" : "class";
  return {
    ...(name === className.value ? {} : toClass(name)),
    view: next,
    scope: next === "history" ? scope : undefined,
  };
}

function tableRoute(name: string): Route {
  return { view: "table", table: name, sheet: undefined };
}

function stepThrough(by: number): void {
  const [names, current, routeTo] =
    view.value === "table"
      ? [tableNames.value, tableName.value, tableRoute]
      : [classNames.value, className.value, classRoute];
  const next = names.at((names.indexOf(current ?? "") + by) % names.length);
  if (next !== undefined) go(routeTo(next));
}

function describeStop({ class: name, id, state }: Stop): string {
  return `${id === null ? `any ${name}` : `${name} ${id}`} ${state === null ? "moves" : `enters ${state}`}`;
}

export function Sidebar(): VNode {
  const { classes = [], tables = [], stops = [] } = status.value ?? {};
  useKeys({ "[": () => stepThrough(-1), "]": () => stepThrough(1) });
  return (
    <div class="sidebar">
      {classNames.value.length > 0 && (
        <nav aria-label="Classes">
          <h3>Classes</h3>
          {classNames.value.map((name, index) => (
            <a
              key={name}
              href={href(classRoute(name))}
              aria-current={view.value !== "table" && name === className.value}
            >
              <span class="clip">{name}</span>
              {classes[index] && <span class="number muted">{count(classes[index].objects)}</span>}
            </a>
          ))}
        </nav>
      )}
      {tables.length > 0 && (
        <nav aria-label="Tables">
          <h3>Tables</h3>
          {tables.map(({ name, unsaved, hasProblem }) => (
            <a
              key={name}
              href={href(tableRoute(name))}
              aria-current={view.value === "table" && name === tableName.value}
            >
              <span class="clip">{name}</span>
              {hasProblem && (
                <span class="error-text" title="Its file has a problem">
                  <Icon name="warning" />
                </span>
              )}
              {(unsaved > 0 || pendingEdits.value.some(({ site }) => site.table === name)) && (
                <span class="dot" title="It has unsaved edits" />
              )}
            </a>
          ))}
        </nav>
      )}
      {stops.length > 0 && (
        <section aria-label="Stops">
          <h3>Pause when</h3>
          {stops.map((stop) => (
            <div key={JSON.stringify(stop)} class="stop-row">
              <span>{describeStop(stop)}</span>
              <Button
                look="bare"
                icon="close"
                label={`Remove the stop: ${describeStop(stop)}`}
                onClick={() => toggleStop(stop)}
              />
            </div>
          ))}
        </section>
      )}
    </div>
  );
}
