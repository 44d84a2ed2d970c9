import { fileURLToPath } from 'node:url';

/** The checkout or the installed package: every file of the bundle lies in its out/cli. */
export const installation = fileURLToPath(new URL('../..', import.meta.url));
