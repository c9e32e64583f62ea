import type { Import } from './model';

export interface Dependencies {
  uses: number[];
  usedBy: number[];
  /** Each with only the names that the symbol uses. */
  imports: Import[];
  /** Set if the search for users ran out of time. */
  incomplete?: boolean;
}

export interface Helper {
  symbol: number;
  /** The one of the asked-for symbols that leads to it. */
  root: number;
}
