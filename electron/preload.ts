import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { droppedChannel, requestsFlag, type PreloadApi, type Events } from '../shared/ipc/channels';

const requestNames = process.argv
  .find((argument) => argument.startsWith(requestsFlag))
  ?.slice(requestsFlag.length);

function subscription<Name extends keyof Events>(
  name: Name,
): (listener: (payload: Events[Name]) => void) => void {
  return (listener) =>
    void ipcRenderer.on(`event:${name}`, (_event, payload: Events[Name]) => listener(payload));
}

const api: PreloadApi<File> = {
  requests: Object.fromEntries(
    (requestNames ?? '')
      .split(',')
      .map((name) => [
        name,
        (argument: unknown, job: unknown) => ipcRenderer.invoke(`request:${name}`, argument, job),
      ]),
  ) as PreloadApi['requests'],
  on: {
    state: subscription('state'),
    command: subscription('command'),
    notice: subscription('notice'),
    commitTyping: subscription('commitTyping'),
  },
  // Only a file that the user really dropped has a path, so the page cannot name one of its own.
  openDropped: (file) => ipcRenderer.invoke(droppedChannel, webUtils.getPathForFile(file)),
};

contextBridge.exposeInMainWorld('sinkbench', api);
