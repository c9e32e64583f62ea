// The scenes that `npm run screenshots` saves in media/screenshots/.
import * as vscode from 'vscode';
import { callText, page, replacing, repositoryPath, setSetting, until, workspaceFile } from '../vscode/support';
import { activity, eventually, execute, hideViews, moveCursor, showViews, skeleton } from '../vscode/ui/window';

const CART = 'src/cart.ts';
const ADD = 'add(product, count)';

async function stage(theme, kind) {
  await setSetting('workbench.colorTheme', theme);
  await setSetting('editor.minimap.enabled', false);
  await setSetting('editor.stickyScroll.enabled', false);
  await setSetting('editor.unicodeHighlight.ambiguousCharacters', false);
  await setSetting('breadcrumbs.enabled', false);
  await until('the theme is on', () => vscode.window.activeColorTheme.kind === kind);
  await showViews();
  await page.setViewportSize({ width: 1120, height: 680 });
  const { x, width } = await page.locator('.part.sidebar').boundingBox();
  await drag({ x: x + width, y: 300 }, { x: 420, y: 300 });
}

async function drag(from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

async function splitViewsAt(y) {
  const box = await activity.pane().boundingBox();
  await drag({ x: 200, y: box.y }, { x: 200, y });
}

async function save(name) {
  await execute('notifications.clearAll');
  await page.locator('.monaco-editor .view-line span[class^=mtk]:not(.mtk1)').first().waitFor();
  // Nothing tells when colouring and fading are over.
  await page.waitForTimeout(2500);
  const { y } = await page.locator('.part.editor').boundingBox();
  const { width, height } = page.viewportSize();
  const clip = { x: 0, y, width, height: height - y };
  await page.screenshot({ path: repositoryPath(`media/screenshots/${name}.png`), clip });
}

describe('screenshots', () => {
  it('skeleton-view', async () => {
    await stage('Default Dark Modern', vscode.ColorThemeKind.Dark);
    await activity.pane().locator('.pane-header').click();
    const editor = await workspaceFile(CART).open();
    await skeleton.toggle(ADD);
    await skeleton.row('Uses').waitFor();
    moveCursor(editor, 'add(product');
    await eventually(skeleton.selected, ADD);
    await execute('revealLine', { lineNumber: editor.selection.active.line, at: 'center' });
    await page.mouse.move(200, 80);
    await save('skeleton-view');
    await skeleton.toggle(ADD);
    await activity.pane().locator('.pane-header').click();
  });

  it('show-skeleton', async () => {
    await stage('Default Light Modern', vscode.ColorThemeKind.Light);
    await hideViews();
    const editor = await workspaceFile(CART).open();
    await execute('keyhole.showSkeleton');
    await page.locator('.detected-link').first().waitFor();
    moveCursor(editor, 'add(product');
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
    await save('show-skeleton');
  });

  it('agent-activity', async () => {
    await stage('Default Light Modern', vscode.ColorThemeKind.Light);
    await setSetting('keyhole.edits', 'auto');
    await splitViewsAt(440);
    await callText('skeleton', { path: CART });
    await callText('grep', { path: CART, pattern: 'FREE_SHIPPING' });
    await callText('symbol', { path: CART, symbols: ['shippingFor'] });
    await callText('lines', { path: 'notes/shop.md', from: 5, to: 9 });
    const letter = '  if (grams <= 250) return 190;';
    await callText('edit', replacing(CART, letter, '  if (grams <= 100) return 120;\n  if (grams <= 250) return 210;'));
    await eventually(async () => (await activity.labels(2)).length, 5);
    await activity.click((await activity.labels(2))[0]);
    await page.locator('.monaco-diff-editor .line-insert').first().waitFor();
    await save('agent-activity');
  });
});
