import path from 'node:path';

/** What the runner says about this launch. The driver fills it in before any test file loads. */
export const run = { scratch: '', artifacts: '', send: undefined, resume: undefined, filesMade: 0 };

/** A path in the repository. */
export const repositoryPath = (relative) => path.join(process.env.KEYHOLE_ROOT, relative);

/** Prints a line among the test results, which `console.log` in the extension host cannot. */
export const note = (text) => run.send({ type: 'note', depth: 2, title: text });
