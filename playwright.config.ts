import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e/window',
  testMatch: '*.spec.ts',
  globalSetup: './e2e/support/build-window.ts',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // The windows would share one display, and with it the focus and the clipboard.
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
});
