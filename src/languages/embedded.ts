import { groupBy } from '../base/collections';
import { UNKNOWN_LANGUAGE } from '../outline/language';
import type { Definition, Fault } from '../outline/model';
import { regionAt, regionText } from '../outline/regions';
import { Lines } from '../text/lines';
import { contains, outerFirst, type Span, trimmedEnd } from '../text/span';
import { type EmbeddedRegion, loadReader, type Reading } from './formats/reader';
import { extract } from './syntax/extract';
import type { Grammars } from './syntax/grammar';
import { ParsedText } from './syntax/parsed-text';

/**
 * Adds to a reading what its regions hold. Regions with one grammar are parsed as one text, in which all else is
 * blank, so that offsets are the file's and one script sees the functions of another. `parsed` is the longest such text.
 */
export async function withRegions(
  outer: Reading,
  lines: Lines,
  grammars: Grammars,
  previous?: ParsedText,
): Promise<{ reading: Reading; parsed?: ParsedText }> {
  if (!outer.regions?.length) return { reading: outer };
  const { text } = lines;
  const readings = [outer];
  let parsed: ParsedText | undefined;
  const groups = [...groupBy(outer.regions, ({ language }) => language)];
  for (const [language, regions] of groups.sort(([, a], [, b]) => lengthOf(b) - lengthOf(a))) {
    const known = language === UNKNOWN_LANGUAGE ? undefined : grammars.language(language);
    if (known?.format) {
      const read = await loadReader(known.format);
      for (const region of regions) {
        const inner = read(new Lines(regionText(text, region)), { language });
        region.isUnchecked ||= inner.isUnchecked;
        readings.push(confined(moved(inner, region.start), [region], lines));
      }
    } else if (known) {
      const grammar = await grammars.load(language);
      const code = onlyRegions(text, regions);
      const own = new ParsedText(grammar, code, previous?.grammar === grammar ? previous : undefined);
      readings.push(confined(extract(own, code), regions, lines));
      if (parsed) own.tree.delete();
      parsed ??= own;
    } else for (const region of regions) region.isUnchecked = true;
  }

  const reading: Reading = {
    ...outer,
    definitions: readings.flatMap(({ definitions }) => definitions),
    imports: readings.flatMap(({ imports = [] }) => imports).sort(outerFirst),
    faults: readings.flatMap(({ faults = [] }) => faults).sort(outerFirst),
    doubts: readings.flatMap(({ doubts = [] }) => doubts).sort(outerFirst),
    references: () => readings.flatMap(({ references }) => references?.() ?? []).sort((a, b) => a.start - b.start),
  };
  return { reading, parsed };
}

function lengthOf(spans: Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0);
}

function onlyRegions(text: string, regions: EmbeddedRegion[]): string {
  let code = '';
  const blankUpTo = (end: number): string =>
    text.slice(code.length, end).replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length));
  for (const region of regions) {
    code += blankUpTo(region.start) + regionText(text, region);
    code += region.terminator?.slice(0, text.length - code.length) ?? '';
  }
  return code + blankUpTo(text.length);
}

function moved({ definitions, imports, faults, doubts, references }: Reading, by: number): Reading {
  const move = <S extends Span>(span: S): S => ({ ...span, start: span.start + by, end: span.end + by });
  const moveFault = (fault: Fault): Fault => ({ ...move(fault), piece: move(fault.piece) });
  return {
    definitions: definitions.map((definition) => ({
      ...move(definition),
      nameStart: definition.nameStart + by,
      doc: definition.doc && move(definition.doc),
    })),
    imports: imports?.map(move),
    faults: faults?.map(moveFault),
    doubts: doubts?.map(moveFault),
    references: references && (() => references().map((use) => ({ ...use, start: use.start + by }))),
  };
}

/** Keeps what was found inside the region where it starts: half-typed code runs on into the blank text after it. */
function confined(reading: Reading, regions: EmbeddedRegion[], lines: Lines): Reading {
  const homeOf = ({ start }: Span): EmbeddedRegion =>
    regionAt(regions, start) ?? regions.findLast((region) => region.start <= start) ?? regions[0];
  const clamp = <S extends Span>(span: S, home: Span): S => {
    if (contains(home, span)) return span;
    const last = trimmedEnd(lines.text, home);
    const within = (offset: number): number => Math.min(Math.max(offset, home.start), last);
    return { ...span, start: within(span.start), end: within(span.end) };
  };

  const definitions: Definition[] = [];
  let top: Definition | undefined;
  for (const found of reading.definitions.toSorted(outerFirst)) {
    const home: EmbeddedRegion | undefined = regionAt(regions, found.nameStart);
    if (!home || found.nameStart === home.end) continue;
    const definition = clamp(found, home);
    if (!top || !contains(top, definition) || contains(definition, top)) top = definition;
    // What follows on the last line of a region is blank to its parser, but may be `</script>`.
    if (lines.lineAt(definition.end) === lines.lineAt(home.end) && home.end < lines.end(lines.lineAt(home.end)))
      definition.sharesLastLine = true;
    if (home.isNested) definition.detail = true;
    else if (top === definition) definition.standsAlone = true;
    if (home.foldsVariables && definition.kind === 'variable') definition.detail = true;
    definitions.push(definition);
  }
  const confine = (fault: Fault): Fault[] => {
    const home = homeOf(fault);
    return home.isUnchecked ? [] : [{ ...clamp(fault, home), piece: clamp(fault.piece, home) }];
  };
  return { ...reading, definitions, faults: reading.faults?.flatMap(confine) };
}
