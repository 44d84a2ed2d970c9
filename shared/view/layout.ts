export interface LayoutView {
  readonly sidebar: boolean;
  /** Whether Send gives each message an id that no stream has seen. It does unless this is false. */
  readonly newIdEachTime?: boolean;
  /** Pane sizes in percent, by group and pane. */
  readonly panes: Readonly<Record<string, Readonly<Record<string, number>>>>;
}
