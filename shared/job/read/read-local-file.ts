import { textOf } from '../../schema/read-value';
import type { Block } from '../../options/block';
import { momentFormats, unsupportedFileOptions } from '../catalogue/local-file';
import { reportFileFindings, type RowFiles, archiveCodecs } from '../fixture';
import type { Source } from '../job';
import { didYouMean, nearestName } from '../../text/spelling';

function selectedColumns(block: Block, { fields, hasWholeSchema }: Source): string[] | undefined {
  const names = fields.map(({ name }) => name);
  const items = block.list('read_columns');
  for (const item of hasWholeSchema ? (items ?? []) : []) {
    const name = textOf(item);
    if (names.includes(name)) continue;
    const message = `read_columns names "${name}", which is not in the schema.${didYouMean(nearestName(name, names))}`;
    block.findings.error(item, 'unknown-field', message);
  }
  return items?.length ? items.map(textOf) : undefined;
}

/** `declared` is the source with its schema, and without rows. */
export function readLocalFile(block: Block, declared: Source, files: RowFiles | undefined): Source {
  const { findings } = block;
  block.reportUnknown();
  for (const name of ['path', 'file_format_type', 'schema'].filter((required) => !block.entry(required)))
    findings.error(block.at, 'missing-option', `LocalFile needs ${name}.`);
  for (const name of momentFormats.filter((format) => block.entry(format))) {
    const message = `SeaTunnel does not read by ${name}: it knows only its own shapes, such as 2031-05-09 08:30:00.`;
    findings.warning(block.rangeOf(name), 'format-ignored', message);
  }
  for (const [name, harmless] of Object.entries(unsupportedFileOptions)) {
    if (block.entry(name) && block.text(name)?.toLowerCase() !== harmless)
      findings.error(
        block.rangeOf(name),
        'unsupported-option',
        `Sinkbench does not run ${name}, which would change the rows. Remove it, or give the source a fixture with --source.`,
      );
  }
  const [path, format] = [block.text('path'), block.text('file_format_type')];
  const selected = selectedColumns(block, declared);
  if (!files || path === undefined || !format || !declared.hasWholeSchema) return declared;
  const opened = files.openLocalFile({
    path: path.replace(/^file:(\/\/)?/, ''),
    format: format === 'json' ? 'json' : 'csv',
    fields: declared.fields,
    selected,
    encoding: block.text('encoding') ?? '',
    delimiter: block.text('field_delimiter') ?? block.text('delimiter') ?? ',',
    skippedLines: block.number('skip_header_row_number') ?? 0,
    hasHeader: block.isOn('csv_use_header_line'),
    nullText: block.text('null_format'),
    extension: block.text('filename_extension'),
    pattern: block.text('file_filter_pattern'),
    hasPartitions: block.isOn('parse_partition_from_path'),
    isRecursive: block.isOn('recursive_file_scan'),
    quote: block.text('quote_char')?.charAt(0) || '"',
    escape: block.text('escape_char')?.charAt(0) || undefined,
    archive: archiveCodecs.find((codec) => codec === block.text('archive_compress_codec')) ?? 'NONE',
  });
  reportFileFindings(opened.findings, block, 'path');
  return { ...declared, fields: opened.fields, rows: opened.rows ?? declared.rows };
}
