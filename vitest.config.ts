import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,cli,e2e}/**/*.test.ts'],
    globalSetup: ['e2e/support/build-command.ts', 'e2e/support/fetch-servers.ts'],
    // The command line keeps the journals of unfinished runs, and those of tests do not belong among the user's.
    env: { XDG_STATE_HOME: join(import.meta.dirname, 'out/test-state') },
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
