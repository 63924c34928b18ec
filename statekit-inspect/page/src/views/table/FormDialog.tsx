import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Outcome } from "../../game/call";
import { sentence } from "../../model/format";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Prose } from "../../ui/messages";
import { handleKey } from "../../ui/useKeys";

interface Props {
  title: string;
  /** The label of the button that does it. */
  action: string;
  isDangerous?: boolean;
  disabled?: boolean;
  onSubmit: () => Promise<Outcome<unknown>>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog that makes one change. If the game refuses that, it stays open and says why. */
export function FormDialog({ title, action, isDangerous, disabled, onSubmit, onClose, children }: Props): VNode {
  const [error, setError] = useState<string>();
  const isBusy = useRef(false);
  const submit = async (): Promise<void> => {
    if (isBusy.current || disabled) return;
    isBusy.current = true;
    const outcome = await onSubmit();
    isBusy.current = false;
    if ("ok" in outcome) onClose();
    else setError(outcome.error);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <div
        class="fields"
        onInput={() => setError(undefined)}
        onKeyDown={(event) => {
          if (event.target instanceof HTMLInputElement) handleKey(event, { Enter: () => void submit() });
        }}
      >
        {children}
      </div>
      {error !== undefined && (
        <p class="error-text lines" role="alert">
          <Prose text={sentence(error)} />
        </p>
      )}
      <div class="actions">
        <Button label="Cancel" onClick={onClose} />
        <Button
          look={isDangerous ? "danger" : "primary"}
          label={action}
          disabled={disabled}
          onClick={() => void submit()}
        />
      </div>
    </Dialog>
  );
}
