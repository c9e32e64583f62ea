import * as vscode from 'vscode';
import type { OutlineSymbol } from '../../../outline/model';
import type { FileSymbols } from '../symbols/file-symbols';
import { iconOf } from '../symbols/icons';
import { parentName, shortLabel } from '../symbols/labels';
import { escapeIcons, linesCalled, roughly } from '../wording';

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
  picker.items = file.all.map((symbol) => itemOf(file, symbol));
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

/** The label starts with the name, which makes VS Code list a name that starts with the typed text first. */
function itemOf(file: FileSymbols, symbol: OutlineSymbol): SymbolItem {
  const cost = file.all.length <= MOST_PRICED && `${roughly(file.cost(symbol))} tokens`;
  const facts = [parentName(file.all, symbol), cost, linesCalled([symbol], 1)];
  return {
    symbol,
    iconPath: iconOf(symbol),
    label: escapeIcons(shortLabel(symbol)),
    description: escapeIcons(facts.filter(Boolean).join(' · ')),
  };
}
