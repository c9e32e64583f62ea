import type { Definition } from '../../outline/model';
import type { Lines } from '../../text/lines';
import type { Span } from '../../text/span';
import { commentFinder } from './comments';

/** A shebang, a licence, or a tool's directive such as `-- +goose Up` or `# syntax=…`. */
const ABOUT_THE_FILE =
  /^#!|copyright|SPDX-|^#\s*(syntax|escape|check)\s*=|^--\s*(\+goose|\+migrate|migrate:|liquibase|changeset)/i;

/** Extends each definition over the comments directly above it, unless they are about the file. */
export function attachComments(definitions: Definition[], lines: Lines, comments: readonly Span[]): void {
  const commentsAbove = commentFinder(lines, comments);
  for (const definition of definitions) {
    const doc = commentsAbove(definition.start);
    const rows = doc ? lines.text.slice(doc.start, doc.end).split(/[\r\n]\s*/) : [];
    if (doc && !rows.some((row) => ABOUT_THE_FILE.test(row))) Object.assign(definition, { doc, start: doc.start });
  }
}
