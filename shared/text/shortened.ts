/** The start of a long text. The ellipsis also lets masking find a secret that was cut in two. */
export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
