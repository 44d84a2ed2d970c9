import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import { z, type ZodType } from 'zod';
import type { Reply, RequestName, Requests } from '../../../shared/ipc/channels';
import { failureOf } from '../../../shared/run/failure';
import { shownJob, jobWithId } from '../open-jobs/job-list';
import type { OpenJob } from '../open-jobs/open-job';
import { isOurPage } from '../window/page';
import { theWindow } from '../window/window';

type Argument<Name extends RequestName> = Parameters<Requests[Name]>[0];
type Result<Name extends RequestName> = ReturnType<Requests[Name]>;

/**
 * For each request, the shape that its argument must have and the function that answers it. The job's secrets are
 * masked in every answer that is not marked `verbatim`. That mark is for text which goes into the job or came from it.
 */
export type Handlers = {
  readonly [Name in RequestName]: Handler<Argument<Name>, Result<Name>>;
};

type Handler<Given, Answer> = readonly [
  shape: ZodType<Given>,
  answer: (job: OpenJob, argument: Given) => Answer | Promise<Answer>,
  masking?: 'verbatim',
];

export const nothing = z.undefined();

function isFromOurWindow({ senderFrame }: IpcMainInvokeEvent): boolean {
  return senderFrame === theWindow().webContents.mainFrame && isOurPage(senderFrame.url);
}

export function serve<Given>(channel: string, [shape, answer, masking]: Handler<Given, unknown>): void {
  ipcMain.handle(channel, async (event, argument: unknown, id: unknown): Promise<Reply<unknown>> => {
    const parsed = shape.safeParse(argument);
    if (!isFromOurWindow(event) || !parsed.success) {
      return { failure: { code: 'bad-request', message: `The request ${channel} was refused.` } };
    }
    const job = id === undefined ? shownJob() : jobWithId(Number(id));
    if (!job) return { isJobClosed: true };
    try {
      const value = await answer(job, parsed.data);
      return { value: masking === 'verbatim' ? value : job.masked(value) };
    } catch (error) {
      return jobWithId(job.id) ? { failure: job.masked(failureOf(error)) } : { isJobClosed: true };
    }
  });
}

export function serveRequests(handlers: Handlers): void {
  const serveOne = <Name extends RequestName>(name: Name): void =>
    serve<Argument<Name>>(`request:${name}`, handlers[name]);
  for (const name of Object.keys(handlers) as RequestName[]) serveOne(name);
}
