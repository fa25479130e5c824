const PART = 64 * 1024

/** Gathers a long text as bytes, a part at a time, so that it is never held as strings too. Write whole characters. */
export class Utf8Writer {
  private readonly written: Array<Uint8Array> = []
  private pending = ""

  write(text: string): void {
    this.pending += text
    if (this.pending.length >= PART) this.flush()
  }

  append(other: Utf8Writer): void {
    this.flush()
    this.written.push(...other.parts())
  }

  parts(): ReadonlyArray<Uint8Array> {
    this.flush()
    return this.written
  }

  private flush(): void {
    if (this.pending !== "") this.written.push(new TextEncoder().encode(this.pending))
    this.pending = ""
  }
}
