import { idHeader } from '../../../shared/message/headers';
import type { Message } from '../../../shared/message/message';
import type { BindingWarning, Landing } from '../../../shared/streams/binding';
import { counted, figure } from '../../../shared/text/figures';
import { sizeOf } from '../nats/frame';
import { be, have, RowTally } from './row-tally';
import type { Landings } from './landings';
import { StreamLoad } from './stream-load';

/** Where a subject lands, and the load of that stream. */
export interface Place {
  readonly landing: Landing;
  readonly load: StreamLoad;
}

/** This bounds the memory that a check takes. */
const mostIds = 1_000_000;
const mostHeaderBytes = 65_535;
/** What a file stream keeps beside each message's subject, headers and payload. */
const bytesOfRecord = 30;

/** What the job would ask of one server. */
export class ServerLoad {
  private readonly loads = new Map<string, StreamLoad>();
  private readonly overPayload = new RowTally();
  private readonly overHeaders = new RowTally();
  private readonly withoutId = new RowTally();
  private ids = 0;

  constructor(readonly landings: Landings) {}

  /** Call it once for each distinct subject. */
  async placesOf(subjects: readonly string[]): Promise<Place[]> {
    return (await this.landings.find(subjects)).map(({ landing, stream, traced }, index) => {
      const bound = landing.status === 'bound' ? landing : undefined;
      const key = bound ? `${bound.stream} ${bound.domain} ${stream?.created}` : '';
      const load = this.loads.get(key) ?? new StreamLoad(bound, stream);
      this.loads.set(key, load);
      load.noteSubject(bound?.storedAs ?? subjects[index] ?? '', traced);
      return { landing, load };
    });
  }

  add(message: Message, { landing, load }: Place, row: number, sink?: string): void {
    const size = sizeOf(message);
    const limit = load.stream?.config.max_msg_size ?? 0;
    const id = message.id ?? message.headers.find(([key]) => key === idHeader)?.[1];
    if (!id) this.withoutId.add(row, sink);
    if (size > this.landings.visible.server.maxPayload) this.overPayload.add(row, sink);
    else if (limit > 0 && size > limit) load.tooLarge.add(row, sink);
    else if (size - message.data.length > mostHeaderBytes) this.overHeaders.add(row, sink);
    else if (id && load.ids.has(id)) load.repeats.add(row, sink, id);
    else {
      if (id && this.ids++ < mostIds) load.ids.add(id);
      load.messages++;
      load.bytes += size + message.subject.length + bytesOfRecord;
      if (landing.status === 'bound') load.addOnSubject(landing.storedAs ?? message.subject);
    }
  }

  async warnings(): Promise<BindingWarning[]> {
    const ofStreams: BindingWarning[] = [];
    for (const load of this.loads.values())
      ofStreams.push(...(await load.warnings(this.landings.connection)));
    const limit = `over the server's max_payload of ${counted(this.landings.visible.server.maxPayload, 'byte')}`;
    const unchecked = `Only the first ${figure(mostIds)} ids were checked for repeats.`;
    return [
      ...this.landings.warnings(),
      ...this.overPayload.warning('max-payload', be, `${limit}, headers included`, 'Send less, or raise it.'),
      ...this.overHeaders.warning(
        'headers-too-large',
        have,
        'over 64 KiB of headers',
        'Move values into the payload.',
      ),
      ...ofStreams,
      ...this.withoutId.warning(
        'no-ids',
        have,
        'no id',
        'A retry or a replay stores such a row again. Native mode can map an id.',
      ),
      ...(this.ids > mostIds ? [{ code: 'many-ids', message: unchecked }] : []),
    ];
  }
}
