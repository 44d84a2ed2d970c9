import { z, type ZodType } from 'zod';
import type { JobCommand } from '../../../shared/edit/command';
import type { PlainValue } from '../../../shared/hocon/write/plain';
import { messageParts } from '../../../shared/pipeline/output';
import { scalarKinds, type DataType } from '../../../shared/schema/data-type';
import { rowKinds } from '../../../shared/schema/row';
import { index } from './shapes';

const name = z.string();
const block = z.boolean().optional();

const value: ZodType<PlainValue> = z.lazy(() =>
  z.union([
    z.string(),
    z.null(),
    z.boolean(),
    z.object({ kind: z.enum(['number', 'word']), text: z.string() }),
    z.object({ kind: z.literal('list'), items: z.array(value), block }),
    z.object({ kind: z.literal('object'), entries, block }),
  ]),
);
const entries = z.array(z.tuple([name, value]));

const dataType: ZodType<DataType> = z.lazy(() =>
  z.union([
    z.object({ kind: z.enum(scalarKinds) }),
    z.object({ kind: z.literal('decimal'), precision: z.int(), scale: z.int() }),
    z.object({ kind: z.literal('array'), element: dataType }),
    z.object({ kind: z.literal('map'), key: dataType, value: dataType }),
    z.object({ kind: z.literal('row'), fields }),
  ]),
);
export const fields = z.array(z.object({ name, type: dataType }));

const kind = z.enum(rowKinds);
const newRows = z.array(z.object({ kind, values: z.array(value) }));
const rows = z.array(index);

const command = z.object({ overwrite: z.boolean().optional() });
const onSource = command.extend({ source: name });
const onColumn = onSource.extend({ column: name });
const onSink = command.extend({ sink: name });

export const jobCommand: ZodType<JobCommand> = z.discriminatedUnion('type', [
  onSource.extend({
    type: z.literal('set-cells'),
    cells: z.array(z.object({ row: index, column: name, value })),
    kinds: z.array(z.object({ row: index, kind })).optional(),
  }),
  onSource.extend({ type: z.literal('add-rows'), at: index, rows: newRows }),
  onSource.extend({ type: z.literal('duplicate-rows'), rows }),
  onSource.extend({ type: z.literal('delete-rows'), rows }),
  onSource.extend({ type: z.literal('move-rows'), rows, to: index }),
  onSource.extend({ type: z.literal('set-row-kind'), rows, kind }),
  onSource.extend({ type: z.literal('replace-table'), fields, rows: newRows.optional() }),
  onColumn.extend({ type: z.literal('add-column'), at: index, dataType }),
  onColumn.extend({ type: z.literal('rename-column'), to: name, dataType: dataType.optional() }),
  onColumn.extend({ type: z.literal('retype-column'), dataType }),
  onColumn.extend({ type: z.literal('move-column'), to: index }),
  onColumn.extend({ type: z.literal('delete-column') }),
  onSink.extend({ type: z.literal('set-sink-option'), option: name, value: value.optional() }),
  onSink.extend({ type: z.literal('set-mapping'), part: z.enum(messageParts), field: name.optional() }),
  onSink.extend({ type: z.literal('map-converted'), part: z.enum(messageParts), column: name }),
  command.extend({ type: z.literal('set-bench'), path: z.array(name).min(1), value: value.optional() }),
  command.extend({ type: z.literal('create-job'), fields, rows: newRows.optional(), sinkOptions: entries }),
]);
