export type EditMode = 'confirm' | 'auto' | 'off';

export interface Settings {
  /** 0 lifts the limit, and the cut of long lines. */
  maxReplyTokens: number;
  extraRoots: string[];
  /** One glob list per settings scope. Each is judged alone, so that a `!` in one cannot loosen another. */
  exclude: string[][];
  edits: EditMode;
}

export const DEFAULT_EXCLUDE = [
  '*.env{,~}',
  '.env',
  '.env[._~-]*',
  '!.env*[._-]{example,sample,template,dist,defaults}',
  '!{example,sample,template}.env',
  '*.{pem,key,p12,pfx,ppk,jks,keystore}',
  'id_{rsa,dsa,ecdsa,ed25519}{,_sk}',
  '.git/**',
];

/** The user's globs come after the defaults, so they can add to them or take from them. An empty list lifts them all. */
export function withDefaultExclusions(globs: string[] | undefined): string[] {
  return globs?.length === 0 ? [] : [...DEFAULT_EXCLUDE, ...(globs ?? [])];
}

export const DEFAULT_SETTINGS: Settings = {
  maxReplyTokens: 25_000,
  extraRoots: [],
  exclude: [DEFAULT_EXCLUDE],
  edits: 'confirm',
};
