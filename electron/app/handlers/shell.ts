import { z } from 'zod';
import { attachRenderer, setState } from '../ipc/broadcast';
import { answerQuestion } from '../ipc/questions';
import { nothing, type Handlers } from './serve';
import { changeSettings, layoutSchema } from '../storage/settings';
import { theWindow, zoom } from '../window/window';

export const shellHandlers = {
  ready: [nothing, () => attachRenderer(theWindow().webContents)],
  answer: [z.string().optional(), answerQuestion],
  zoom: [z.literal([-1, 0, 1]), zoom],
  rememberLayout: [
    layoutSchema,
    (layout) => {
      changeSettings({ layout });
      setState('layout', layout);
    },
  ],
} satisfies Partial<Handlers>;
