import type { VNode } from "preact";
import { savedTrace } from "../game/trace";
import { Dialog } from "../ui/Dialog";

const SHORTCUTS: Record<string, [keys: string, meaning: string][]> = {
  Everywhere: [
    ["1 2 3 4 5", "the views"],
    ["[ ]", "previous or next class or table"],
    ["/", "search"],
    ["J K", "down or up the list"],
    ["P", "pause or resume"],
    [".", "run one tick"],
    ["T", "light or dark"],
    ["Esc", "leave a field, or drop the pick"],
  ],
  Table: [
    ["↑ ↓ ← →", "from cell to cell"],
    ["Enter", "apply the value"],
    ["Shift+Enter", "new line"],
    ["Alt+↑ Alt+↓", "nudge a number"],
    ["Ctrl+I", "reset to inherited"],
    ["Ctrl+Z", "undo"],
    ["Ctrl+Shift+Z", "redo"],
    ["Ctrl+S", "save"],
    ["N", "a new state"],
  ],
  Graph: [
    ["+ -", "zoom"],
    ["F", "show all"],
    ["X", "fold or unfold the picked family"],
    ["Z", "fold or unfold all"],
    ["↑ ↓ ← →", "pan, while it has the focus"],
  ],
  "Class and Object": [
    ["B", "pause on entry, or when it moves"],
    ["O", "list the state’s objects"],
    ["G", "pick a state to force, then Enter"],
    ["H", "the object’s history"],
  ],
  History: [
    ["← →", "step back or forward"],
    ["L", "follow the game again"],
    ["H", "this object alone"],
    ["O", "open the object"],
    ["Ctrl+S", "save the trace"],
  ],
};

export function Help({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div class="shortcuts" tabIndex={-1} autofocus>
        {Object.entries(SHORTCUTS).map(([title, shortcuts]) => (
          <section key={title}>
            <h3>{title}</h3>
            {shortcuts.map(([keys, meaning]) => (
              <div key={keys} class="fact">
                {meaning}
                <span class="keys">
                  {keys.split(" ").map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </span>
              </div>
            ))}
          </section>
        ))}
      </div>
      <p class="muted">
        On a Mac, ⌘ does for Ctrl.{" "}
        {!savedTrace && (
          <a href="/LICENSES.txt" target="_blank">
            Licences
          </a>
        )}
      </p>
    </Dialog>
  );
}
