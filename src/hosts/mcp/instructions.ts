import type { Tool } from '../../tools/tool';

const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const CLAIM_OF_BUFFERS = / ?[^.\n]*\bunsaved\b[^.\n]*\./g;

/** The editor's instructions for agents, less what is untrue of this server. */
export function serverInstructions(editorInstructions: string, dropped: readonly Tool[]): string {
  return editorInstructions
    .replaceAll('\r\n', '\n')
    .replace(FRONT_MATTER, '')
    .replace(CLAIM_OF_BUFFERS, '')
    .split('\n')
    .filter((line) => !dropped.some(({ name }) => line.includes(name)))
    .join('\n')
    .trim();
}
