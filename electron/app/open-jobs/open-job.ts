import { EventEmitter } from 'node:events';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { JobStates } from '../../../shared/ipc/channels';
import { masked } from '../../../shared/job/secrets/masked';
import { type RecordsChoice, isBridgePath } from '../../../shared/kinesis/record';
import { failureOf } from '../../../shared/run/failure';
import type { ReadText } from '../../../shared/view/abridged-text';
import type { JobTab, DocumentView } from '../../../shared/view/document';
import type { JobView, JobOutline } from '../../../shared/view/job';
import type { Notice } from '../../../shared/view/question';
import { type Health, sandboxTarget } from '../../../shared/view/target';
import { setStates, notify } from '../ipc/broadcast';
import { analyserOf } from '../threads/analyser';
import { engineOf } from '../threads/engine';
import type { JobInput } from '../threads/job-input';
import type { AnalysisResult } from '../threads/job-thread/analyse';
import type { JobDocument } from './document/job-document';
import { isExample, allowedPathsOf } from './library';
import { JobSandbox } from './sandbox';
import { SoleWork } from './sole-work';

export const jobEvents = new EventEmitter<{
  /** What the job means may have changed: its text, its variables or a file that it reads. */
  changed: [OpenJob];
  analysed: [OpenJob, JobView];
  /** Something that its tab shows may have changed. */
  tabChanged: [OpenJob];
}>();

interface AnalysisState {
  /** The last text that parsed. */
  read?: ReadText;
  /** Undefined while the job has changes that have not been sent to the job thread. */
  latest?: Promise<JobView>;
  timer?: NodeJS.Timeout;
  /** The last result, without masking. */
  result?: AnalysisResult;
  isScanning?: boolean;
}

interface TargetState {
  chosen: string;
  health: Health;
  /** Among several urls of the job's own, the one that the user wants to watch. */
  wantedUrl?: string;
  readonly confirmedUrls: Set<string>;
}

let lastId = 0;

export const newJobId = (): number => ++lastId;

/** Everything that the main thread holds for one open job. The other files of this folder act on it. */
export class OpenJob {
  readonly id = newJobId();
  readonly analyser = analyserOf(this.id);
  readonly engine = engineOf(this.id);
  readonly sandbox = new JobSandbox();
  readonly work = new SoleWork(() => this.setState('busy', this.work.isRunning));
  readonly analysis: AnalysisState = {};
  readonly target: TargetState = {
    chosen: sandboxTarget,
    health: { state: 'idle' },
    confirmedUrls: new Set(),
  };
  /** The last seen stamp of each file that is watched, by its path. */
  readonly stamps = new Map<string, string>();
  /** What the renderer is given when this job comes on show. */
  states: JobStates;
  isShown = false;
  unseenVerdict: JobTab['unseenVerdict'];
  /** As `-i` gives them. They may be secrets, so they are never stored. */
  variables: Pick<JobInput, 'variables' | 'variablesId'> = { variables: new Map() };
  /** For a bridge config, what the user chose to try it on. */
  records: RecordsChoice | undefined;
  /** The file that the import dialog is open on. */
  importedPath: string | undefined;
  /** What to say when the editor next takes over the file's text. */
  reloadMessage: string | undefined;

  constructor(
    readonly document: JobDocument,
    private readonly untitledName: string,
  ) {
    const nothingYet = {
      job: undefined,
      scan: undefined,
      importing: undefined,
      target: undefined,
      run: undefined,
    };
    this.states = { ...nothingYet, document: this.documentView(), busy: false };
  }

  get name(): string {
    const { path } = this.document;
    return path === undefined ? this.untitledName : basename(path);
  }

  /** The folder of its file. It is undefined for an example, which is never written over, and for an untitled job. */
  get folder(): string | undefined {
    const { path } = this.document;
    return path === undefined || isExample(path) ? undefined : dirname(path);
  }

  get outline(): JobOutline | undefined {
    return this.analysis.result?.view.outline;
  }

  input(): JobInput {
    const { version, text, path } = this.document;
    return {
      document: this.id,
      version,
      text,
      path,
      ...this.variables,
      records: this.records,
      allowedPaths: allowedPathsOf(path),
    };
  }

  /** Everything that the renderer is told of the job's rows and messages passes through here. */
  masked<Data>(data: Data): Data {
    return masked(data, this.analysis.result?.secrets);
  }

  setState<Name extends keyof JobStates>(name: Name, value: JobStates[Name]): void {
    this.states = { ...this.states, [name]: value };
    if (this.isShown) setStates({ [name]: value });
    if (name === 'busy' || name === 'document') jobEvents.emit('tabChanged', this);
  }

  /** Tells the renderer of any change to the job's name, or to how it stands to its file. */
  showDocument(): void {
    const view = this.documentView();
    if (!isDeepStrictEqual(view, this.states.document)) this.setState('document', view);
  }

  changed(): void {
    this.showDocument();
    jobEvents.emit('changed', this);
  }

  notify(notice: Notice): void {
    notify({ ...this.masked(notice), tone: notice.tone, job: this.id });
  }

  readonly notifyFailure = (error: unknown): void => {
    const { message, next } = failureOf(error);
    this.notify({ tone: 'error', message, next });
  };

  private documentView(): DocumentView {
    const { path, disk, isUnsaved } = this.document;
    const syntax = path?.toLowerCase().endsWith('.json') ? 'json' : isBridgePath(path) ? 'yaml' : 'hocon';
    return {
      id: this.id,
      name: this.name,
      path,
      example: path !== undefined && !this.folder,
      disk,
      syntax,
      unsaved: isUnsaved,
    };
  }
}
