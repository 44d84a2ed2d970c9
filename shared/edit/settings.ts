import { membersOf, valueAt, scalarText } from '../hocon/lookup';
import { insertFields } from '../hocon/write/edit';
import { block } from '../hocon/write/plain';
import type { PlainEntry, PlainObject } from '../hocon/write/plain';
import { type ConfigValue } from '../hocon/value';
import { fakeSource } from '../job/catalogue/fake-source';
import { natsSink } from '../job/catalogue/nats-sink';
import type { Job } from '../job/job';
import { addPlugin } from './add-plugin';
import type { SettingCommand } from './command';
import { mapConverted } from './map-converted';
import { changeMapping } from './mapping';
import { refuseAbsent } from './refusals';
import { plainRows, plainSchema } from './table';
import type { Writer } from './writer';

export function editSettings(writer: Writer, job: Job, command: SettingCommand): void {
  if (command.type === 'set-bench')
    return writer.setPath(writer.config, ['bench', ...command.path], command.value);
  if (command.type === 'create-job') return createJob(writer, job, command);
  const sink = job.sinks.find(({ name }) => name === command.sink) ?? refuseAbsent(`sink "${command.sink}"`);
  if (command.type === 'map-converted') mapConverted(writer, job, sink, command.part, command.column);
  else if (command.type === 'set-mapping') changeMapping(writer, sink, { [command.part]: command.field });
  else writer.setPath(sink.block, [command.option], command.value);
}

/** Beside other plugins a new sink must name its input, and so must they. Returns the sink's option for it. */
function wireUp(writer: Writer, job: Job): PlainEntry[] {
  const pluginsIn = (section: string): readonly ConfigValue[] => membersOf(valueAt(writer.config, [section]));
  const [source, ...moreSources] = pluginsIn('source');
  const sinks = pluginsIn('sink');
  if (job.sinks.length > 0 || source?.kind !== 'object' || moreSources.length + sinks.length === 0) return [];
  const output = scalarText(valueAt(source, ['plugin_output']) ?? valueAt(source, ['result_table_name']));
  const input: PlainEntry = ['plugin_input', output ?? 'rows'];
  if (output === undefined) writer.set(source, ['plugin_output', 'rows']);
  // What another sink was reading without saying so is certain only when there is nothing else to read.
  if (moreSources.length + pluginsIn('transform').length === 0) {
    for (const sink of sinks) {
      const isWired = valueAt(sink, ['plugin_input']) ?? valueAt(sink, ['source_table_name']);
      if (sink.kind === 'object' && !isWired) writer.set(sink, input);
    }
  }
  return [input];
}

function createJob(
  writer: Writer,
  job: Job,
  { fields, rows, sinkOptions }: SettingCommand & { type: 'create-job' },
): void {
  const { tree, config } = writer;
  const names = fields.map(({ name }) => name);
  const rowEntries: PlainEntry[] = rows ? [['rows', plainRows(rows, names, true)]] : [];
  const plugins: [section: string, name: string, options: PlainObject][] = [
    ['source', fakeSource.name, block(['schema', plainSchema(fields)], ...rowEntries)],
    ['sink', natsSink.name, block(...wireUp(writer, job), ...sinkOptions)],
  ];
  const isMissing = (section: string): boolean =>
    section === 'sink' ? job.sinks.length === 0 : membersOf(valueAt(config, [section])).length === 0;
  const sections = plugins
    .filter(([section]) => isMissing(section))
    .flatMap(([section, name, options]) => addPlugin(writer, section, name, [options], 'first'));
  // SeaTunnel refuses a job without an env block.
  const env: PlainEntry[] =
    plugins.every(([section]) => isMissing(section)) && !config.entries.has('env')
      ? [['env', block(['parallelism', { kind: 'number', text: '1' }])]]
      : [];
  writer.add(insertFields(tree, tree.root, tree.root.members.length, [...env, ...sections]));
}
