import { word, type PlainValue } from '../../shared/hocon/write/plain';
import type { SandboxStream } from '../../shared/job/bench';
import { streamOption } from '../../shared/job/catalogue/streams';
import type { Option } from '../../shared/options/option';
import { parseScalar } from '../../shared/options/option-value';
import { patternFailure } from '../../shared/message/subject';
import { plainData } from '../../shared/edit/stream-declaration';
import { overlap } from '../../shared/streams/patterns';
import { isStreamName, spanText } from '../../shared/streams/stream';

/** What is typed, by the key that the job gives it. Empty text leaves a key out. */
export type Form = Readonly<Record<string, string>>;

export const labels: Form = {
  duplicate_window: 'Duplicate window',
  max_age: 'Max age',
  max_msgs: 'Max messages',
  max_msgs_per_subject: 'Max per subject',
  max_bytes: 'Max bytes',
  max_msg_size: 'Max message size',
  storage: 'Storage',
  retention: 'Retention',
  discard: 'Discard',
  no_ack: 'No acks',
  sealed: 'Sealed',
};

export const settings: readonly Option[] = Object.keys(labels).flatMap(
  (key) => streamOption.options?.find(({ name }) => name === key) ?? [],
);

const subjectsIn = (config: SandboxStream['config']): string[] | undefined =>
  config.subjects as string[] | undefined;

export const subjectsOf = (form: Form): string[] =>
  form.subjects?.match(/\S+/g)?.map((each) => each.replace(/,$/, '')) ?? [];

export function formOf({ name, config }: SandboxStream = { name: '', config: {} }): Form {
  const typed = settings.map(({ name: key, type }) => {
    const value = config[key] ?? '';
    return [key, type === 'duration' && value !== '' ? spanText(Number(value)) : String(value)];
  });
  return { name, subjects: subjectsIn(config)?.join(' ') ?? '', ...Object.fromEntries(typed) };
}

export function valueOf(option: Option, form: Form): PlainValue | undefined {
  const text = form[option.name]?.trim();
  if (!text) return undefined;
  return option.type === 'duration' || option.type === 'enum'
    ? word(text)
    : plainData(parseScalar(option, text));
}

function subjectsFault(subjects: readonly string[], others: readonly SandboxStream[]): string | undefined {
  for (const [place, subject] of subjects.entries()) {
    const twin = subjects.slice(0, place).find((earlier) => overlap(subject, earlier));
    const rival = others.find(({ name, config }) =>
      (subjectsIn(config) ?? [name]).some((taken) => overlap(subject, taken)),
    );
    const fault =
      patternFailure(subject)?.message ??
      (twin && `${subject} overlaps ${twin}.`) ??
      (rival && `${subject} overlaps a subject of ${rival.name}. A subject can belong to one stream only.`);
    if (fault) return fault;
  }
  return undefined;
}

/** What is wrong, by key. `others` are the job's other streams. */
export function faultsOf(
  form: Form,
  others: readonly SandboxStream[],
  needsSubjects: boolean,
): Partial<Form> {
  const { name = '' } = form;
  const subjects = subjectsOf(form);
  const faults: Record<string, string | undefined> = { subjects: subjectsFault(subjects, others) };
  if (!isStreamName(name)) faults.name = 'Give a name without spaces, dots, slashes, * or >.';
  if (others.some((other) => other.name === name)) faults.name = 'The job has a stream of this name.';
  if (needsSubjects && subjects.length === 0) faults.subjects = 'Give a subject, such as orders.>';
  for (const option of settings) {
    const text = form[option.name]?.trim();
    if (text && parseScalar(option, text) === undefined)
      faults[option.name] = option.type === 'duration' ? 'Write it as 30s or 2m.' : 'Write a whole number.';
  }
  return faults;
}
