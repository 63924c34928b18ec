import type { VNode } from "preact";
import type { Chart } from "../../model/chart";
import { seconds } from "../../model/format";
import type { LiveObject, Member, Wait } from "../../protocol/objects";
import { Meter, Section, StateChip } from "../../ui/parts";

function Code({ wait: { script, wait, elapsed, event, file, line, source } }: { wait: Wait }): VNode {
  return (
    <div class="wait">
      <div class="fact">
        <span>
          <code>{script}</code> <span class="muted">{wait === 0 ? "at its start" : `at wait ${wait}`}</span>
        </span>
        {elapsed !== null && <span class="number">{seconds(elapsed)}</span>}
      </div>
      {event !== null && (
        <div class="muted">
          <code>{event.name}</code> {event.called ? "has been called" : "has not been called yet"}
        </div>
      )}
      {source !== null && <pre class="source">{source.trim()}</pre>}
      <div class="location muted">{`${file}:${line}`}</div>
    </div>
  );
}

function MemberCard({ chart, member }: { chart: Chart; member: Member }): VNode {
  const { state, authored, region, paused, data, afters, code, locals } = member;
  const role = region === null ? (paused ? "paused on the stack" : "current") : `${paused ? "paused " : ""}region`;
  return (
    <div class="member">
      <div class="fact">
        <span>
          {chart
            .lineage(state)
            .slice(1)
            .reverse()
            .map((family) => (
              <span key={family} class="muted">{`${family} › `}</span>
            ))}
          <StateChip chart={chart} name={state} />
          {authored !== null && ` › ${authored}`}
        </span>
        <span class="muted">{role}</span>
      </div>
      {data.map(({ state, text }) =>
        text === null ? (
          <p key={state} class="muted">
            The data of {state} is not <code>Debug</code>.
          </p>
        ) : (
          <pre key={state}>{text}</pre>
        ),
      )}
      {afters.map(({ state, elapsed }) => (
        <div key={state} class="fact">
          <span>
            <code>after</code> <span class="muted">of {state}</span>
          </span>
          <span class="number">{seconds(elapsed)}</span>
        </div>
      ))}
      {code.map((wait, index) => (
        <Code key={index} wait={wait} />
      ))}
      {locals !== null && (
        <>
          <span class="muted">Locals</span>
          <pre>{locals}</pre>
        </>
      )}
    </div>
  );
}

export function Members({ chart, members }: { chart: Chart; members: Member[] }): VNode {
  return (
    <Section title="States, data and code">
      {members.map((member) => (
        <MemberCard key={member.state} chart={chart} member={member} />
      ))}
    </Section>
  );
}

/** What an object keeps beside its states. */
export function Memory({
  chart,
  object: { timers, disabled, histories },
}: {
  chart: Chart;
  object: LiveObject;
}): VNode {
  return (
    <>
      {timers.length > 0 && (
        <Section title="Timers">
          {timers.map(({ name, left, length, repeats }) => (
            <div key={name} class="fact">
              <span>
                <code>{name}</code>
                {repeats && <span class="tag">repeats</span>}
              </span>
              <span class="verdict number">
                <Meter value={length - left} most={length} />
                {seconds(left)} left
              </span>
            </div>
          ))}
        </Section>
      )}
      {disabled.length > 0 && (
        <Section title="Switched off">
          <code>{disabled.join(", ")}</code>
        </Section>
      )}
      {histories.length > 0 && (
        <Section title="Remembered">
          {histories.map(({ family, state }) => (
            <div key={`${family} ${state}`} class="fact">
              {family}
              <StateChip chart={chart} name={state} />
            </div>
          ))}
        </Section>
      )}
    </>
  );
}
