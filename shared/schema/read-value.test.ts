import { describe, expect, it } from 'vitest';
import { errorsOf, jobText, loadText, payloadsOf } from '../../e2e/support/jobs';
import { parseType, printType } from './type-text';

async function sent(type, written) {
  const [payload] = await payloadsOf(jobText({ fields: `v = "${type}"`, rows: [`[${written}]`] }));
  return payload.replace(/^\{"v":(.*)\}$/s, '$1');
}

const refused = 'bad-value';

describe('a column converts a value as SeaTunnel does', () => {
  it.each([
    ['string', '007', '"7"'],
    ['string', '1e21', '"1.0E21"'],
    ['string', '0.0001', '"1.0E-4"'],
    ['string', '99999999999999999999', '"99999999999999999999"'],
    ['string', '{ a = null, b = 2.50 }', String.raw`"{\"a\":null,\"b\":2.5}"`],
    ['string', String.raw`"\ud800 \u001f \\u001f / \u007f"`, '"? \\u001F \\\\u001f / \x7f"'],
    ['boolean', '" TRUE "', 'true'],
    ['boolean', 'yes', 'false'],
    ['boolean', '1', 'false'],
    ['tinyint', '1.5', refused],
    ['smallint', '32768', refused],
    ['smallint', '" -12 "', '-12'],
    ['int', '"7.9"', refused],
    ['int', '-0.5', '0'],
    ['int', '2147483648', refused],
    ['int', 'true', refused],
    ['int', '""', refused],
    ['bigint', '9223372036854775808', refused],
    ['bigint', '1e19', refused],
    ['float', '"0.1f"', '0.1'],
    ['float', '16777217', '1.6777216E7'],
    ['float', '"1.00000005960464477539062500001"', '1.0000001'],
    ['float', '"1.4e-45"', '1.4E-45'],
    ['float', '1048576.25', '1048576.2'],
    ['float', '123456789', '1.2345679E8'],
    ['double', '"0x1.8p1"', '3.0'],
    ['double', '" 1e400 "', '"Infinity"'],
    ['double', '4.9e-324', '4.9E-324'],
    ['double', '2e23', '2.0E23'],
    ['double', '"0x10"', refused],
    ['double', '"nan"', refused],
    ['double', '""', refused],
    ['decimal(38,18)', '1.23456789012345678901', '1.2345678901234567'],
    ['decimal(5,2)', '"-0.00"', '0'],
    ['decimal(5,2)', '".5e-2"', '0.005'],
    ['decimal(5,2)', '" 1.5"', refused],
    ['decimal(5,2)', '"1e999999999"', refused],
    ['bytes', '"YQ"', refused],
    ['bytes', '"YW Jj"', refused],
    ['bytes', '"-_-_"', refused],
    ['bytes', '12', 'null'],
    ['bytes', '[128]', refused],
    ['date', '"2031-02-30"', '"2031-02-28"'],
    ['date', '"2032-02-31"', '"2032-02-29"'],
    ['date', '20310509', '"2031-05-09"'],
    ['date', '"2031-13-01"', refused],
    ['date', '"2031-5-9"', refused],
    ['date', 'CURRENT_DATE', '"2031-05-09"'],
    ['time', '"08:30"', refused],
    ['time', '"08:30:00.1234567890"', refused],
    ['time', 'CURRENT_TIME', '"08:30:15.25"'],
    ['timestamp', '"2031-05-09"', refused],
    ['timestamp', '1936081815000', refused],
    ['timestamp', '"2031/05/09T08:30:15"', refused],
    ['timestamp', 'CURRENT_TIMESTAMP', '"2031-05-09T08:30:15.25"'],
    ['array<int>', '5', '[]'],
    ['map<string,int>', 'text', '{}'],
    ['map<int,int>', '{ "7" = 1, "007" = 2 }', '{"7":2}'],
    ['map<int,int>', '{ seven = 1 }', refused],
    ['null', '5', 'null'],
  ])('%s makes of %s: %s', async (type, written, expected) => {
    expect(await sent(type, written)).toBe(expected);
  });
});

describe('a type', () => {
  it.each([
    'integer',
    'row',
    'decimal',
    '"decimal(5)"',
    'null',
    'timestamp_tz',
    'float_vector',
    '"map<string>"',
    '"array<array<int>>"',
    '"array<decimal(5,2)>"',
    'array<bytes>',
    'array<date>',
    '{ inner = varchar }',
    '"map<string,{a = varchar}>"',
    '[int]',
  ])('written %s is refused, naming its field', (type) => {
    expect(errorsOf(loadText(jobText({ fields: `price = ${type}` })).diagnostics)).toEqual([
      expect.stringContaining('"price'),
    ]);
  });

  it.each([
    'map<decimal(6,2),array<map<string,int>>>',
    'map<string,{Qty = int, "a b" = "decimal(6,2)", source = {none = "null"}}>',
  ])('prints back as %s', (text) => {
    expect(printType(parseType(text))).toBe(text);
  });
});
