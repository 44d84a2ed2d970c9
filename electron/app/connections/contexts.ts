import { loginFiles, type LoginFile } from '../../../shared/run/connection';
import { failureOf } from '../../../shared/run/failure';
import type { ContextView } from '../../../shared/view/connections';
import { contextNames, readContext, unsupportedNote, type NatsContext } from '../../engine/nats/contexts';
import { parseAddresses } from '../../engine/nats/address';
import { changeConnectionStore, connectionStore } from './store';

const contextId = (name: string): string => `context:${name}`;

function factsOf({ description, settings, files }: NatsContext): ContextView['facts'] {
  const login = settings.password ? `User ${settings.username} and a password` : settings.token && 'A token';
  const facts: [string, string | undefined][] = [
    ['description', description],
    ['login', login],
    ...Object.entries(files).map(([kind, path]): [string, string] => [loginFiles[kind as LoginFile], path]),
    ['JetStream domain', settings.domain],
    ['inbox prefix', settings.inboxPrefix],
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
      const url = parseAddresses(context.settings.url).map((address) => address.url);
      return { ...view, url: url.join(', '), facts: factsOf(context), unsupported: unsupportedNote(context) };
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
