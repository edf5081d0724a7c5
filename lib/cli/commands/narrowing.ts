/** The flags that search, check and ask share. */
export const NARROWING = {
  scope: { value: 'WORD', describe: 'Only decisions with this scope, or with none' },
  source: { value: 'NAME', many: true, describe: 'Only this followed repository, or "local"' },
} as const;
