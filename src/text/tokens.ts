import { estimateTokenCount } from 'tokenx';

const SAMPLES = 40;
const SAMPLE_LENGTH = 400;

/** An estimate of o200k tokens, in constant time: a long text is judged by evenly spaced samples. */
export function estimateTokens(text: string): number {
  if (text.length <= SAMPLES * SAMPLE_LENGTH) return estimateTokenCount(text);
  const stride = text.length / SAMPLES;
  let sampled = 0;
  for (let index = 0; index < SAMPLES; index++) {
    const start = Math.floor(index * stride);
    sampled += estimateTokenCount(text.slice(start, start + SAMPLE_LENGTH));
  }
  return Math.round((sampled * stride) / SAMPLE_LENGTH);
}
