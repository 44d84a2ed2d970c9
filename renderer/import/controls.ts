import type { FixtureSettings } from '../../shared/job/fixture';
import type { ImportPreview } from '../../shared/view/import';

export interface Control {
  readonly key: Exclude<keyof FixtureSettings, 'file' | 'types'>;
  readonly label: string;
  /** Without them, it is typed. */
  readonly choices?: readonly (readonly [value: string | boolean, label: string])[];
  readonly isCount?: boolean;
  readonly isRare?: boolean;
}

const named = (labels: Record<string, string>): Control['choices'] => Object.entries(labels);

/** The settings that can make a difference to this file. */
export function controlsFor({ layout, fields, hasSchema }: ImportPreview): Control[] {
  const { fileFormat, kindColumn } = layout.settings;
  const has = (...kinds: string[]): boolean => fields.some(({ type }) => kinds.includes(type.kind));
  const isTable = fileFormat !== 'json';
  const controls: (Control | false)[] = [
    hasSchema && {
      key: 'fieldsFrom',
      label: 'Fields from',
      choices: named({ job: 'The job', file: 'The file' }),
    },
    {
      key: 'fileFormat',
      label: 'File format',
      choices: named({ csv: 'CSV or TSV', json: 'JSON or JSON Lines', xlsx: 'Workbook' }),
      isRare: true,
    },
    fileFormat === 'xlsx'
      ? { key: 'sheet', label: 'Sheet', choices: layout.sheets?.map((name) => [name, name]) }
      : {
          key: 'encoding',
          label: 'Encoding',
          choices: named({
            'utf-8': 'UTF-8',
            'utf-16le': 'UTF-16 LE',
            'utf-16be': 'UTF-16 BE',
            'windows-1252': 'Windows-1252',
            'windows-1250': 'Windows-1250',
            'windows-1251': 'Windows-1251',
            macintosh: 'Mac Roman',
            shift_jis: 'Shift JIS',
            gb18030: 'GB 18030',
            big5: 'Big5',
            'euc-kr': 'EUC-KR',
          }),
        },
    fileFormat === 'csv' && {
      key: 'delimiter',
      label: 'Delimiter',
      choices: named({ ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Vertical bar' }),
    },
    isTable && { key: 'headerLine', label: 'Header line', isCount: true },
    {
      key: 'decimalMark',
      label: 'Decimal mark',
      choices: named({ point: 'Point', comma: 'Comma' }),
      isRare: fileFormat !== 'csv' || !has('decimal', 'double', 'float'),
    },
    {
      key: 'dateOrder',
      label: 'Date order',
      choices: named({ dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' }),
      isRare: fileFormat !== 'csv' || !has('date', 'timestamp'),
    },
    has('bytes') && {
      key: 'bytes',
      label: 'Bytes',
      choices: named({ text: 'Text', base64: 'Base64', hex: 'Hex' }),
    },
    { key: 'kindColumn', label: 'Kind column', isRare: kindColumn === undefined },
    { key: 'skipRows', label: 'Skip rows', isCount: true, isRare: true },
    { key: 'footerRows', label: 'Footer rows', isCount: true, isRare: true },
    { key: 'nullText', label: 'Null text', isRare: true },
    { key: 'centuryStart', label: 'Century start', isCount: true, isRare: true },
    {
      key: 'zoneOffsets',
      label: 'Zone offsets',
      choices: named({ drop: 'Drop', utc: 'Move to UTC' }),
      isRare: true,
    },
    {
      key: 'exactText',
      label: 'Exact text',
      choices: [
        [true, 'Keep as written'],
        [false, 'Tidy'],
      ],
      isRare: true,
    },
  ];
  return controls.filter((control) => control !== false);
}
