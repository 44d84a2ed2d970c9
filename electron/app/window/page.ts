import { app, protocol } from 'electron';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

// A scheme of our own, because a page on file:// could read any file on the machine.
const scheme = 'sinkbench';
const developmentServer = import.meta.env.DEV ? process.env.ELECTRON_RENDERER_URL : undefined;

export const pageUrl = `${developmentServer ?? `${scheme}://app`}/index.html`;

// Monaco writes inline styles, so those alone are let through.
const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const contentTypes: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.ttf': 'font/ttf',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
};

export function isOurPage(url: string): boolean {
  return url === pageUrl;
}

/** Must run before the app is ready. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePage(): void {
  const root = join(app.getAppPath(), 'out/renderer');
  protocol.handle(scheme, async ({ url }) => {
    // Parsing has resolved every `..`, and escapes stay undecoded, so the path cannot leave the root.
    const { pathname } = new URL(url);
    const body = await readFile(join(root, pathname)).catch(() => undefined);
    if (!body) return new Response(null, { status: 404 });
    return new Response(body, {
      headers: {
        'Content-Type': contentTypes[extname(pathname)] ?? 'application/octet-stream',
        'Content-Security-Policy': contentSecurityPolicy,
      },
    });
  });
}
