// Builds the command into out/cli. Every test run begins with this, while another may be using the build. So a file
// that is already right is left alone, and a changed one is replaced in one step.
import { build } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { nodeBundle, root } from './steps.mjs';

const outdir = join(root, 'out/cli');
const entry = join(outdir, 'sinkbench.js');

const { outputFiles } = await build({
  ...nodeBundle,
  entryPoints: [join(root, 'cli/sinkbench.ts')],
  // The bundle names its sources relative to this, and must come out the same from any folder.
  absWorkingDir: root,
  outdir,
  // Each `import()` becomes a file of its own, so a command loads only what it uses.
  splitting: true,
  write: false,
});

mkdirSync(outdir, { recursive: true });
for (const { path, contents } of outputFiles) {
  if (existsSync(path) && readFileSync(path).equals(contents)) continue;
  writeFileAtomic.sync(path, Buffer.from(contents), { mode: path === entry ? 0o755 : 0o644, fsync: false });
}
const built = new Set(outputFiles.map(({ path }) => path));
for (const path of readdirSync(outdir).map((name) => join(outdir, name))) {
  if (path.endsWith('.js') && !built.has(path)) rmSync(path, { force: true });
}
