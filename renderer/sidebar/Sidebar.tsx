import './sidebar.css';
import { BookOpen, FilePlus, FileText, FolderOpen, History, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { JobLink } from '../../shared/view/library';
import { main } from '../bridge/requests';
import { useMainState } from '../bridge/state';
import { Button } from '../ui/Button';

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

function JobLinks({ jobs, icon: Icon }: { jobs: readonly JobLink[]; icon: LucideIcon }): ReactElement {
  const openPath = useMainState((state) => state.document?.path);
  return (
    <ul>
      {jobs.map(({ path, name }) => (
        <li key={path}>
          <button
            className="sidebar-link"
            title={name}
            aria-current={path === openPath || undefined}
            onClick={() => path !== openPath && void main.openListed(path)}
          >
            <Icon aria-hidden />
            <span className="clipped">{name}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Sidebar(): ReactElement | null {
  const library = useMainState((state) => state.library);
  if (!library) return null;
  const { folder, examples } = library;
  const recent = library.recent.filter(({ path }) => !folder?.jobs.some((job) => job.path === path));
  const tools = (
    <>
      <Button look="quiet" icon={FilePlus} hint="New job" onPress={() => void main.newJob()} />
      <Button
        look="quiet"
        icon={FolderOpen}
        hint="Open a folder of jobs"
        onPress={() => void main.chooseFolder()}
      />
    </>
  );
  return (
    <nav className="sidebar" aria-label="Library">
      <SidebarSection title={folder?.name ?? 'Jobs'} tools={tools}>
        {folder && <JobLinks jobs={folder.jobs} icon={FileText} />}
        {!folder && <p className="sidebar-note">Open a folder, or drop a job file on the window.</p>}
        {folder?.jobs.length === 0 && <p className="sidebar-note">This folder holds no job files.</p>}
        {folder?.truncated && <p className="sidebar-note">Only the first {folder.jobs.length} are listed.</p>}
      </SidebarSection>
      {recent.length > 0 && (
        <SidebarSection title="Recent">
          <JobLinks jobs={recent} icon={History} />
        </SidebarSection>
      )}
      <SidebarSection title="Examples">
        <JobLinks jobs={examples} icon={BookOpen} />
      </SidebarSection>
    </nav>
  );
}
