import { pointerSegments } from '../../../outline/key-paths';
import type { Lines } from '../../../text/lines';
import { parseRange } from '../../../text/ranges';
import type { Entry } from './entry';
import { nameOfItem } from './signature';

const COLUMN_RANGE = /^(\d+):(\d+)-(\d+):(\d+)$/;
const POSITION = /^([^]*?):(\d+)(?::(\d+))?$/;

/** What a call's addresses and ranges may mean. It is generous: an entry too many is harmless, as a lookup follows. */
export class Focus {
  /** Offsets at which a range starts. */
  readonly starts: number[] = [];
  /** Offsets that an address gives, or at which a range ends. */
  readonly points: number[] = [];
  private paths = '';

  constructor(
    private readonly lines: Lines,
    places: readonly string[],
  ) {
    for (const place of places) this.add(place.trim());
  }

  names(entry: Entry): boolean {
    const { paths } = this;
    if (!paths) return false;
    const segment = String(entry.key);
    if (paths.includes(segment) || (paths.includes('\\') && paths.includes(JSON.stringify(segment)))) return true;
    const name = nameOfItem(entry, this.lines.text);
    return name !== undefined && paths.includes(name);
  }

  private add(place: string): void {
    const columns = COLUMN_RANGE.exec(place)?.slice(1).map(Number);
    const range = parseRange(place);
    const position = POSITION.exec(place);
    if (columns) {
      this.starts.push(this.offsetOf(columns[0], columns[1]));
      this.points.push(this.offsetOf(columns[2], columns[3]));
      return;
    }
    if (range) {
      this.starts.push(this.offsetOf(range.from));
      this.points.push(this.offsetOf(range.to));
    } else if (position) {
      this.points.push(this.offsetOf(Number(position[2]), Number(position[3] ?? 1)));
    }
    // A number or a final `:12` may also be part of a key.
    if (position?.[1] !== '') this.paths += `${place}\n${pointerSegments(place).join('\n')}\n`;
  }

  private offsetOf(line: number, column = 1): number {
    return this.lines.start(Math.min(Math.max(line, 1), this.lines.count + 1)) + column - 1;
  }
}
