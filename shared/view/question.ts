export interface Question<Answer extends string = string> {
  readonly title: string;
  readonly detail: string;
  /** The last is the main one. Cancel is always offered too. */
  readonly answers: readonly Answer[];
}

export interface Notice {
  /** That of the failure which it tells of. */
  readonly code?: string;
  /** Only an info goes away by itself. */
  readonly tone: 'info' | 'caution' | 'error';
  readonly message: string;
  readonly next?: string;
  /** The open job that it is about. It is shown only with that job. */
  readonly job?: number;
}
