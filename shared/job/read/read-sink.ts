import { word } from '../../hocon/write/plain';
import type { Output } from '../../pipeline/output';
import type { Target } from '../../run/target';
import { isBlank, javaTrim } from '../../schema/java-text';
import type { Block } from '../../options/block';
import type { Sink } from '../job';
import { defaultMapping, readMapping, type InputSchema } from './read-mapping';

function given(sink: Block, name: string): string | undefined {
  const value = sink.value(name);
  if (value?.kind === 'object' || value?.kind === 'list') {
    sink.findings.error(value, 'bad-option', `${name} must be text in quotes.`);
    return undefined;
  }
  const text = sink.text(name);
  return isBlank(text) ? undefined : text;
}

function readTarget(sink: Block): Target {
  const { findings } = sink;
  const [url, username, password, token] = ['url', 'username', 'password', 'token'].map((name) =>
    given(sink, name),
  );
  const keyOf = (name: string): Block['at'] => sink.entry(name)?.key ?? sink.at;
  if (url === undefined) {
    findings.error(
      sink.rangeOf('url'),
      'missing-option',
      'NatsJetStream needs a url, such as "nats://127.0.0.1:4222".',
      findings.fixes.set('Use a server on this machine', sink.object, 'url', 'nats://127.0.0.1:4222'),
    );
  }
  if (token !== undefined && (username ?? password) !== undefined) {
    const login = ['username', 'password'].filter((name) => sink.entry(name));
    findings.errorWithChoices(
      keyOf('token'),
      'conflicting-login',
      'token cannot be used together with username and password. Keep one way to log in.',
      [
        findings.fixes.remove('Remove the token', [keyOf('token')]),
        findings.fixes.remove(`Remove the ${login.join(' and ')}`, login.map(keyOf)),
      ],
    );
  } else if ((username === undefined) !== (password === undefined)) {
    const [present, absent] = username === undefined ? ['password', 'username'] : ['username', 'password'];
    findings.error(
      keyOf(present),
      'incomplete-login',
      `${present} needs a ${absent} beside it. Give both or neither.`,
    );
  }
  return { url: javaTrim(url ?? ''), username: username && javaTrim(username), password, token };
}

function checkSubject(sink: Block, subject: string): void {
  const at = sink.rangeOf('subject');
  if (/\$\{[^}]*\}/.test(subject)) {
    sink.findings.warning(
      at,
      'unfilled-variable',
      'The subject holds a variable that has no value, so it is sent as written. Give it one with -i, or a default as ${name:default}.',
    );
  } else if (/[*>]/.test(subject)) {
    sink.findings.warning(
      at,
      'wildcard-subject',
      'A wildcard matches nothing in a publish: messages are stored under this very subject.',
    );
  }
}

function checkJsonOptions(sink: Block, subject: string | undefined): void {
  const { findings } = sink;
  if (subject === undefined)
    findings.error(
      sink.rangeOf('subject'),
      'missing-option',
      'In JSON format the sink needs a subject, such as "orders.created".',
    );
  for (const name of ['native_format_fields', 'include_row_kind_header']) {
    const ignored = sink.entry(name);
    if (ignored)
      findings.warning(
        ignored.key,
        'native-option-ignored',
        `${name} is ignored in JSON format. Set format = native to use it.`,
        findings.fixes.set('Set format to native', sink.object, 'format', word('native')),
      );
  }
}

function readOutput(sink: Block, input: InputSchema): Output {
  const isNative = sink.text('format') === 'native';
  const subject = javaTrim(given(sink, 'subject') ?? '') || undefined;
  if (subject !== undefined) checkSubject(sink, subject);
  if (!isNative) {
    checkJsonOptions(sink, subject);
    return { kind: 'json', subject };
  }
  const mapping = readMapping(sink, input, subject !== undefined);
  return {
    kind: 'native',
    subject,
    mapping,
    hasDefaultMapping: mapping === defaultMapping,
    includeRowKindHeader: sink.isOn('include_row_kind_header'),
  };
}

/** Validates a NatsJetStream block by the connector's rules, in the connector's order. */
export function readSink(sink: Block, input: InputSchema): Omit<Sink, 'name' | 'inputs' | 'inputFields'> {
  sink.reportUnknown();
  const target = readTarget(sink);
  const output = readOutput(sink, input);
  return { block: sink.object, fields: input.fields, hasWholeSchema: input.isWhole, target, output };
}
