import * as vscode from 'vscode';
import type { OutlineSymbol } from '../../core/outline/model';
import { formatRange } from '../../core/text/ranges';
import type { FileSymbols } from '../symbols/file-symbols';
import { iconOf } from '../symbols/icons';
import { qualifiedLabel } from '../symbols/labels';
import { escapeIcons } from '../wording';

/** A quick pick needs all its items at once, and to estimate the cost of more would keep it waiting. */
const MOST_PRICED = 1500;

interface SymbolItem extends vscode.QuickPickItem {
  symbol: OutlineSymbol;
}

export function pickSymbol(
  file: FileSymbols,
  placeholder: string,
  { first, preview }: { first?: OutlineSymbol; preview?: (symbol: OutlineSymbol) => void } = {},
): Promise<OutlineSymbol | undefined> {
  const picker = vscode.window.createQuickPick<SymbolItem>();
  picker.placeholder = placeholder;
  picker.items = file.all.map((symbol) => ({
    symbol,
    label: `$(${iconOf(symbol).id}) ${escapeIcons(qualifiedLabel(file.all, symbol))}`,
    description: file.all.length <= MOST_PRICED ? `${file.summary(symbol)} tokens` : formatRange(symbol),
  }));
  if (first) picker.activeItems = [picker.items[first.index]];
  return new Promise((resolve) => {
    picker.onDidChangeActive(([item]) => item && preview?.(item.symbol));
    picker.onDidAccept(() => {
      const [item] = picker.selectedItems;
      if (!item) return;
      resolve(item.symbol);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}
