const grouped = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

export function figure(value: number): string {
  return grouped.format(value);
}

export function duration(milliseconds: number): string {
  if (milliseconds < 10) return `${milliseconds.toFixed(2)} ms`;
  if (milliseconds < 1000) return `${milliseconds.toFixed(0)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${figure(Math.floor(seconds / 60))} min ${seconds % 60} s`;
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}
