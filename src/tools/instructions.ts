/** What a model is told once, beside the tools. `npm run manifest` writes the editor's copy. */
export function instructionsFor({ canEdit, seesBuffers }: { canEdit: boolean; seesBuffers: boolean }): string {
  const unsaved = seesBuffers ? ', unsaved changes included,' : '';
  return [
    // A subagent may get these words without the tools.
    `If you have the keyhole_* tools, use them rather than grep and file reads: they return the code itself${unsaved} and save a turn. If you lack them, ignore this.`,
    '',
    '- You know or can guess names, or have a stack trace: `keyhole_read_symbol`, with all of them in one call and no path.',
    '- You know a word or a message: `keyhole_search`.',
    '- You know neither: `keyhole_file_skeleton` of a folder or file.',
    '- Logs and huge files: `keyhole_read_lines`, `keyhole_grep_file`.',
    ...(canEdit
      ? [
          '- To change code: `keyhole_edit_file`, if you have it, with the edits of all files in one call. Do not re-read afterwards.',
        ]
      : []),
  ].join('\n');
}
