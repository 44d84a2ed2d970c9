import { zipSync } from 'fflate';
import { join } from 'node:path';
import { surroundingsOf } from '../../electron/engine/job/job-file';
import { loadJob } from '../../shared/job/read/load';
import { printType } from '../../shared/schema/type-text';
import { errorsOf, jobText, outgoingOf } from './jobs';
import { scratchFolder } from './scratch-folder';

/** Loads a job from a folder with these files. `rows` has each row's payload, or its failure with the advice. */
export async function readWithFiles(text: string, files: Record<string, string | Uint8Array>) {
  const folder = scratchFolder(files);
  const loaded = loadJob(text, surroundingsOf({ path: join(folder, 'job.conf'), variables: new Map() }));
  const errors = errorsOf(loaded.diagnostics);
  const outgoing = errors.length > 0 ? [] : await outgoingOf(loaded);
  const [source] = loaded.job.sources;
  return {
    folder,
    source,
    errors,
    warnings: loaded.diagnostics
      .filter(({ severity }) => severity === 'warning')
      .map(({ message }) => message),
    schema: source.fields.map(({ name, type }) => `${name} ${printType(type)}`).join(', '),
    messages: outgoing.map(({ message }) => message),
    rows: outgoing.map(({ message, failure }) =>
      failure ? `${failure.message} ${failure.next}` : Buffer.from(message.data).toString(),
    ),
  };
}

/** Without `fields`, the job has a source and a transform that Sinkbench does not run. */
export function readFixture(
  content: string | Uint8Array,
  { fields = '', settings = '', name = 'f.csv', sink = 'subject = "a.b"' } = {},
) {
  const rest = `bench { rows { file = "${name}"\n${settings} } }`;
  const text = fields
    ? jobText({ fields, rest, sink })
    : `source { Jdbc {} }\ntransform { Sql {} }\nsink { NatsJetStream { url = "nats://127.0.0.1"\n${sink} } }\n${rest}\nenv {}`;
  return readWithFiles(text, { [name]: content });
}

const standard = 'http://schemas.openxmlformats.org';

/**
 * The parts of a workbook, from the XML of its rows. Style 1 is a date, 2 a date and time, 3 a time, 4 five digits,
 * 5 elapsed hours and 6 elapsed seconds. `tail` follows the list of sheets.
 */
export function workbookParts(
  sheets: Record<string, string>,
  { strings = '', properties = '', tail = '' } = {},
) {
  const names = Object.keys(sheets);
  const each = (write: (name: string, at: number) => string) => names.map(write).join('');
  const styles = [0, 14, 164, 21, 165, 46, 166].map((id) => `<xf numFmtId="${id}"/>`).join('');
  const formats = ['dd/mm/yyyy\\ hh:mm', '00000', '[Red][ss].00'].map(
    (code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`,
  );
  const root = (tag: string, content: string) =>
    `<?xml version="1.0"?>\r\n<${tag} xmlns="${standard}/spreadsheetml/2006/main" xmlns:r="${standard}/officeDocument/2006/relationships">${content}</${tag}>`;
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="${standard}/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const links = (content: string) =>
    `<Relationships xmlns="${standard}/package/2006/relationships">${content}</Relationships>`;
  return {
    '_rels/.rels': links(link('w', 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': root(
      'workbook',
      `<workbookPr ${properties}/><sheets>${each((name, at) => `<sheet name="${name}" r:id="r${at}"/>`)}</sheets>${tail}`,
    ),
    'xl/_rels/workbook.xml.rels': links(
      each((_, at) => link(`r${at}`, 'worksheet', `s${at}.xml`)) +
        link('t', 'sharedStrings', 'texts.xml') +
        link('s', 'styles', '/xl/looks.xml'),
    ),
    'xl/texts.xml': root('sst', strings),
    'xl/looks.xml': root('styleSheet', `<numFmts>${formats.join('')}</numFmts><cellXfs>${styles}</cellXfs>`),
    ...Object.fromEntries(
      names.map((name, at) => [`xl/s${at}.xml`, root('worksheet', `<sheetData>${sheets[name]}</sheetData>`)]),
    ),
  };
}

export const zipped = (parts: Record<string, string | Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, Buffer.from(part)])));

export const workbook = (...content: Parameters<typeof workbookParts>) => zipped(workbookParts(...content));
