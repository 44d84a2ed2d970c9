import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import { z, type ZodType } from 'zod';
import type { Reply, RequestName, Requests } from '../../../shared/ipc/channels';
import { failureOf } from '../../../shared/run/failure';
import { isOurPage } from '../window/page';
import { theWindow } from '../window/window';

type Argument<Name extends RequestName> = Parameters<Requests[Name]>[0];
type Result<Name extends RequestName> = ReturnType<Requests[Name]>;

/** For each request, the shape that its argument must have and the function that answers it. */
export type Handlers = {
  readonly [Name in RequestName]: readonly [
    shape: ZodType<Argument<Name>>,
    answer: (argument: Argument<Name>) => Result<Name> | Promise<Result<Name>>,
  ];
};

export const nothing = z.undefined();

function isFromOurWindow({ senderFrame }: IpcMainInvokeEvent): boolean {
  return senderFrame === theWindow().webContents.mainFrame && isOurPage(senderFrame.url);
}

export function serve<T>(channel: string, shape: ZodType<T>, answer: (argument: T) => unknown): void {
  ipcMain.handle(channel, async (event, argument: unknown): Promise<Reply<unknown>> => {
    const parsed = shape.safeParse(argument);
    if (!isFromOurWindow(event) || !parsed.success) {
      return { failure: { code: 'bad-request', message: `The request ${channel} was refused.` } };
    }
    try {
      return { value: await answer(parsed.data) };
    } catch (error) {
      return { failure: failureOf(error) };
    }
  });
}

export function serveRequests(handlers: Handlers): void {
  const serveOne = <Name extends RequestName>(name: Name): void => {
    const [shape, answer] = handlers[name];
    serve<Argument<Name>>(`request:${name}`, shape, answer);
  };
  for (const name of Object.keys(handlers) as RequestName[]) serveOne(name);
}
