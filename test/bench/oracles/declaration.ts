/** What an oracle knows of one declaration. Lines are 1-based. */
export interface Declaration {
  name: string;
  kind: string;
  /** The line of the name. */
  line: number;
  from?: number;
  to?: number;
  /** Other names that the same statement gives it, as in `a.x = a.y = function`. */
  aliases?: string[];
  /** Other lines that hold its name: overloads and aliases. */
  otherLines?: number[];
}

/** A key of a data file. Numbers in `path` are array positions. */
export interface Key {
  path: (string | number)[];
  line?: number;
  to?: number;
  /** From an oracle that knows no lines: the value as it must be written, or else the key's name. */
  text?: string;
}
