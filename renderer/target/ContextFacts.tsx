import { Fragment, type ReactElement } from 'react';
import type { ContextView } from '../../shared/view/connections';
import { main } from '../ipc/requests';
import { Checkbox } from '../ui/Checkbox';
import { Callout } from '../ui/status';

export function ContextFacts({ context }: { readonly context: ContextView }): ReactElement {
  const { name, url, facts, unsupported, failure } = context;
  return (
    <div className="connection-fields">
      <p className="soft">
        <strong>{name}</strong> is a context of the nats command. Change it with{' '}
        <span className="mono">nats context edit</span>.
      </p>
      {failure ? (
        <Callout tone="bad" next={failure.next} code={failure.code}>
          {failure.message}
        </Callout>
      ) : (
        <dl className="context-facts selectable">
          {[['URL', url], ...facts].map(([label, value]) => (
            <Fragment key={label}>
              <dt className="field-label">{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {unsupported && <Callout tone="caution">{unsupported}</Callout>}
      <Checkbox
        isSelected={context.confirmsPublishing}
        onChange={(confirmsPublishing) => void main.guardContext({ name, confirmsPublishing })}
      >
        Confirm before publishing
      </Checkbox>
    </div>
  );
}
