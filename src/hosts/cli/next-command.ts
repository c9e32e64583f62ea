import { argumentOf, flagOf, type ToolCommand } from './commands';
import type { Arguments } from './json-input';
import type { SettingFlags } from './settings';

/** The command, for a POSIX shell, that continues a cut reply. */
export function nextCommand(
  command: ToolCommand,
  file: string | undefined,
  next: Arguments,
  settings: SettingFlags,
): string {
  const { [command.operand?.argument ?? '']: operand, ...rest } = next;
  const operands = (
    command.path === 'last' ? valuesOf([operand, file]) : [...valuesOf(file), ...valuesOf(operand)]
  ).map(String);
  // `expand` is on unless --no-expand turns it off.
  const flags = Object.entries({ ...rest, expand: undefined, no_expand: rest.expand === false, ...settings }).flatMap(
    ([name, given]) =>
      valuesOf(given).flatMap((value) => [flagOf(argumentOf(name)), ...(value === true ? [] : [String(value)])]),
  );
  const words = operands.some((word) => word.startsWith('-')) ? [...flags, '--', ...operands] : [...operands, ...flags];
  return ['keyhole', command.name, ...words].map(quote).join(' ');
}

function valuesOf(given: unknown): unknown[] {
  return [given].flat().filter((value) => value !== undefined && value !== false);
}

function quote(word: string): string {
  return /^[\w./:,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
