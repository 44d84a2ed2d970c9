import { printType } from '../../schema/type-text';
import type { Block } from '../../options/block';
import { fixtureSettingOptions } from '../catalogue/fixture';
import {
  type FixtureSettings,
  reportFileFindings,
  type RowFiles,
  unplacedDiagnostic,
  fileNameOf,
} from '../fixture';
import type { Source } from '../job';
import { type Mapping, messageParts } from '../../pipeline/output';
import { camelCase } from '../../options/option-value';
import type { Plugin } from './plugins';
import { defaultMapping, mappedFields } from './read-mapping';
import { readField } from './read-schema';
import { declaredTables } from './read-source';

export function readFixtureSettings(block: Block): FixtureSettings {
  // Ignoring a misspelt setting could misread the file.
  block.reportUnknown('error', '');
  const types = [...(block.block('types')?.object.entries ?? [])].flatMap(
    ([name, { value }]) => readField(name, value, block.findings) ?? [],
  );
  const scalars = fixtureSettingOptions.map(({ name }) => [camelCase(name), block.scalar(name)]);
  return {
    ...Object.fromEntries(scalars.filter(([, value]) => value !== undefined)),
    file: block.text('file'),
    types,
  };
}

/** Flags win over the job. What the job says about the shape of its own file does not pass to another file. */
export function withFlags(
  own: FixtureSettings,
  flags: FixtureSettings,
  files: RowFiles | undefined,
): FixtureSettings {
  if (!own.file || !flags.file || files?.isSame(own.file, flags.file)) return { ...own, ...flags };
  const { dateOrder, centuryStart, zoneOffsets, bytes, nullText, exactText, fieldsFrom, types } = own;
  return { dateOrder, centuryStart, zoneOffsets, bytes, nullText, exactText, fieldsFrom, types, ...flags };
}

/** Unchecked, since it is needed before there is a schema to check it against. */
export function writtenMapping({ block }: Plugin): Mapping {
  if (block.text('format') !== 'native') return {};
  const explicit = block.block('native_format_fields');
  return explicit
    ? Object.fromEntries(messageParts.map((part) => [part, explicit.text(part)]))
    : defaultMapping;
}

export const schemaText = ({ fields }: Pick<Source, 'fields'>): string => printType({ kind: 'row', fields });

/** Stands a fixture in for whatever feeds each sink. Sinks that read it in the same way share one source. */
export class FixtureSources {
  private readonly byRequest = new Map<string, Source>();

  constructor(
    private readonly settings: FixtureSettings,
    private readonly files: RowFiles | undefined,
    private readonly root: Block,
    /** `bench.rows`, unless the file comes from a flag. */
    private readonly block: Block | undefined,
  ) {}

  get all(): Source[] {
    return [...this.byRequest.values()];
  }

  inputOf(sink: Plugin, upstream: readonly Plugin[]): Source {
    const tables = upstream.flatMap(declaredTables);
    const isDeclared =
      this.settings.fieldsFrom !== 'file' &&
      new Set(tables.map(schemaText)).size === 1 &&
      tables.every(({ fields }) => fields.length > 0);
    const [first] = tables;
    const fields = isDeclared ? first?.fields : undefined;
    const mapped = isDeclared ? [] : mappedFields(writtenMapping(sink));
    const key = JSON.stringify([fields, mapped, first?.table]);
    const known = this.byRequest.get(key);
    if (known) return known;

    const fixture = this.files?.openFixture({ settings: this.settings, fields, mapped });
    const findings = fixture?.findings ?? [];
    if (this.block) reportFileFindings(findings, this.block, 'file');
    else for (const found of findings) this.root.findings.add(unplacedDiagnostic(found, this.settings.file));
    const fileName = fileNameOf({ settings: this.settings });
    const source: Source = {
      name: this.byRequest.size > 0 ? `${fileName}#${this.byRequest.size + 1}` : fileName,
      plugin: 'bench.rows',
      block: (isDeclared && first?.block) || (this.block ?? this.root).object,
      fields: fields ?? fixture?.fields ?? [],
      hasWholeSchema: isDeclared ? first?.hasWholeSchema === true : fixture?.rows !== undefined,
      table: first?.table ?? { name: 'default', primaryKey: [], uniqueKey: [] },
      rows: fixture?.rows ?? { kind: 'unsupported' },
      fixture: fixture && { ...fixture.layout, key: ['rows'] },
    };
    this.byRequest.set(key, source);
    return source;
  }
}
