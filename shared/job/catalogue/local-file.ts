import { archiveCodecs } from '../fixture';
import { schemaOption } from './fake-source';
import { option, outputOptions, parallelism, pluginName } from '../../options/option';

export const momentFormats = ['date_format', 'datetime_format', 'time_format'];

/** Options that would change the rows and that Sinkbench does not run, each with the one value that changes nothing. */
export const unsupportedFileOptions: Readonly<Record<string, string | undefined>> = {
  compress_codec: 'none',
  file_filter_modified_start: undefined,
  file_filter_modified_end: undefined,
  sort_files_by_modification_time: 'false',
  sync_mode: 'full',
  discovery_mode: 'once',
  start_mode: 'earliest',
};

/** Options for other formats, for syncing files, and for splitting the work. */
const idleOptions =
  `row_delimiter sheet_name excel_engine xml_row_tag xml_use_attr_format binary_chunk_size binary_complete_file_mode
  markdown_rag_metadata_enabled pdf_rag_metadata_enabled scan_interval target_path target_hadoop_conf update_strategy compare_mode
  update_compare_parallelism update_compare_bulk_threshold post_sync_action backup_path retention_max_age retention_check_interval
  enable_file_split file_split_size metalake_type`.split(/\s+/);

const tableOptions = [
  option('path', 'string', 'A file, or a folder that is read with all below it.', { required: true }),
  option('file_format_type', 'enum', 'json is one value a line. Sinkbench runs no other type.', {
    values: ['csv', 'json'],
    required: true,
  }),
  schemaOption,
  option('encoding', 'string', "The files' encoding.", { default: 'UTF-8' }),
  option('field_delimiter', 'string', 'What separates the cells of CSV. The default is a comma.'),
  option('delimiter', 'string', 'The older name of field_delimiter.', { replacedBy: 'field_delimiter' }),
  option('skip_header_row_number', 'integer', 'Lines to drop at the top of CSV.', {
    default: '0',
    min: 0,
  }),
  option('csv_use_header_line', 'boolean', 'Matches columns by their exact names, not by position.', {
    default: 'false',
  }),
  option('null_format', 'string', 'A CSV cell that stands for no value.'),
  option('read_columns', 'list', 'The fields to keep, in this order.'),
  option('filename_extension', 'string', 'Reads only files whose names end in this.'),
  option('file_filter_pattern', 'string', 'Reads only files whose names match this regular expression.'),
  option('parse_partition_from_path', 'boolean', 'Adds a field for each folder named key=value.', {
    default: 'true',
  }),
  ...momentFormats.map((name) => option(name, 'string', 'SeaTunnel checks it, but reads by its own shapes.')),

  option('recursive_file_scan', 'boolean', 'Reads the folders below the path too.', { default: 'true' }),
  option('quote_char', 'string', 'The character that encloses a CSV cell.', { default: '"' }),
  option('escape_char', 'string', 'A character that makes the next one in a CSV cell plain.'),
  option('archive_compress_codec', 'enum', 'How the files are packed.', {
    values: archiveCodecs,
    default: 'NONE',
  }),
  ...Object.keys(unsupportedFileOptions).map((name) =>
    option(name, 'string', 'It changes which rows SeaTunnel reads. Sinkbench does not run it.'),
  ),
  ...idleOptions.map((name) => option(name, 'string', 'It changes no row of a CSV or JSON file.')),
];

export const localFile = option(
  'LocalFile',
  'plugin',
  "Rows from CSV or JSON Lines files, by SeaTunnel's own rules.",
  {
    options: [
      ...tableOptions,
      option('tables_configs', 'list', 'Several tables, each with its own path, schema and options.', {
        options: tableOptions,
      }),
      ...outputOptions,
      parallelism,
      pluginName,
    ],
  },
);
