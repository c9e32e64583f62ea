import { KeyholeError, messageOf, throwIfCancelled } from '../base/errors';
import type { Rendered } from '../replies/render';
import { estimateTokens } from '../text/tokens';
import { parseInput } from './arguments/parse';
import type { Call, CallOptions, Reply, Services, Tool } from './tool';

/** `text` is what the caller gets: for a failure, the message or, in JSON format, the error object. */
export type Outcome = { text: string; isJson: boolean } & (
  { reply: Rendered; error?: never } | { error: KeyholeError; reply?: never }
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
    const rendered = { text: reply.text, json: toJson(reply, call), files: [reply], next: reply.next };
    return { reply: rendered, isJson, text: isJson ? JSON.stringify(rendered.json) : rendered.text };
  } catch (thrown) {
    const error = thrown instanceof KeyholeError ? thrown : unexpected(thrown);
    const { code, details } = error;
    const message = error.messageFor(options.audience ?? 'agent');
    return { error, isJson, text: isJson ? JSON.stringify({ error: { code, message, ...details } }) : message };
  }
}

function unexpected(cause: unknown): KeyholeError {
  const reason = `Keyhole failed unexpectedly: ${messageOf(cause)}.`;
  return Object.assign(
    new KeyholeError('internal', reason, { agent: 'Try once more, or use another tool on this file.' }),
    { cause },
  );
}

function toJson({ file, source, content, fields, next }: Reply, { warnings }: Call): Record<string, unknown> {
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
