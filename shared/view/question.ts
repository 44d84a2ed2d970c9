export interface Question<Answer extends string = string> {
  readonly title: string;
  readonly detail: string;
  /** The last is the main one. Cancel is always offered too. */
  readonly answers: readonly Answer[];
}

export interface Notice {
  readonly tone: 'info' | 'error';
  readonly message: string;
  readonly next?: string;
}
