export interface JobLink {
  readonly path: string;
  readonly name: string;
}

export interface LibraryView {
  readonly folder?: { readonly name: string; readonly jobs: readonly JobLink[]; readonly truncated: boolean };
  readonly examples: readonly JobLink[];
  readonly recent: readonly JobLink[];
}
