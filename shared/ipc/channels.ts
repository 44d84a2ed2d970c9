import type { JobCommand } from '../edit/command';
import type { StreamToCopy } from '../edit/stream-declaration';
import type { Fold } from '../language/folding';
import type { PlainObject } from '../hocon/write/plain';
import type { Shard } from '../kinesis/record';
import type { DecodedPayload, UnfitPayload } from '../message/payload-codec';
import type { Ack, AckFilter } from '../run/ack';
import type { LoginFile } from '../run/connection';
import type { Failure } from '../run/failure';
import type { BindingSummary, Landing, SubjectBinding } from '../streams/binding';
import type { RouteMap } from '../streams/route-map';
import { type Consumer, type StoredMessage, type FetchedMessage, consumerAnswers } from '../streams/stream';
import type { Verification } from '../streams/verification';
import type { CommandId } from '../view/commands';
import type { ConnectionForm, ConnectionsView, ContextView } from '../view/connections';
import type { DocumentView, EditRounds, TextVersion, VersionedEdits, JobTab } from '../view/document';
import type { EditorEdit, EditorPosition, EditorRange } from '../view/editor-text';
import type { RowPage, RowQuery, RowSearch, FoundCell, RowScan } from '../view/grid';
import type { ImportChoice, ImportPreview, ImportView } from '../view/import';
import type { EarlyProblems, JobView, MessagePreview, SinkRow } from '../view/job';
import type { SourceRow } from '../view/source-row';
import type { CompletionsView, HoverView } from '../view/language';
import type { LayoutView } from '../view/layout';
import type { LibraryView } from '../view/library';
import type { Notice, Question } from '../view/question';
import type { StageQuery, StagePage } from '../view/stage';
import type {
  MessagePage,
  MessageQuery,
  StreamsView,
  SubjectExplanation,
  SubjectQuery,
  StoredRowsRequest,
} from '../view/streams';
import type { TargetView, TestResult } from '../view/target';
import type {
  AckPage,
  DuplicateOrigin,
  PastRun,
  Publication,
  ReportFormat,
  RunView,
  SpeedSample,
  SuiteView,
} from '../view/run';

/** What the renderer may ask of the main process. Each takes at most one argument, and is about one open job. */
export interface Requests {
  /** The renderer is listening: send it every state. */
  ready(): void;
  answer(answer: string | undefined): void;
  rememberLayout(layout: LayoutView): void;
  zoom(step: -1 | 0 | 1): void;

  /** Answers the event `commitTyping`. */
  typingCommitted(): void;
  showTab(id: number): void;
  closeTab(id: number): void;
  moveTab(move: { readonly id: number; readonly to: number }): void;
  reopenTab(): void;
  newJob(): void;
  chooseJob(): void;
  chooseFolder(): void;
  /** Only a path that the library lists. */
  openListed(path: string): void;
  save(): void;
  saveAs(): void;
  exportPlain(): void;
  /** Accepts that the text differs from the file as it is now. */
  keepMine(): void;
  /** The file's text, for the editor to take over. */
  diskText(): string;

  documentText(): TextVersion & { readonly text: string };
  /** The edits lead from the version before to this one. */
  changeText(change: VersionedEdits): void;
  /** The edits that carry out the commands in turn, for the editor to apply. Undefined when the user declines them. */
  commandEdits(commands: readonly JobCommand[]): EditRounds | undefined;

  completions(position: EditorPosition): CompletionsView;
  hover(position: EditorPosition): HoverView | undefined;
  folds(): readonly Fold[];
  earlyProblems(): EarlyProblems | undefined;
  /** Undefined while the text has a syntax error. */
  formatting(): readonly EditorEdit[] | undefined;
  /** Only what the user gave in the window, never the environment. */
  variableValues(): readonly (readonly [name: string, value: string])[];
  setVariables(values: readonly (readonly [name: string, value: string])[]): void;

  /** With `upToDate`, it waits until the text as it is now has been read. */
  previewMessage(row: SinkRow & { readonly upToDate?: boolean }): MessagePreview | undefined;
  payloadMisfit(json: string): UnfitPayload | undefined;
  rowPage(query: RowQuery): RowPage | undefined;
  stagePage(query: StageQuery): StagePage | undefined;
  findRow(search: RowSearch): FoundCell | 'none' | 'overtaken';
  /** Pastes into whatever has the focus, as the Edit menu does. */
  paste(): void;
  rowAt(position: EditorPosition): SourceRow | undefined;
  rowRange(row: SourceRow): EditorRange | undefined;

  /** For a bridge config: where its saved records came from. */
  placeRecords(origin: Partial<Shard>): void;

  chooseRows(): void;
  /** Opens the import dialog on the fixture that the job names. */
  reviewFixture(choice: { readonly source: string; readonly wantsInline?: boolean }): void;
  /** Opens a source's file in the program that the system has for it. */
  openRowsFile(source: string): void;
  previewImport(choice: ImportChoice): ImportPreview;
  /** The edits that carry out the import, for the editor to apply. */
  confirmImport(choice: ImportChoice & { readonly inline: boolean }): EditRounds;
  endImport(): void;

  chooseTarget(id: string): void;
  /** One of the job's own urls. */
  watchServer(url: string): void;
  connect(): void;
  /** Looks for the contexts of the nats command again. */
  refreshTargets(): void;
  canEncrypt(): boolean;
  pickLoginFile(kind: LoginFile): string | undefined;
  /** Resolves to its id. */
  saveConnection(form: ConnectionForm): string;
  deleteConnection(id: string): void;
  testConnection(form: ConnectionForm): TestResult;
  testContext(name: string): TestResult;
  guardContext(context: Pick<ContextView, 'name' | 'confirmsPublishing'>): void;
  resetSandbox(): void;

  /** Resolves once the run has started: to false when it was declined or another is under way. */
  publish(publication: Publication): boolean;
  stop(): void;
  togglePause(): void;
  ackPage(query: {
    readonly filter: AckFilter;
    readonly offset: number | 'end';
    readonly limit: number;
  }): AckPage;
  ackIndex(query: SinkRow & { readonly filter: AckFilter }): number | undefined;
  /** The newest ack of each of these rows since the job was opened. */
  lastAcks(query: { readonly sink: string; readonly rows: readonly number[] }): readonly (Ack | undefined)[];
  duplicateOrigin(row: SinkRow): DuplicateOrigin | undefined;

  /** Resolves to nothing when a later check overtakes it. */
  checkBindings(): BindingSummary | undefined;
  bindingPage(query: { readonly offset: number; readonly limit: number }): readonly SubjectBinding[];
  explainSubject(query: SubjectQuery): SubjectExplanation | undefined;
  /** Where a subject would land on the connected target. Nothing is stored. */
  landingOf(subject: string): Landing | undefined;
  /** Those of the connected target. The sandbox first gets those that the job declares. */
  listStreams(): StreamsView;
  streamsOfTarget(id: string): readonly StreamToCopy[];
  /** These two work on the sandbox only. */
  fetchMessages(request: {
    readonly stream: string;
    readonly consumer: string;
    readonly most: number;
  }): readonly FetchedMessage[];
  answerMessage(request: {
    readonly stream: string;
    readonly ackSubject: string;
    readonly answer: (typeof consumerAnswers)[number];
  }): void;
  killNode(name: string): void;
  bringNodesBack(): void;
  /** The picture of the last check of bindings. */
  routeMap(): RouteMap | undefined;
  /** The acked rows of each of its paths in the last run, and the path that a subject takes. */
  routeState(subject?: string): { readonly acked?: readonly number[]; readonly path?: number };
  listConsumers(stream: string): readonly Consumer[];
  listMessages(query: MessageQuery): MessagePage;
  storedMessage(place: {
    readonly stream: string;
    readonly seq: number;
  }): (StoredMessage & { readonly decoded?: DecodedPayload }) | undefined;
  /** The edits that add stored messages to a source as rows, for the editor to apply, and what to tell the user. */
  storedRowEdits(request: StoredRowsRequest): { readonly edits: EditRounds; readonly notice: Notice };
  purgeSandboxStream(name: string): void;
  copySandboxCommand(): void;
  verifyRun(): Verification;
  stopVerifying(): void;

  showRun(key: string): void;
  speedSamples(): readonly SpeedSample[];
  /** What the shown run would have the job expect, or `replay` when the user agrees to a clean run first. */
  runExpectations(): { readonly acks: PlainObject; readonly withMessages: boolean } | 'replay' | undefined;
  /** Writes the golden file of one stream from the shown run, or else those of all that stored its rows. */
  acceptMessages(stream?: string): readonly (readonly [stream: string, file: string])[];
  exportReport(report: { readonly of: 'run' | 'suite'; readonly format: ReportFormat }): void;
  runAll(on: 'sandbox' | 'target'): boolean;
  stopAll(): void;
}

/** What the main process holds for each open job. The renderer mirrors that of the job on show. */
export interface JobStates {
  readonly document: DocumentView;
  readonly job: JobView | undefined;
  readonly scan: RowScan | undefined;
  readonly importing: ImportView | undefined;
  readonly target: TargetView | undefined;
  /** True from the start of a run to its end. */
  readonly busy: boolean;
  readonly run: RunView | undefined;
}

/** What the main process holds and the renderer mirrors. */
export interface States extends JobStates {
  readonly tabs: readonly JobTab[];
  readonly layout: LayoutView;
  readonly library: LibraryView;
  readonly connections: ConnectionsView;
  readonly history: readonly PastRun[];
  readonly suite: SuiteView | undefined;
  readonly question: Question | undefined;
}

export interface Events {
  readonly state: Partial<States>;
  readonly command: CommandId;
  readonly notice: Notice;
  /** The job is about to be left, so whatever is being typed in a field or a cell must go into its text. */
  readonly commitTyping: undefined;
}

export type RequestName = keyof Requests;

export type Reply<Value> =
  | { readonly value: Value }
  | { readonly failure: Failure }
  /** The job's tab was closed before the request could be answered, so nobody needs the answer. */
  | { readonly isJobClosed: true };

/** What the preload script gives the page, as `window.sinkbench`. */
export interface PreloadApi<DroppedFile = unknown> {
  /** A request that names no job is about the one on show. */
  readonly requests: {
    readonly [Name in RequestName]: (
      argument?: Parameters<Requests[Name]>[0],
      job?: number,
    ) => Promise<Reply<ReturnType<Requests[Name]>>>;
  };
  readonly on: { readonly [Name in keyof Events]: (listener: (payload: Events[Name]) => void) => void };
  readonly openDropped: (file: DroppedFile) => Promise<Reply<void>>;
}

/** Tells the preload script which requests the main process answers. */
export const requestsFlag = '--sinkbench-requests=';

export const droppedChannel = 'dropped';
