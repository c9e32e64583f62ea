import { KeyholeError } from '../../../base/errors';
import type { Lines } from '../../../text/lines';
import { formatCount } from '../../../text/strings';
import type { Data } from '../data/extraction';
import { Faults } from '../data/faults';
import { parseInPieces } from './recovery';
import { parseStatements } from './statements';
import { nestTables } from './tables';

/** The parser keeps several objects for each token, and past this would only reach the time limit. */
const MOST_VALUES = 500_000;
const BEFORE_VALUE = /[=,[]/g;

export function readToml(lines: Lines): Data {
  if ((lines.text.match(BEFORE_VALUE)?.length ?? 0) > MOST_VALUES) {
    const reason = `This file is over the limit of about ${formatCount(MOST_VALUES)} values for parsing TOML.`;
    throw new KeyholeError('too_large', reason, { agent: 'Use keyhole_grep_file and keyhole_read_lines on it.' });
  }
  const text = lines.text.replace(/\r(?!\n)/g, '\n');
  const faults = new Faults(lines);
  const whole = parseStatements(text, { start: 0, end: text.length });
  const { statements, comments } = 'statements' in whole ? whole : parseInPieces(text, faults);
  // A key that is defined twice is wrong in no one statement.
  if ('message' in whole && faults.list.length === 0) faults.add(whole.offset, whole.message);
  return { root: nestTables(statements), comments, faults };
}
