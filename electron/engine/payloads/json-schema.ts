// JSON that is checked against a JSON Schema, and sent as it is.
import type { Ajv, ErrorObject, MissingRefError, ValidateFunction } from 'ajv';
import { basename, dirname, resolve } from 'node:path';
import { PayloadMisfit, type PayloadFormat } from '../../../shared/message/payload-codec';
import { fromUtf8 } from '../../../shared/schema/java-text';
import { parsePayload } from './exact-json';
import { jsonSchema } from './libraries.cjs';
import { refuseSchema, type ReadSchema } from './schema-file';

function validatorFor({ $schema = '' }: { $schema?: string }): Ajv {
  const { Draft7, Draft2019, Draft2020, addFormats } = jsonSchema();
  if (/draft-0[1-6]/.test($schema))
    refuseSchema(`The schema is of ${$schema}, and the oldest draft that is read is 7.`);
  const Draft = $schema.includes('draft-07') ? Draft7 : $schema.includes('2019-09') ? Draft2019 : Draft2020;
  // The standard lets a schema have keywords and formats of its own. Without a precision, 19.99 is no multiple of 0.01.
  const ajv = new Draft({ strict: false, logger: false, multipleOfPrecision: 9, ownProperties: true });
  addFormats(ajv);
  return ajv;
}

/** A `$ref` to another schema is read from the file of that name, relative to the first. Nothing is fetched. */
function compile(path: string, text: string, read: ReadSchema): ValidateFunction {
  const schema = JSON.parse(text) as { $id?: string; $schema?: string };
  const ajv = validatorFor(schema);
  const base = schema.$id?.replace(/[^/]*$/, '') ?? '';
  for (const added = new Set<string>(); ;) {
    try {
      return ajv.compile({ ...schema, $schema: undefined });
    } catch (error) {
      const { missingSchema: name } = error as Partial<MissingRefError>;
      const file = name && resolve(dirname(path), name.startsWith(base) ? name.slice(base.length) : name);
      const found = file && !added.has(name) ? read(file) : undefined;
      if (!name || found === undefined) throw error;
      ajv.removeSchema(schema.$id ?? '').addSchema({ ...JSON.parse(found), $schema: undefined }, name);
      added.add(name);
    }
  }
}

function misfitOf({ instancePath, params, message = 'it is not valid' }: ErrorObject): PayloadMisfit {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const { additionalProperty, unevaluatedProperty, missingProperty, allowedValues } = params;
  const stray: string | undefined = additionalProperty ?? unevaluatedProperty;
  if (stray !== undefined) return new PayloadMisfit([...path, stray], 'unknown field');
  if (missingProperty !== undefined) return new PayloadMisfit([...path, missingProperty], 'it is missing');
  return new PayloadMisfit(
    path,
    `it ${allowedValues ? `must be one of ${JSON.stringify(allowedValues)}` : message}`,
  );
}

export function jsonSchemaFormat(path: string, text: string, read: ReadSchema): PayloadFormat {
  const validate = compile(path, text, read);
  const check = (json: string): undefined => {
    // The last error is that of the outermost keyword, such as an anyOf of which no choice fits.
    const error = validate(parsePayload(json, false)) ? undefined : validate.errors?.at(-1);
    if (error) throw misfitOf(error);
    return undefined;
  };
  return {
    name: basename(path),
    encode: check,
    decode(bytes) {
      const json = fromUtf8(bytes);
      check(json);
      return json;
    },
  };
}
