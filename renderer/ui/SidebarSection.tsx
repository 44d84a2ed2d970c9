import './sidebar.css';
import type { ReactElement, ReactNode } from 'react';

export function SidebarSection(props: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="sidebar-section" aria-label={props.title}>
      <div className="sidebar-heading">
        <h2 className="caption clipped">{props.title}</h2>
        {props.tools}
      </div>
      {props.children}
    </section>
  );
}
