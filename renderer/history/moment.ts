const clock = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const day = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });

export function momentOf(time: number): string {
  return `${day.format(time)}, ${clock.format(time)}`;
}

/** The time for today, else the day. */
export function briefMomentOf(time: number): string {
  return new Date(time).toDateString() === new Date().toDateString() ? clock.format(time) : day.format(time);
}
