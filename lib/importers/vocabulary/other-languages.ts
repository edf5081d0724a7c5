import type { Language } from './language.js';

// These languages cover only headings, statuses and the line that names the winner. Their prose is
// not read.

export const PORTUGUESE: Partial<Language> = {
  status: 'situacao',
  date: 'data',
  decision: 'decisao(?: tomada)?|resultado da decisao',
  consequences: 'consequencias(?: positivas| negativas)?',
  options: 'opcoes',
  comparison: 'pros e contras',
  proposed: 'propost[oa]|rascunho',
  accepted: 'aceit[oae]|aprovad[oa]',
  rejected: 'rejeitad[oa]s?',
  deprecated: 'depreciad[oa]|descontinuad[oa]',
  superseded: 'substituid[oa]',
  supersededBy: 'substitu[íi]d[oa] (?:por|pel[oa])',
  optionLabel: 'opção',
  chosenLabel: 'opção escolhida',
  drawback: 'ruim',
  months: 'jan fev mar abr mai jun jul ago set out nov dez'.split(' '),
};

export const ITALIAN: Partial<Language> = {
  status: 'stato',
  context: 'contesto',
  decision: 'decisione',
  consequences: 'conseguenze',
  options: 'opzioni',
  comparison: 'pro e contro',
  accepted: 'accettat[oa]|approvat[oa]',
  rejected: 'rifiutat[oae]|scartat[oae]',
  superseded: 'sostituit[oa]',
  supersededBy: 'sostituit[oa] da',
  optionLabel: 'opzione',
  chosenLabel: 'opzione scelta',
  because: 'perché',
  months: 'gen feb mar apr mag giu lug ago set ott nov dic'.split(' '),
};

export const DUTCH: Partial<Language> = {
  decision: 'besluit|beslissing',
  consequences: 'gevolgen|consequenties',
  options: 'opties',
  alternatives: 'alternatieven',
  comparison: 'voor en nadelen',
  proposed: 'voorgesteld',
  accepted: 'geaccepteerd|aangenomen|goedgekeurd',
  rejected: 'afgewezen',
  deprecated: 'verouderd',
  superseded: 'vervangen',
  supersededBy: 'vervangen door',
  optionLabel: 'optie',
  chosenLabel: 'gekozen optie',
  because: 'omdat',
};

export const JAPANESE: Partial<Language> = {
  status: 'ステータス|状態',
  date: '日付|決定日',
  context: 'コンテキスト|背景|文脈',
  decision: '決定(?:事項|内容|結果)?|結論',
  consequences: '結果|影響',
  options: '(?:検討した|検討された)?選択肢',
  alternatives: '(?:検討した)?代替案',
  proposed: '提案(?:中|済み?)?',
  accepted: '承認(?:済み?)?|採用|採択',
  rejected: '却下|不採用',
  deprecated: '非推奨|廃止',
  superseded: '置換(?:済み?)?',
};

export const CHINESE: Partial<Language> = {
  status: '状态|狀態',
  date: '日期',
  context: '上下文',
  decision: '决策(?:结果)?|决定|決策',
  consequences: '后果|影响',
  options: '(?:考虑的|候选)(?:方案|选项)',
  alternatives: '(?:备选|替代)方案',
  proposed: '已?提议|草案',
  accepted: '已?(?:接受|采纳|通过|批准)',
  rejected: '已?拒绝',
  deprecated: '已?(?:弃用|废弃)',
  superseded: '[已被](?:取代|替代)',
};
