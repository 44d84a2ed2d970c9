/** A string cut from a fixture keeps the whole chunk alive. One that is kept for the length of a run must not. */
export function ownCopy(text: string): string {
  // Joining makes a new string, and is many times as fast as structuredClone.
  return ` ${text}`.slice(1);
}
