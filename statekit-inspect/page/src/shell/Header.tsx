import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { gameName, openViews, view, VIEWS } from "../game/place";
import { go, href } from "../game/route";
import { savedTrace } from "../game/trace";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useKeys } from "../ui/useKeys";
import { Help } from "./Help";
import { toggleTheme } from "./theme";
import { Transport } from "./Transport";

const TITLES = { class: "Class", objects: "Objects", object: "Object", history: "History", table: "Table" };

export function Header(): VNode {
  const [isHelping, setHelping] = useState(false);
  const tabs = VIEWS.map((name, index) => ({ name, key: String(index + 1) })).filter(({ name }) =>
    openViews.value.includes(name),
  );
  useKeys({
    ...Object.fromEntries(tabs.map(({ name, key }) => [key, () => go({ view: name })])),
    "?": () => setHelping(true),
    t: toggleTheme,
  });
  return (
    <header>
      <div class="brand">
        <Icon name="logo" />
        <span class="clip">{gameName.value ?? "statekit"}</span>
      </div>
      <nav class="tabs" aria-label="Views">
        {tabs.map(({ name, key }) => (
          <a
            key={name}
            href={href({ view: name })}
            aria-current={name === view.value}
            title={`${TITLES[name]} (${key})`}
          >
            <Icon name={name} />
            {TITLES[name]}
          </a>
        ))}
      </nav>
      <span class="spacer" />
      {savedTrace ? <span class="pulse">Saved trace</span> : <Transport />}
      <Button look="bare" icon="theme" label="Light or dark" shortcut="T" onClick={toggleTheme} />
      <Button look="bare" icon="help" label="Keyboard shortcuts" shortcut="?" onClick={() => setHelping(true)} />
      {isHelping && <Help onClose={() => setHelping(false)} />}
    </header>
  );
}
