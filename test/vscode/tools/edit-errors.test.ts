import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { afterTest, callJson, callText, makeFile, replacing, setSetting } from '../support';

/** Stands for a language server: a moment after a change, each line with "bad" is an error, and "odd" a warning. */
function checkOnChange(file) {
  const collection = vscode.languages.createDiagnosticCollection('checker');
  const check = (text) => {
    const found = text.split('\n').flatMap((line, index) => {
      const severity = vscode.DiagnosticSeverity[line.includes('bad') ? 'Error' : 'Warning'];
      return /bad|odd/.test(line)
        ? new vscode.Diagnostic(new vscode.Range(index, 0, index, 1), `${line}!`, severity)
        : [];
    });
    collection.set(file.uri, found);
  };
  const listener = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    if (document.uri.path === file.uri.path) setTimeout(() => check(document.getText()), 100);
  });
  afterTest(() => listener.dispose());
  check(file.text());
}

describe("the editor's errors after an edit", () => {
  beforeEach(() => setSetting('keyhole.edits', 'auto'));

  it('are in the reply if they are new, without old ones that moved, and without warnings', async () => {
    const file = makeFile('a.ini', 'top\nbad old\n');
    await file.open();
    checkOnChange(file);
    const { new_errors } = await callJson('edit', replacing(file.name, 'top', 'odd\nbad new'));
    assert.deepEqual(new_errors, [{ line: 2, message: 'bad new!' }]);
    assert.match(await callText('edit', replacing(file.name, 'odd', 'bad old')), /1 new error[^]*line 1: bad old!/);
  });

  it('are not spoken of for a file without a tab', async () => {
    const file = makeFile('a.ini', 'top\n');
    checkOnChange(file);
    assert.doesNotMatch(await callText('edit', replacing(file.name, 'top', 'bad')), /error/);
  });
});
