import type { Range } from '../../text/range';
import type { Findings } from '../findings';
import type { MemberNode, Tree, ValueNode } from './tree';
import { jsonNumber } from './words';

function isJsonString(written: string): boolean {
  if (!written.startsWith('"')) return false;
  let at = 1;
  while (at < written.length && written[at] !== '"') at += written[at] === '\\' ? 2 : 1;
  return at === written.length - 1;
}

/** Reports whatever HOCON allows and JSON does not, in a tree that is free of errors. */
export function checkStrictJson({ text, root, comments }: Tree, findings: Findings): void {
  function refuse(range: Range, rule: string): void {
    findings.error(range, 'not-json', `A .json job is strict JSON: ${rule}. For HOCON, name the file .conf.`);
  }

  function checkCommas(container: Range, entries: readonly Range[]): void {
    entries.forEach((entry, index) => {
      const next = entries[index + 1];
      const comma = text.slice(entry.end, next?.start ?? container.end).indexOf(',');
      if (next && comma < 0) refuse({ start: next.start, end: next.start + 1 }, 'put a comma before this');
      if (!next && comma >= 0)
        refuse({ start: entry.end + comma, end: entry.end + comma + 1 }, 'remove this comma');
    });
  }

  function checkMember(member: MemberNode, seen: Set<string>): void {
    if (member.kind === 'include') return refuse(member, 'it has no includes');
    const { key } = member;
    if (!isJsonString(text.slice(key.start, key.end))) refuse(key, 'put this key in double quotes');
    else if (member.separator !== ':') refuse(key, 'follow this key with a colon');
    else if (seen.has(key.path[0])) refuse(key, 'remove this duplicate key');
    seen.add(key.path[0]);
    checkValue(member.value);
  }

  function checkValue(node: ValueNode): void {
    if (node.kind === 'object') {
      const seen = new Set<string>();
      for (const member of node.members) checkMember(member, seen);
      checkCommas(node, node.members);
    } else if (node.kind === 'list') {
      node.items.forEach(checkValue);
      checkCommas(node, node.items);
    } else {
      const written = text.slice(node.start, node.end);
      const isKeyword = node.kind === 'boolean' || node.kind === 'null';
      if (!isKeyword && !isJsonString(written) && !jsonNumber.test(written))
        refuse(node, 'write this as one quoted text or number');
    }
  }

  for (const comment of comments) refuse(comment, 'remove this comment');
  if (comments.length > 0) return;
  if (root.brackets === 'none') refuse({ start: 0, end: Math.min(1, text.length) }, 'wrap it in { }');
  else checkValue(root);
}
