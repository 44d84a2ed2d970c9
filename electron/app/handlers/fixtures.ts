import { z } from 'zod';
import { byteSpellings, dateOrders, fixtureFormats } from '../../../shared/job/fixture';
import {
  changeRecords,
  chooseRows,
  confirmImport,
  endImport,
  previewImport,
  reviewFixture,
  openRowsFile,
} from '../open-jobs/fixtures';
import { nothing, type Handlers } from './serve';
import { fields } from './job-command';
import { index } from './shapes';

/** It has no `file`: the page cannot name one. */
const settings = z
  .object({
    fileFormat: z.enum(fixtureFormats),
    encoding: z.string(),
    delimiter: z.string(),
    sheet: z.string(),
    table: z.string(),
    headerLine: index,
    skipRows: index,
    footerRows: index,
    decimalMark: z.enum(['point', 'comma']),
    dateOrder: z.enum(dateOrders),
    centuryStart: index,
    zoneOffsets: z.enum(['drop', 'utc']),
    bytes: z.enum(byteSpellings),
    nullText: z.string(),
    exactText: z.boolean(),
    kindColumn: z.string(),
    fieldsFrom: z.enum(['job', 'file']),
    types: fields,
  })
  .partial();

const choice = z.object({ source: z.string().optional(), settings });

export const fixtureHandlers = {
  chooseRows: [nothing, chooseRows],
  reviewFixture: [z.object({ source: z.string(), wantsInline: z.boolean().optional() }), reviewFixture],
  openRowsFile: [z.string(), openRowsFile],
  previewImport: [choice, previewImport],
  confirmImport: [choice.extend({ inline: z.boolean() }), confirmImport, 'verbatim'],
  endImport: [nothing, endImport],
  placeRecords: [z.object({ stream: z.string().optional(), shard: z.string().optional() }), changeRecords],
} satisfies Partial<Handlers>;
