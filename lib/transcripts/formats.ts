import { aiderHistory } from './formats/aider.js';
import { claudeExport } from './formats/claude-export.js';
import { claudeSession } from './formats/claude-session.js';
import { codexRollout } from './formats/codex-rollout.js';
import { copilotEvents } from './formats/copilot-events.js';
import type { RecordFormat, TextFormat } from './formats/format.js';
import { geminiSession } from './formats/gemini-session.js';
import { labelledText } from './formats/labelled.js';
import { roleRecords } from './formats/role-records.js';
import { specStory } from './formats/specstory.js';

/** A text's format is decided by the first of its lines that any of these formats recognises. */
export const TEXT_FORMATS: TextFormat[] = [specStory, aiderHistory, claudeExport, labelledText];

/** A JSON record is read by the first of these formats that recognises it. */
export const RECORD_FORMATS: RecordFormat[] = [
  codexRollout,
  claudeSession,
  copilotEvents,
  geminiSession,
  roleRecords,
];
