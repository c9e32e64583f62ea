import { KeyholeError, messageOf, throwIfCancelled } from '../core/errors';
import { estimateTokens } from '../core/text/tokens';
import { parseInput } from './shared/arguments';
import type { Call, CallOptions, Reply, Services, Tool } from './tool';

/** `text` is what the caller gets: for a failure, the message or, in JSON format, the error object. */
export type Outcome = { text: string; isJson: boolean } & (
  { reply: Reply; error?: never } | { error: KeyholeError; reply?: never }
);

export function startCall(services: Services, options: CallOptions = {}): Call {
  return { ...services, ...options, settings: services.workspace.settings(), warnings: new Set() };
}

/** The one way in to a tool, for every host. It never throws. */
export async function runTool(
  tool: Tool,
  input: unknown,
  services: Services,
  options: CallOptions = {},
): Promise<Outcome> {
  const isJson = (input as { format?: unknown } | undefined)?.format === 'json';
  try {
    throwIfCancelled(options.signal);
    const call = startCall(services, options);
    const reply = await tool.run(parseInput(tool.input, input, call.warnings), call);
    return { reply, isJson, text: isJson ? JSON.stringify(toJson(reply, call)) : reply.text };
  } catch (thrown) {
    const error = thrown instanceof KeyholeError ? thrown : unexpected(thrown);
    const { code, message, details } = error;
    return { error, isJson, text: isJson ? JSON.stringify({ error: { code, message, ...details } }) : message };
  }
}

function unexpected(cause: unknown): KeyholeError {
  const message = `Keyhole failed unexpectedly: ${messageOf(cause)}. Try once more, or use another tool on this file.`;
  return Object.assign(new KeyholeError('internal', message), { cause });
}

function toJson({ file, source, content, fields, next }: Reply, { warnings }: Call): object {
  return {
    path: file.label,
    rev: source.rev,
    total_lines: source.totalLines,
    encoding: source.encoding,
    unsaved: source.unsaved,
    warnings: [...warnings],
    size_bytes: Buffer.byteLength(content),
    est_tokens: estimateTokens(content),
    ...fields,
    next: next ?? null,
  };
}
