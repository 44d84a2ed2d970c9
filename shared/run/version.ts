/** Whether a server's version is this one or later. One that cannot be read counts as older. */
export const isAtLeast = (version: string, least: string): boolean =>
  /^\d+\.\d+\./.test(version) && version.localeCompare(least, 'en', { numeric: true }) >= 0;
