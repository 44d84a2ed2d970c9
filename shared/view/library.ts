export interface JobLink {
  readonly path: string;
  readonly name: string;
}

export interface FolderView {
  readonly name: string;
  readonly jobs: readonly JobLink[];
  /** Why these are not all of its jobs. */
  readonly shortfall?: string;
}

export interface LibraryView {
  readonly folder?: FolderView;
  readonly examples: readonly JobLink[];
  readonly recent: readonly JobLink[];
}
