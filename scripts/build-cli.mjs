import { build } from 'esbuild';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './steps.mjs';

const outdir = join(root, 'out/cli');

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [join(root, 'cli/sinkbench.ts')],
  outdir,
  bundle: true,
  // Each `import()` becomes a file of its own, so a command loads only what it uses.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // The CommonJS packages in the bundle load Node's own modules with `require`.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  logLevel: 'warning',
});
chmodSync(join(outdir, 'sinkbench.js'), 0o755);
