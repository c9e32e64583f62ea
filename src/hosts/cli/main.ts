#!/usr/bin/env node
import { WorkerAnalyzer } from '../../workers/analyzer';

// A thread takes as long to start as the rest of the program takes to load, so the two overlap.
const analyzer = new WorkerAnalyzer(__dirname);
if (['skeleton', 'symbol', 'grep', 'edit'].includes(process.argv[2])) analyzer.warmUp();

void import('./program').then(({ runProgram }) => runProgram({ distDir: __dirname, analyzer }));
