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
          Waits for the event <code>{event.name}</code>, which {event.called ? "has come" : "has not come yet"}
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
          {authored !== null && (
            <>
              <span class="muted"> › </span>
              <StateChip chart={chart} name={chart.today(authored, authored)} />
            </>
          )}
        </span>
        <span class="muted number">
          {role}
          {!paused && ` · ${member.atLeast ? "≥ " : ""}${seconds(member.seconds)}`}
        </span>
      </div>
      {authored !== null && chart.info.table !== null && !chart.state(authored) && (
        <p class="muted">
          The table has no state <code>{authored}</code>, so it acts as <code>{state}</code>.
        </p>
      )}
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
