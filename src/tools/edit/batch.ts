import { KeyholeError } from '../../core/errors';

const REPORTED_FAILURES = 3;
/** These are faults of the call as a whole. */
const OF_NO_ONE_EDIT = new Set(['cancelled', 'timeout', 'unsupported']);

/** Runs `work` for each edit in turn. It goes on after a failure, so that one more call can mend several edits. */
export async function eachEdit<E, T>(edits: E[], work: (edit: E, index: number) => T | Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const failures: { number: number; error: KeyholeError }[] = [];
  for (const [index, edit] of edits.entries()) {
    try {
      results.push(await work(edit, index));
    } catch (error) {
      if (edits.length === 1 || !(error instanceof KeyholeError) || OF_NO_ONE_EDIT.has(error.code)) throw error;
      failures.push({ number: index + 1, error });
      if (failures.length === REPORTED_FAILURES) break;
    }
  }
  if (failures.length === 0) return results;

  const reports = failures.map(({ number, error }) => `Edit ${number} of ${edits.length}: ${error.message}`);
  const [{ number, error }] = failures;
  throw new KeyholeError(error.code, `No edit was applied. ${reports.join('\n')}`, { ...error.details, edit: number });
}
