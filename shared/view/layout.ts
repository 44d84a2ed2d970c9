export interface LayoutView {
  readonly sidebar: boolean;
  /** Pane sizes in percent, by group and pane. */
  readonly panes: Readonly<Record<string, Readonly<Record<string, number>>>>;
}
