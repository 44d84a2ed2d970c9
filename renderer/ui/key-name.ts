const punctuationAt: Readonly<Record<string, string>> = {
  Comma: ',',
  Period: '.',
  Slash: '/',
  Minus: '-',
  Equal: '=',
};

/**
 * The name that a shortcut gives to a pressed key. An ASCII character names itself, wherever the layout puts it. Any
 * other character, such as a Cyrillic letter or what Option types on a Mac, goes by the key's place on a US keyboard.
 */
export function keyName({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const isAscii = /^[ -~]+$/.test(key) && key !== 'Dead';
  if (isAscii) return key.length === 1 ? key.toUpperCase() : key;
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? punctuationAt[code] ?? key;
}
