import { loginFiles } from '../../../shared/run/connection';
import { failureOf } from '../../../shared/run/failure';
import type { ContextView } from '../../../shared/view/connections';
import { describeReference, referenceOf } from '../../engine/nats/contexts/reference';
import { loginKeysOf, urlOfContext } from '../../engine/nats/contexts/target';
import {
  contextNames,
  type ContextKey,
  readContext,
  unknownKeysNote,
  type NatsContext,
} from '../../engine/nats/contexts/read';
import { parseAddresses } from '../../engine/nats/address';
import { changeConnectionStore, connectionStore } from './store';

const contextId = (name: string): string => `context:${name}`;

const labels: { readonly [Key in ContextKey]?: string } = {
  ...loginFiles,
  user_jwt: 'user JWT',
  user_seed: 'user seed',
};

function factsOf(context: NatsContext): ContextView['facts'] {
  const { settings, tlsFirst } = context;
  const facts: [string, string | undefined][] = [
    ['description', settings.description],
    ...loginKeysOf(context).map((key): [string, string | undefined] => [
      labels[key] ?? key,
      key === 'user' ? settings.user : describeReference(referenceOf(key, settings[key] ?? '')),
    ]),
    ['TLS', tlsFirst ? 'Handshake first' : undefined],
    ['JetStream domain', settings.jetstream_domain],
    ['JetStream API prefix', settings.jetstream_api_prefix],
    ['inbox prefix', settings.inbox_prefix],
  ];
  return facts.flatMap(([label, value]) => (value ? [[label, value] as const] : []));
}

/** What may be shown of the contexts as they are on disk now. */
export function contextViews(): ContextView[] {
  return contextNames().map((name) => {
    const confirmsPublishing = connectionStore().guardedContexts.includes(name);
    const view = { id: contextId(name), name, confirmsPublishing };
    try {
      const context = readContext(name);
      const url = parseAddresses(urlOfContext(context)).map((address) => address.url);
      return { ...view, url: url.join(', '), facts: factsOf(context), unsupported: unknownKeysNote(context) };
    } catch (error) {
      return { ...view, url: '', facts: [], failure: failureOf(error) };
    }
  });
}

export function guardContext({
  name,
  confirmsPublishing,
}: Pick<ContextView, 'name' | 'confirmsPublishing'>): void {
  const others = connectionStore().guardedContexts.filter((guarded) => guarded !== name);
  changeConnectionStore(contextId(name), {
    guardedContexts: confirmsPublishing ? [...others, name] : others,
  });
}
