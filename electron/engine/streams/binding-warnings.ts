import { quoteShort } from '../../../shared/message/subject';
import type { BindingWarning } from '../../../shared/streams/binding';
import { automaticDescription, spanText, type Stream } from '../../../shared/streams/stream';
import { counted, figure } from '../../../shared/text/figures';

/** Rows that have something in common: how many, and the first. */
export class RowTally {
  count = 0;
  private first = '';

  /** `sink` is given only where there are several. */
  add(row: number, sink?: string, detail?: string): void {
    if (this.count++ > 0) return;
    this.first = `${sink ? `${sink} ` : ''}row ${row}${detail === undefined ? '' : `, ${quoteShort(detail)}`}`;
  }

  /** A sentence that starts with the rows, or nothing when there are none. */
  warning(code: string, [ofOne, ofMany]: Verbs, rest: string, next: string): BindingWarning[] {
    if (this.count === 0) return [];
    const [verb, which] = this.count === 1 ? [ofOne, this.first] : [ofMany, `first ${this.first}`];
    return [{ code, message: `${counted(this.count, 'row')} ${verb} ${rest} (${which}).`, next }];
  }
}

type Verbs = readonly [ofOne: string, ofMany: string];

export const be: Verbs = ['is', 'are'];
export const have: Verbs = ['has', 'have'];

/** What a job would ask of one stream. */
export class StreamLoad {
  /** Those that it would store, so without repeats and rows that are too large. */
  messages = 0;
  bytes = 0;
  mostOnOneSubject = 0;
  readonly ids = new Set<string>();
  readonly repeats = new RowTally();
  readonly tooLarge = new RowTally();

  /** Without a stream, it stands for the rows whose stream is not known. */
  constructor(readonly stream?: Stream) {}

  warnings(): BindingWarning[] {
    const { stream } = this;
    const window = stream?.config.duplicate_window;
    const repeats = this.repeats.warning(
      'repeated-ids',
      ['repeats', 'repeat'],
      'an earlier id',
      stream && window
        ? `${stream.name} drops a repeat that comes within its duplicate window of ${spanText(window)}.`
        : 'A stream drops a repeat that comes within its duplicate window.',
    );
    if (!stream) return repeats;
    const tooLarge = this.tooLarge.warning(
      'max-msg-size',
      be,
      `over the ${counted(stream.config.max_msg_size ?? 0, 'byte')} that ${stream.name} takes, headers included`,
      'Send less, or raise max_msg_size.',
    );
    return [...settingWarnings(stream), ...this.roomWarnings(stream), ...tooLarge, ...repeats].map(
      (warning) => ({ ...warning, stream: stream.name }),
    );
  }

  private roomWarnings({ name, config, messages, bytes }: Stream): BindingWarning[] {
    const refuses = config.discard === 'new';
    const limits = [
      { key: 'max_msgs', held: messages, added: this.messages, refuses },
      { key: 'max_bytes', held: bytes, added: this.bytes, refuses },
      {
        key: 'max_msgs_per_subject',
        held: 0,
        added: this.mostOnOneSubject,
        refuses: refuses && config.discard_new_per_subject,
      },
    ] as const;
    return limits
      .filter(({ key, held, added }) => config[key] > 0 && held + added > config[key] && !config.sealed)
      .map(({ key, held, added, refuses: refusesNew }) => ({
        code: refusesNew ? 'stream-full' : 'stream-drops-old',
        message:
          `${name} ${held >= config[key] ? 'is full' : 'would be full'}: ${key} is ${figure(config[key])}, ` +
          `${held > 0 ? `it holds ${figure(held)} ` : ''}and the job adds ${figure(added)}.`,
        next: refusesNew
          ? 'It refuses what does not fit. Raise the limit, or discard old.'
          : 'It drops its oldest messages to make room.',
      }));
  }
}

function settingWarnings({ name, config, consumerCount }: Stream): BindingWarning[] {
  const transform = config.subject_transform;
  const warnings = [
    config.description === automaticDescription && {
      code: 'automatic-stream',
      message: `${name} was ${automaticDescription}.`,
      next: 'Declare streams in bench.sandbox, or check against the real server.',
    },
    config.sealed && {
      code: 'stream-sealed',
      message: `${name} is sealed, and refuses every message.`,
      next: 'Bind the subjects to another stream.',
    },
    config.no_ack && {
      code: 'no-ack',
      message: `${name} has no_ack set, so every row ends as unknown.`,
      next: 'Turn no_ack off.',
    },
    transform && {
      code: 'subject-transform',
      message: `${name} rewrites subjects from ${transform.src || '>'} to ${transform.dest}.`,
      next: 'Consumers must filter on the rewritten subject.',
    },
    config.retention === 'interest' &&
      consumerCount === 0 && {
        code: 'no-interest',
        message: `${name} has interest retention and no consumer, so it acks messages and keeps none.`,
        next: 'Add its consumer before publishing.',
      },
  ];
  return warnings.flatMap((warning) => warning || []);
}
