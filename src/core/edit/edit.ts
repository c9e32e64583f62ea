import type { Anchor } from '../text/anchors';

export type Position = 'replace' | 'before' | 'after';

/** All text has LF line endings. */
export type Edit = TextEdit | LineEdit | SymbolEdit;

export interface TextEdit {
  form: 'text';
  oldText: string;
  newText: string;
  replaceAll: boolean;
}

export interface LineEdit {
  form: 'lines';
  start: Anchor;
  end: Anchor;
  newText: string;
  position: Position;
}

export interface SymbolEdit {
  form: 'symbol';
  address: string;
  newText: string;
  position: Position;
}
