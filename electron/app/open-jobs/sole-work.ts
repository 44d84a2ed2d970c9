type Work = (stopped: AbortSignal) => Promise<unknown>;

/** Lets one piece of work go on at a time, so that Publish pressed twice starts one run. */
export class SoleWork {
  private isPreparing = false;
  private running: { readonly stopping: AbortController; readonly ended: Promise<unknown> } | undefined;

  constructor(private readonly onChange: () => void = () => undefined) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  get isBusy(): boolean {
    return this.isPreparing || this.isRunning;
  }

  /** Starts the work that `prepare` gives, which must not reject. Resolves to whether it started. */
  async start(prepare: () => Promise<Work | undefined>): Promise<boolean> {
    if (this.isBusy) return false;
    this.isPreparing = true;
    const work = await prepare().finally(() => (this.isPreparing = false));
    if (!work) return false;
    const stopping = new AbortController();
    const ended = work(stopping.signal).finally(() => {
      this.running = undefined;
      this.onChange();
    });
    this.running = { stopping, ended };
    this.onChange();
    return true;
  }

  async ended(): Promise<void> {
    await this.running?.ended;
  }

  /** Resolves when no work is under way. */
  stop(): Promise<void> {
    this.running?.stopping.abort();
    return this.ended();
  }
}
