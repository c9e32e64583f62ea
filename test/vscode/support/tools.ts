import assert from 'node:assert/strict';
import * as vscode from 'vscode';

export const TOOLS = {
  search: 'keyhole_search',
  skeleton: 'keyhole_file_skeleton',
  symbol: 'keyhole_read_symbol',
  lines: 'keyhole_read_lines',
  grep: 'keyhole_grep_file',
  edit: 'keyhole_edit_file',
};

/** Calls a tool, named by its key in TOOLS, through `vscode.lm`, and returns the reply's text parts. */
export async function callParts(tool, input, { cancellation, ...options } = {}) {
  const result = await vscode.lm.invokeTool(TOOLS[tool], { input, ...options }, cancellation);
  return result.content.map((part) => part.value);
}

export const callText = async (tool, input, options) => (await callParts(tool, input, options)).join('');

/** The JSON reply, which may be `{ error }`. */
export const tryJson = async (tool, input, options) =>
  JSON.parse(await callText(tool, { ...input, format: 'json' }, options));

/** The JSON reply of a call that must succeed. */
export async function callJson(tool, input, options) {
  const reply = await tryJson(tool, input, options);
  assert.equal(reply.error, undefined);
  return reply;
}

/** The error of a call that must fail with `code`. */
export async function callError(code, tool, input, options) {
  const reply = await tryJson(tool, input, options);
  assert.equal(reply.error?.code, code, `Expected ${code}, got ${JSON.stringify(reply)}`);
  return reply.error;
}

/** A file's text as the lines tool gives it. */
export const readText = async (path) =>
  (await callJson('lines', { path })).ranges.map((range) => range.content).join('\n');

/** The edit tool's input for one replacement of exact text. */
export const replacing = (path, old_string, new_string) => ({ path, edits: [{ old_string, new_string }] });
