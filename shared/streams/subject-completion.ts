const mostChoices = 6;

/** Ways to go on from a half-typed subject so that a pattern takes it. Each ends where its pattern has a wildcard. */
export function completeSubject(typed: string, patterns: readonly string[]): string[] {
  const tokens = typed.split('.');
  const begun = tokens.pop() ?? '';
  const choices = patterns.flatMap((pattern) => {
    const wanted = pattern.split('.');
    if (!tokens.every((token, at) => wanted[at] === token || wanted[at] === '*')) return [];
    const rest = wanted.slice(tokens.length);
    if (rest[0] === '*' && begun !== '') rest[0] = begun;
    if (!rest[0]?.startsWith(begun)) return [];
    const open = rest.findIndex((token) => token === '*' || token === '>');
    return [...tokens, ...(open < 0 ? rest : [...rest.slice(0, open), ''])].join('.');
  });
  return [...new Set(choices)]
    .filter((choice) => choice !== typed)
    .sort()
    .slice(0, mostChoices);
}
