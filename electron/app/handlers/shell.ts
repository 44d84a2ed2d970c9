import { z } from 'zod';
import { attachRenderer, setState } from '../broadcast';
import { answerQuestion } from '../questions';
import { nothing, type Handlers } from '../serve';
import { changeSettings, layoutSchema } from '../settings';
import { theWindow, zoom } from '../window';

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
