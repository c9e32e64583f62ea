// Retakes media/screenshots/ in a real VS Code, and renders media/icon.png from its SVG.
import fs from 'node:fs';
import path from 'node:path';
import { installDependencies } from './dependencies.mjs';
import { main, ROOT, run } from './system.mjs';
import { findOrInstallChromium } from './vscode/install.mjs';
import { runIsolated } from './vscode/isolate.mjs';
import { locateVSCode } from './vscode/locate.mjs';

await main(async () => {
  installDependencies();
  const chromium = findOrInstallChromium();
  await renderIcon(chromium);
  run('npm', ['run', 'package']);
  const launches = [{ name: 'ui', files: [path.join(ROOT, 'test/screenshots/scenes.ts')] }];
  const { failed } = await runIsolated({ vscode: await locateVSCode(), chromium, launches });
  return failed === 0 ? 0 : 1;
});

async function renderIcon(executablePath) {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ offline: true });
    await page.setContent(fs.readFileSync(path.join(ROOT, 'media/icon.svg'), 'utf8'));
    await page.locator('svg').screenshot({ path: path.join(ROOT, 'media/icon.png'), omitBackground: true });
  } finally {
    await browser.close();
  }
}
