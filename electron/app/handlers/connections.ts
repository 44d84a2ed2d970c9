import { z } from 'zod';
import { readContext } from '../../engine/nats/contexts/read';
import { targetOfContext } from '../../engine/nats/contexts/target';
import { guardContext } from '../connections/contexts';
import { canEncrypt } from '../connections/keyring';
import { deleteConnection, pickLoginFile, saveConnection, targetOfForm } from '../connections/saved';
import { connectionSchema, loginFileSchema } from '../connections/store';
import { engineThread } from '../threads/engine';
import { nothing, type Handlers } from './serve';
import { refreshTargets } from '../open-jobs/target';

const form = connectionSchema.extend({ id: z.string().optional(), secret: z.string() });

export const connectionHandlers = {
  refreshTargets: [nothing, () => refreshTargets()],
  canEncrypt: [nothing, canEncrypt],
  pickLoginFile: [loginFileSchema, (_job, kind) => pickLoginFile(kind), 'verbatim'],
  saveConnection: [form, (_job, filled) => saveConnection(filled), 'verbatim'],
  deleteConnection: [z.string(), (_job, id) => deleteConnection(id)],
  testConnection: [form, async (_job, filled) => engineThread().testTarget(await targetOfForm(filled))],
  testContext: [z.string(), (_job, name) => engineThread().testTarget(targetOfContext(readContext(name)))],
  guardContext: [
    z.object({ name: z.string(), confirmsPublishing: z.boolean() }),
    (_job, context) => guardContext(context),
  ],
} satisfies Partial<Handlers>;
