import type { TransformPlugin } from '../transform';
import { copy } from './copy';
import { fieldMapper } from './field-mapper';
import { fieldRename } from './field-rename';
import { filter } from './filter';
import { filterRowKind } from './filter-row-kind';
import { jsonPath } from './json-path';
import { metadata } from './metadata';
import { regexExtract } from './regex-extract';
import { replace } from './replace';
import { rowKindExtractor } from './row-kind-extractor';
import { split } from './split';
import { sql } from './sql';

/** Every transform that Sinkbench runs. The catalogue, completion and the loader all follow from this list. */
export const transformPlugins: readonly TransformPlugin[] = [
  sql,
  fieldMapper,
  fieldRename,
  filter,
  copy,
  replace,
  split,
  regexExtract,
  jsonPath,
  filterRowKind,
  rowKindExtractor,
  metadata,
];
