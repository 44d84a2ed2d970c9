import { app } from 'electron';
import { join } from 'node:path';
import { z } from 'zod';
import { readStored, writeStored } from './stored-file';

export const layoutSchema = z.object({
  sidebar: z.boolean(),
  newIdEachTime: z.boolean().optional(),
  panes: z.record(z.string(), z.record(z.string(), z.number())),
});

const settingsSchema = z.object({
  formatVersion: z.literal(1),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  zoomLevel: z.number().default(0),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().default(false),
  layout: layoutSchema.default({ sidebar: true, panes: {} }),
  folder: z.string().optional(),
  recent: z.array(z.string()).default([]),
  /** Fixtures that the user has imported, which a job may read wherever they are. */
  chosenFiles: z.array(z.string()).default([]),
  /** The tabs, in order. A job that was never saved goes by the name of its draft. */
  openJobs: z
    .array(z.object({ path: z.string() }).or(z.object({ untitled: z.string().regex(/^untitled[\w-]*$/) })))
    .optional(),
  shownJob: z.int().default(0),
  /** The target that the user last chose for a job, by its path or the name of its draft. Oldest first. */
  targets: z.record(z.string(), z.string()).default({}),
  /** The one open job of the first release, which had no `openJobs`. Null stands for an untitled job. */
  lastJob: z.string().nullable().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;

let current: Settings | undefined;

const settingsPath = (): string => join(app.getPath('userData'), 'settings.json');

export function settings(): Settings {
  current ??= readStored(settingsPath(), settingsSchema) ?? settingsSchema.parse({ formatVersion: 1 });
  return current;
}

export function changeSettings(change: Partial<Settings>): void {
  current = { ...settings(), ...change };
  writeStored(settingsPath(), current);
}
