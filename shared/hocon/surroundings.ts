export interface IncludedFile {
  readonly path: string;
  readonly text: string;
}

/** Everything outside a job's text that its values may depend on. */
export interface Surroundings {
  readonly syntax: 'hocon' | 'json';
  /** What `-i name=value` gave. */
  readonly variables: ReadonlyMap<string, string>;
  readonly environment: Readonly<Record<string, string | undefined>>;
  /**
   * Reads `name` relative to the file `from`, or to the job when `from` is undefined.
   * Returns undefined for a missing file, and throws for one that may not or cannot be read.
   */
  readonly readInclude: (name: string, from: string | undefined) => IncludedFile | undefined;
}
