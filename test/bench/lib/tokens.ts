import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { median, sum } from './report';

export const tokens = (text: string) => countTokens(text, { disallowedSpecial: new Set() });

/** The share of tokens saved by reading `reply` tokens in place of `whole`: the median file's, and over all files. */
export const savings = (files: { whole: number; reply: number }[]) => ({
  median: median(files.map(({ whole, reply }) => 1 - reply / whole)),
  total: 1 - sum(files.map(({ reply }) => reply)) / sum(files.map(({ whole }) => whole)),
});
