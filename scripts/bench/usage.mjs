// Preloaded into each Node contender, which then tells on its way out what it used.
import { writeSync } from 'node:fs';

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  writeSync(2, `\nusage ${userCPUTime + systemCPUTime} ${maxRSS * 1024}\n`);
});
