import { strToU8, zipSync } from 'fflate';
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
    : `source { Jdbc {} }\ntransform { Sql {} }\nsink { NatsJetStream { url = "nats://127.0.0.1"\n${sink} } }\n${rest}`;
  return readWithFiles(text, { [name]: content });
}

/** A workbook from the XML of its rows. Style 1 is a date, 2 a date and time, 3 a time and 4 five digits. */
export function workbook(sheets: Record<string, string>, { strings = '', properties = '' } = {}) {
  const names = Object.keys(sheets);
  const each = (write: (name: string, at: number) => string) => names.map(write).join('');
  const styles = [0, 14, 164, 21, 165].map((id) => `<xf numFmtId="${id}"/>`).join('');
  const parts = {
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${each((name, at) => `<sheet name="${name}" r:id="r${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Target="s${at}.xml"/>`)}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/><numFmt numFmtId="165" formatCode="00000"/><cellXfs>${styles}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
