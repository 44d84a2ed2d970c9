import { app } from 'electron';
import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { loginFiles, type LoginFile } from '../../../shared/run/connection';
import { loginKinds } from '../../../shared/view/connections';
import { readStored, writeStored } from '../storage/stored-file';

export const loginFileSchema = z.enum(Object.keys(loginFiles) as LoginFile[]);

export const connectionSchema = z.object({
  name: z.string(),
  url: z.string(),
  login: z.enum(loginKinds),
  username: z.string(),
  files: z.partialRecord(loginFileSchema, z.string().optional()),
  // The first release did not store it.
  tlsFirst: z.boolean().default(false),
  domain: z.string(),
  inboxPrefix: z.string(),
  confirmsPublishing: z.boolean(),
});

const storeSchema = z.object({
  formatVersion: z.literal(1),
  connections: z.array(connectionSchema.extend({ id: z.string(), encryptedSecret: z.string().optional() })),
  /** The names of the contexts that are marked "confirm before publishing". Their own files are never written. */
  guardedContexts: z.array(z.string()),
});

type Store = z.infer<typeof storeSchema>;

export type StoredConnection = Store['connections'][number];

export const connectionEvents = new EventEmitter<{ changed: [id: string] }>();

let current: Store | undefined;

const storePath = (): string => join(app.getPath('userData'), 'connections.json');

export function connectionStore(): Store {
  current ??= readStored(storePath(), storeSchema) ?? {
    formatVersion: 1,
    connections: [],
    guardedContexts: [],
  };
  return current;
}

/** `id` is the connection or context that the change is about. */
export function changeConnectionStore(id: string, change: Partial<Store>): void {
  current = { ...connectionStore(), ...change };
  writeStored(storePath(), current);
  connectionEvents.emit('changed', id);
}
