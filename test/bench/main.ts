// npm run bench -- [SECTION...] [--misses] [--language NAME] [--seed N]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { CACHE, writeAtomically } from './lib/cache';
import type { Options, Section } from './lib/section';
import { editor } from './sections/editor';
import { languages } from './sections/languages';
import { limits } from './sections/limits';
import { logs } from './sections/logs';
import { memory } from './sections/memory';
import { parsing } from './sections/parsing';
import { peers } from './sections/peers';
import { scaling } from './sections/scaling';
import { races } from './sections/races';
import { skeletons } from './sections/skeletons';
import { tasks } from './sections/tasks';

const SECTIONS: Record<string, Section> = {
  skeletons,
  languages,
  peers,
  tasks,
  parsing,
  logs,
  scaling,
  memory,
  limits,
  editor,
  races,
};

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      misses: { type: 'boolean', default: false },
      language: { type: 'string', multiple: true, default: [] },
      seed: { type: 'string', default: '1' },
    },
  });
  const known = Object.keys(SECTIONS);
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Error(`No section "${unknown}". Choose from: ${known.join(', ')}.`);
  if (!/^\d+$/.test(values.seed)) throw new Error(`--seed takes a whole number, not "${values.seed}".`);
  const options: Options = {
    misses: values.misses,
    languages: values.language.flatMap((list) => list.split(',')),
    seed: Number(values.seed),
  };

  for (const name of positionals.length ? positionals : known) {
    const section = SECTIONS[name];
    console.log(`\n== ${name}: ${section.title}\n`);
    const results = await section.run(options);
    const file = path.join(CACHE, 'results', `${[name, ...options.languages].join('-')}.json`);
    writeAtomically(file, JSON.stringify({ options, node: process.version, results }, null, 1));
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
