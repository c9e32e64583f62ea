#!/usr/bin/env node
import { CommanderError, InvalidArgumentError } from 'commander';
import { messageOf } from '../../base/errors';
import { codeOf } from '../../workspace/disk/errors';
import { EXIT } from './call';
import { createProgram } from './program';

function fail(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  // Commander has already printed what it found wrong itself.
  if (!isUsage || error instanceof InvalidArgumentError) console.error(`error: ${messageOf(error)}`);
  process.exitCode = !isUsage ? EXIT.failed : error.exitCode === 0 ? EXIT.ok : EXIT.usage;
}

// A reader that has had enough, such as `head`, is no fault.
process.stdout.on('error', (error) => codeOf(error) === 'EPIPE' || fail(error));
process.stderr.on('error', () => undefined);

createProgram(__dirname).parseAsync().catch(fail);
