export type ErrorCode =
  | 'bad_input'
  | 'not_found'
  | 'ambiguous'
  | 'no_match'
  | 'stale'
  | 'overlap'
  | 'syntax'
  | 'binary'
  | 'too_large'
  | 'denied'
  | 'timeout'
  | 'unsupported'
  | 'write_failed'
  | 'cancelled'
  | 'internal';

/** A failure that the caller can act on. The message names the cause and the next step; `details` join it in JSON. */
export class KeyholeError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export function cancelled(): KeyholeError {
  return new KeyholeError('cancelled', 'The call was cancelled. Nothing was changed.');
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancelled();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
