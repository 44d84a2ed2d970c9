import { BookOpen, FilePlus, FileText, FolderOpen, History, ListVideo, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { JobLink } from '../../shared/view/library';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { openRunAll } from '../history/RunAllDialog';
import { RunHistory } from '../history/RunHistory';
import { commitTyping } from '../job/edit-job';
import { Button } from '../ui/Button';
import { SidebarSection } from '../ui/SidebarSection';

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
      {folder && <Button look="quiet" icon={ListVideo} hint="Run all" onPress={openRunAll} />}
      <Button
        look="quiet"
        icon={FilePlus}
        hint="New job"
        onPress={() => void commitTyping().then(() => main.newJob())}
      />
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
        {folder && (folder.shortfall || folder.jobs.length === 0) && (
          <p className="sidebar-note">{folder.shortfall ?? 'This folder holds no job files.'}</p>
        )}
      </SidebarSection>
      {recent.length > 0 && (
        <SidebarSection title="Recent">
          <JobLinks jobs={recent} icon={History} />
        </SidebarSection>
      )}
      <SidebarSection title="Examples">
        <JobLinks jobs={examples} icon={BookOpen} />
      </SidebarSection>
      <RunHistory />
    </nav>
  );
}
