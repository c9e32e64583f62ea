import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { afterTest } from './reset';
import { workspaceFile } from './files';
import { until } from './wait';

const inspect = (key) => vscode.workspace.getConfiguration().inspect(key);
// Settings come back as objects without a prototype.
const isSame = (held, wanted) => isDeepStrictEqual(structuredClone(held), wanted);

/** Changes a user setting until the end of the test. */
export async function setSetting(key, value) {
  const write = async (next) => {
    await vscode.workspace.getConfiguration().update(key, next, vscode.ConfigurationTarget.Global);
    await until(`${key} changes`, () => isSame(inspect(key).globalValue, next));
  };
  const before = inspect(key).globalValue;
  afterTest(() => write(before));
  await write(value);
}

/**
 * Writes .vscode/settings.json as a cloned repository would bring it, until the end of the test.
 * VS Code ignores some settings there, so a harmless one goes along to show that the file has been read.
 */
export async function setWorkspaceSettings(settings) {
  const marker = 'editor.rulers';
  const write = async (content, rulers) => {
    workspaceFile('.vscode/settings.json').write(JSON.stringify({ ...content, [marker]: rulers }));
    await until('the workspace settings are read', () => isSame(inspect(marker).workspaceValue, rulers));
  };
  afterTest(() => write({}, []));
  await write(settings, [Math.max(0, ...(inspect(marker).workspaceValue ?? [])) + 100]);
}
