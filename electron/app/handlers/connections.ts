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
  refreshTargets: [nothing, refreshTargets],
  canEncrypt: [nothing, canEncrypt],
  pickLoginFile: [loginFileSchema, pickLoginFile],
  saveConnection: [form, saveConnection],
  deleteConnection: [z.string(), deleteConnection],
  testConnection: [form, async (filled) => engineThread().testTarget(await targetOfForm(filled))],
  testContext: [z.string(), (name) => engineThread().testTarget(targetOfContext(readContext(name)))],
  guardContext: [z.object({ name: z.string(), confirmsPublishing: z.boolean() }), guardContext],
} satisfies Partial<Handlers>;
