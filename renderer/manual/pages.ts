// The manual's pages and pictures are built into the app, so Help needs no network.
import { Marked } from 'marked';
import type { ManualPlace } from '../ui/manual-link';

const fromRoot = <Value>(files: Record<string, Value>): Map<string, Value> =>
  new Map(Object.entries(files).map(([path, value]) => [path.replace('../../', ''), value]));

const pages = fromRoot(
  import.meta.glob<string>(['../../README.md', '../../docs/*.md'], {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);
const pictures = fromRoot(
  import.meta.glob<string>('../../docs/images/*', { query: '?url', import: 'default', eager: true }),
);

/** Where a link on a page leads, if that is within the manual. */
export function placeOfLink(link: string, page: string): ManualPlace | undefined {
  const { protocol, pathname, hash } = new URL(link, `manual://root/${page}`);
  return protocol === 'manual:' && pages.has(pathname.slice(1))
    ? { page: pathname.slice(1), anchor: hash.slice(1) }
    : undefined;
}

export function htmlOf(page: string): string {
  const markdown = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const anchor = text
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-');
        return `<h${depth} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>`;
      },
      // The window cannot follow a link out of the manual, so only its words are kept.
      link({ href, tokens }) {
        return placeOfLink(href, page) ? false : this.parser.parseInline(tokens);
      },
      html: ({ text }) =>
        text.replace(
          /(?:docs\/)?(images\/[\w.-]+)/g,
          (_, name: string) => pictures.get(`docs/${name}`) ?? '',
        ),
    },
  });
  return markdown.parse(pages.get(page) ?? '', { async: false });
}
