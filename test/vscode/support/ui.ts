import path from 'node:path';
import { chromium } from 'playwright-core';
import { run } from './run';
import { PATIENCE_MS, until } from './wait';

/** The Playwright page of the window that the tests run in. */
export let page;

export async function attachToWindow(endpoint) {
  const [context] = (await chromium.connectOverCDP(endpoint, { timeout: PATIENCE_MS })).contexts();
  // A webview's frame can be listed as a page too.
  const isWindow = (url) => /workbench|^http/.test(url) && !url.includes('/webview/');
  page = await until('the window is open', () => context.pages().find((open) => isWindow(open.url())));
  page.on('dialog', (asking) => asking.accept().catch(() => {})); // the browser's own, on a reload
  page.setDefaultTimeout(PATIENCE_MS);
  if (page.url().startsWith('http')) await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  else await page.setViewportSize({ width: 1400, height: 1200 });
  await page.locator('.monaco-workbench').waitFor();
}

/** The modal dialog, such as a tool's confirmation outside chat. */
export const dialog = () => page.locator('.monaco-dialog-box');

export const answerDialog = (button) => dialog().getByRole('button', { name: button, exact: true }).click();

/** Saves a picture of the window, or of a locator, in the run's output folder, and returns its path. */
export async function screenshot(name, target = page) {
  const file = path.join(run.artifacts, `${name.replace(/\W+/g, '-').slice(0, 120)}.png`);
  await target.screenshot({ path: file });
  return file;
}
