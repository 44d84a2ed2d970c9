import { schemaOption } from './fake-source';
import { option, outputOptions, parallelism, pluginName } from '../../options/option';

export const momentFormats = ['date_format', 'datetime_format', 'time_format'];

export const localFile = option(
  'LocalFile',
  'plugin',
  "Rows from CSV or JSON Lines files, by SeaTunnel's own rules.",
  {
    options: [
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
      ...momentFormats.map((name) =>
        option(name, 'string', 'SeaTunnel checks it, but reads by its own shapes.'),
      ),
      ...outputOptions,
      parallelism,
      pluginName,
    ],
  },
);
