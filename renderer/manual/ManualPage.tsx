import { useCallback, useMemo, type MouseEvent, type ReactElement } from 'react';
import { openManual, type ManualPlace } from '../ui/manual-link';
import './manual.css';
import { htmlOf, placeOfLink } from './pages';

function targetIn(article: HTMLElement, anchor: string): Element | null | undefined {
  const entry = [...article.querySelectorAll('li > strong code')].find(
    ({ textContent }) => textContent === anchor,
  );
  return entry?.closest('li') ?? article.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`);
}

export default function ManualPage({ page, anchor = '' }: ManualPlace): ReactElement {
  const html = useMemo(() => ({ __html: htmlOf(page) }), [page]);
  const reveal = useCallback(
    (article: HTMLElement | null) => {
      const target = article && targetIn(article, anchor);
      target?.setAttribute('aria-current', 'true');
      target?.scrollIntoView({ block: target.matches('li') ? 'center' : 'start' });
      article?.focus({ preventScroll: true });
    },
    [anchor],
  );
  const follow = (event: MouseEvent): void => {
    const link = (event.target as Element).closest('a')?.getAttribute('href');
    const place = link && placeOfLink(link, page);
    if (link) event.preventDefault();
    if (place) openManual(place.page, place.anchor);
  };
  // The HTML is made from the manual's own files alone.
  return (
    <article
      key={`${page}#${anchor}`}
      className="manual selectable"
      tabIndex={0}
      ref={reveal}
      onClick={follow}
      dangerouslySetInnerHTML={html}
    />
  );
}
