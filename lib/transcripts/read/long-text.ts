const KEPT_AT_EACH_END = 512 * 1024;

/**
 * Collects text in bounded memory, keeping only the start and the end of a very long text. The text
 * is cut at spaces, so that neither a JSON escape nor a secret is cut in half.
 */
export class LongText {
  private head = '';
  private tail = '';
  clipped = false;

  add(piece: string): void {
    if (this.head.length < KEPT_AT_EACH_END) this.head += piece;
    else this.tail += piece;
    if (this.tail.length <= 2 * KEPT_AT_EACH_END) return;
    this.tail = this.tail.slice(-KEPT_AT_EACH_END);
    this.clipped = true;
  }

  text(): string {
    if (!this.clipped) return this.head + this.tail;
    const resume = this.tail.indexOf(' ');
    const head = this.head.slice(0, this.head.lastIndexOf(' ') + 1);
    return `${head}[…].${resume < 0 ? '' : this.tail.slice(resume)}`;
  }
}
