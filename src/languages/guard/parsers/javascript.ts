import { parse, type ParseError, type ParserOptions, type ParserPlugin } from '@babel/parser';
import type { Diagnostic } from '../../../outline/guard';
import { type Checker, type Dialect, isBetter, type Subject } from '../checker';

const PROPOSALS: ParserPlugin[] = [
  'decoratorAutoAccessors',
  'deferredImportEvaluation',
  'deprecatedImportAssert',
  'exportDefaultFrom',
  'sourcePhaseImports',
];
/** These are about names. The declaration that is missing may come with the next edit. */
const MISSING_NAME = /^(ModuleExportUndefined|InvalidPrivateFieldResolution)$/;
/** TypeScript merges declarations by rules that Babel follows only in part. */
const REPEATED_NAME = /^(VarRedeclaration|DuplicateExport|DuplicateDefaultExport)$/;
const FLOW_PRAGMA = /^\s*(\/\/|\/?\*+).*@(no)?flow\b/m;
/** Flow has outgrown Babel's plugin: casts, components, guards, and conditional, mapped and tuple types. */
const NEWER_FLOW =
  /\b(as|component|hook|renders|is|implies|keyof|infer|extends|readonly|match|declare|typeof)\b|\[\w+ in |[<,] ?const |^\s*const \w+[:,]|\[(\.\.\.|[+-]?\w+\??:)/;

export function checkerFor(subject: Subject): Checker {
  const { language, name, text } = subject;
  const flow = dialect(subject, ['jsx', ['flow', { all: true }]], (_, line) => NEWER_FLOW.test(line));
  const isScriptFile = /\.[cm]?jsx?(\.flow)?$/i.test(name);
  if (language === 'javascript' || (isScriptFile && language === 'tsx')) {
    const isFlow = name.endsWith('.flow') || FLOW_PRAGMA.test(text.slice(0, 10_000));
    return { dialects: isFlow ? [flow] : [dialect(subject, ['jsx']), flow] };
  }
  const typescript: ParserPlugin = ['typescript', { dts: /\.d\.(\w+\.)?[cm]?ts$/i.test(name) }];
  const plugins: ParserPlugin[] = language === 'tsx' ? [typescript, 'jsx'] : [typescript];
  return { dialects: [dialect(subject, plugins, (reason) => REPEATED_NAME.test(reason))] };
}

/** A file does not say whether it is a module, nor which decorators it uses, so any reading that parses will do. */
function dialect(
  { language, name, isEmbedded }: Subject,
  plugins: ParserPlugin[],
  isDoubtful: (reason: string, line: string) => boolean = () => false,
): Dialect {
  const script = language === 'javascript' ? 'commonjs' : 'script';
  const goals = /\.mjs$/i.test(name) ? (['module'] as const) : (['module', script] as const);
  return (text) => {
    const decorators: ParserPlugin[] = /^\s*(export )?@|[(,]\s*@\w/m.test(text) ? ['decorators-legacy'] : [];
    let best: Diagnostic[] | undefined;
    for (const sourceType of goals) {
      for (const style of [...decorators, 'decorators' as const]) {
        const options: ParserOptions = { sourceType, plugins: [...plugins, ...PROPOSALS, style] };
        if (isEmbedded && sourceType === 'module') options.allowReturnOutsideFunction = true;
        const errors = errorsOf(text, options);
        if (errors.length === 0) return [];
        if (errors.some(({ reasonCode }) => reasonCode === 'ImportOutsideModule')) continue;
        const diagnostics = errors.map(({ reasonCode, message, pos, isFatal }) => ({
          offset: pos,
          message: message.replace(/\.? \(\d+:\d+\)$/, ''),
          isDoubtful: MISSING_NAME.test(reasonCode) || isDoubtful(reasonCode, lineAt(text, pos)),
          isFatal,
        }));
        if (!best || isBetter(diagnostics, best)) best = diagnostics;
      }
    }
    return best ?? [];
  };
}

function errorsOf(text: string, options: ParserOptions): (ParseError & { isFatal?: boolean })[] {
  try {
    const { errors } = parse(text, { ...options, errorRecovery: true, attachComment: false });
    // TypeScript has these with either kind of decorator.
    return (errors ?? []).filter(({ reasonCode }) => reasonCode !== 'UnsupportedParameterDecorator');
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [Object.assign(error as ParseError, { isFatal: true })];
  }
}

function lineAt(text: string, offset: number): string {
  const [before, after] = [text.slice(Math.max(0, offset - 200), offset), text.slice(offset, offset + 200)];
  return before.slice(before.lastIndexOf('\n') + 1) + after.split('\n', 1)[0];
}
