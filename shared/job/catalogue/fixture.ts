import { byteSpellings, dateOrders, fixtureFormats } from '../fixture';
import { option } from '../../options/option';

/** The keys of `bench.rows` that are also flags of the command line. */
export const fixtureSettingOptions = [
  option('file_format', 'enum', 'csv takes in TSV, and json takes in JSON Lines.', {
    values: fixtureFormats,
  }),
  option('encoding', 'string', 'The encoding of a text file, such as utf-8, utf-16le or windows-1252.'),
  option('delimiter', 'string', 'What separates the cells, such as ";" or tab.'),
  option('sheet', 'string', 'The sheet of a workbook.'),
  option('header_line', 'integer', 'The line that names the columns. With 0, they go by position.', {
    min: 0,
  }),
  option('skip_rows', 'integer', 'Rows to leave out below the header, such as a row of units.', { min: 0 }),
  option('footer_rows', 'integer', 'Rows to leave out at the end, such as a row of totals.', { min: 0 }),
  option('decimal_mark', 'enum', 'Whether one and a half is 1.5 or 1,5.', { values: ['point', 'comma'] }),
  option('date_order', 'enum', 'The order of day, month and year in a date such as 03/04/2031.', {
    values: dateOrders,
  }),
  option('century_start', 'integer', 'Two-digit years fall in the hundred years from this one.', {
    min: 1,
    max: 9900,
  }),
  option('zone_offsets', 'enum', "Whether a timestamp's offset is dropped, or its time is moved to UTC.", {
    values: ['drop', 'utc'],
  }),
  option('bytes', 'enum', 'How the cells of bytes fields are written.', { values: byteSpellings }),
  option('null_text', 'string', 'A cell that stands for no value, such as "n/a".'),
  option('exact_text', 'boolean', 'Keeps the padding, line ends and separate accents of text as they are.'),
  option('kind_column', 'string', 'The column that holds the row kind. With "", there is none.'),
  option('fields_from', 'enum', 'With file, the schema is inferred even where the job declares one.', {
    values: ['job', 'file'],
  }),
];

export const fixtureOption = option(
  'rows',
  'object',
  'A file whose rows feed the sinks, in place of the sources and transforms. What is not set is detected.',
  {
    options: [
      option('file', 'string', 'A CSV, TSV, JSON, JSON Lines or xlsx file, relative to the job.', {
        required: true,
      }),
      ...fixtureSettingOptions,
      option('types', 'object', 'Types for fields of an inferred schema, each as name = type.', {
        each: option('type', 'type', 'A SeaTunnel type, such as string.'),
      }),
    ],
  },
);

export const sourcesOption = option(
  'sources',
  'object',
  'A file of rows for each source, by its plugin_output or else its plugin name. The transforms run on them.',
  {
    each: option(
      'source',
      'object',
      'The fixture that stands in for this source. What is not set is detected.',
      {
        options: [
          ...(fixtureOption.options ?? []),
          option(
            'table',
            'string',
            "The rows' table, such as shop.orders. The default is the one that the source names.",
          ),
        ],
      },
    ),
  },
);
