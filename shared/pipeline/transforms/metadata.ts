import { textOf } from '../../schema/read-value';
import { option } from '../../options/option';
import type { RowKind, Value } from '../../schema/row';
import type { TransformPlugin } from '../transform';
import { requiredEntries } from './read-options';
import { shortKinds, appending } from './steps';

export const metadata: TransformPlugin = {
  name: 'Metadata',
  meaning: "Adds the row's database, table or kind as string fields.",
  options: [
    option('metadata_fields', 'object', 'Each fact, with the name of the field to put it in.', {
      required: true,
      options: [
        option('Database', 'string', 'A field for the name of the database.'),
        option('Table', 'string', 'A field for the name of the table.'),
        option('RowKind', 'string', 'A field for +I, -U, +U or -D.'),
      ],
    }),
  ],
  read(block, { fields, table }) {
    const entries = requiredEntries(block, 'metadata_fields');
    block.block('metadata_fields')?.reportUnknown('error', ' that a fixture can give');
    const factOf = (fact: string, kind: RowKind): Value =>
      fact === 'RowKind' ? shortKinds[kind] : fact === 'Table' ? table.name : (table.database ?? null);
    return (
      entries &&
      appending(
        block,
        fields,
        entries.map(([, { value }]) => textOf(value)),
        ({ kind }) => entries.map(([fact]) => factOf(fact, kind)),
      )
    );
  },
};
