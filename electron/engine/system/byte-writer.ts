/** Above this length the native encoder repays the cost of calling it. */
const shortText = 48;

/** A growing buffer for the many short strings of wire frames and ledger records. */
export class ByteWriter {
  bytes = Buffer.allocUnsafeSlow(128 * 1024);
  view = new DataView(this.bytes.buffer);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.max(this.length + count, this.bytes.length * 2));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  /** Appends UTF-8, and returns the number of bytes. */
  text(text: string): number {
    this.reserve(text.length * 3);
    const { bytes, length: start } = this;
    let count = 0;
    if (text.length <= shortText) {
      for (; count < text.length; count++) {
        const code = text.charCodeAt(count);
        if (code > 127) break;
        bytes[start + count] = code;
      }
    }
    if (count < text.length) count = bytes.write(text, start);
    this.length += count;
    return count;
  }

  /** Appends the decimal digits of a whole number below 2^31. */
  digits(value: number): void {
    let count = 1;
    for (let rest = value; rest > 9; rest = (rest / 10) | 0) count++;
    this.reserve(count);
    this.length += count;
    for (let at = this.length - 1, rest = value; count > 0; count--, rest = (rest / 10) | 0) {
      this.bytes[at--] = 48 + (rest % 10);
    }
  }

  append(data: Uint8Array): void {
    this.reserve(data.length);
    this.bytes.set(data, this.length);
    this.length += data.length;
  }
}
