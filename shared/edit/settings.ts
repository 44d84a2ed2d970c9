import { insertFields, insertItems } from '../hocon/write/edit';
import { block, word } from '../hocon/write/plain';
import type { PlainEntry, PlainObject } from '../hocon/write/plain';
import type { ConfigValue } from '../hocon/value';
import { fakeSource } from '../job/catalogue/fake-source';
import { mappingOption, natsSink } from '../job/catalogue/nats-sink';
import { type Mapping, messageParts } from '../pipeline/output';
import type { Job, Sink } from '../job/job';
import { defaultMapping } from '../job/read/read-mapping';
import type { SettingCommand } from './command';
import { refuseAbsent } from './refusals';
import { plainRows, plainSchema, scalarText } from './table';
import { membersOf, valueAt } from './writer';
import type { Writer } from './writer';

export function editSettings(writer: Writer, job: Job, command: SettingCommand): void {
  if (command.type === 'set-bench')
    return writer.setPath(writer.config, ['bench', ...command.path], command.value);
  if (command.type === 'create-job') return createJob(writer, job, command);
  const sink = job.sinks.find(({ name }) => name === command.sink) ?? refuseAbsent(`sink "${command.sink}"`);
  if (command.type === 'set-mapping') changeMapping(writer, sink, { [command.part]: command.field });
  else writer.setPath(sink.block, [command.option], command.value);
}

/** Changes the parts that `changes` has a key for; an undefined field unmaps its part. */
export function changeMapping(writer: Writer, sink: Sink, changes: Mapping): void {
  const changed = messageParts.filter((part) => part in changes);
  if (changed.length === 0) return;
  const explicit = valueAt(sink.block, [mappingOption.name]);
  if (explicit?.kind === 'object') {
    for (const part of changed) {
      const field = changes[part];
      const current = valueAt(explicit, [part]);
      const isQuoted = current?.kind === 'string' && current.quoted;
      writer.setPath(
        sink.block,
        [mappingOption.name, part],
        field === undefined || isQuoted ? field : word(field),
      );
    }
    return;
  }
  // A written mapping replaces the whole default, so it must repeat what the default did.
  const entries = messageParts.flatMap((part): PlainEntry[] => {
    const isUsed = part === 'data' || sink.fields.some(({ name }) => name === defaultMapping[part]);
    const field = changed.includes(part) ? changes[part] : isUsed ? defaultMapping[part] : undefined;
    return field === undefined ? [] : [[part, word(field)]];
  });
  writer.set(sink.block, [mappingOption.name, block(...entries)]);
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
  const sections: PlainEntry[] = [];
  for (const [section, name, options] of plugins) {
    if (section === 'sink' ? job.sinks.length > 0 : membersOf(valueAt(config, [section])).length > 0)
      continue;
    const asItem = block(['plugin_name', name], ...options.entries);
    const field = tree.root.members.findLast(
      (member) => member.kind === 'field' && member.key.path[0] === section,
    );
    const node = field?.kind === 'field' ? field.value : undefined;
    if (tree.syntax === 'hocon' && node?.kind === 'object')
      writer.add(insertFields(tree, node, 0, [[name, options]]));
    else if (tree.syntax === 'hocon') sections.push([section, block([name, options])]);
    else if (node?.kind === 'list') writer.add(insertItems(tree, node, 0, [asItem]));
    else sections.push([section, { kind: 'list', items: [asItem], block: true }]);
  }
  writer.add(insertFields(tree, tree.root, tree.root.members.length, sections));
}
