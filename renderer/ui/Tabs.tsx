import './tabs.css';
import type { ReactElement, ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from 'react-aria-components';

export interface TabPage<Id extends string> {
  readonly id: Id;
  readonly label: ReactNode;
  readonly content: ReactNode;
}

interface Props<Id extends string> {
  readonly label: string;
  readonly pages: readonly TabPage<Id>[];
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
  /** Controls at the far end of the tab strip. */
  readonly tools?: ReactNode;
}

export function Tabs<Id extends string>({
  label,
  pages,
  selected,
  onSelect,
  tools,
}: Props<Id>): ReactElement {
  return (
    <AriaTabs className="pane" selectedKey={selected} onSelectionChange={(id) => onSelect(id as Id)}>
      <div className="bar tab-strip">
        <TabList className="tab-list" aria-label={label}>
          {pages.map((page) => (
            <Tab key={page.id} id={page.id} className="tab">
              {page.label}
            </Tab>
          ))}
        </TabList>
        <span className="spacer" />
        {tools}
      </div>
      {pages.map(({ id, content }) => (
        <TabPanel key={id} id={id} className="tab-page">
          {content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
