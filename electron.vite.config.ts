import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { resolve } from 'node:path';

export default defineConfig({
  main: {
    build: {
      externalizeDeps: false,
      // `ws` works without these two native speed-ups, and only tries to load them.
      rolldownOptions: { input: 'electron/main.ts', external: ['bufferutil', 'utf-8-validate'] },
    },
  },
  // A sandboxed preload must be CommonJS.
  preload: { build: { rolldownOptions: { input: 'electron/preload.ts', output: { format: 'cjs' } } } },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 5000,
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
});
