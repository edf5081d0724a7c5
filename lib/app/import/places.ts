// Finding the records in a working tree, and remembering where they are.
import fs from 'node:fs';
import path from 'node:path';
import { isUserError } from '../../domain/errors.js';
import { isUnderAnyPath } from '../../domain/places.js';
import { runLsFiles } from '../../git/changes/edits.js';
import { looksLikeAdr } from '../../importers/adr.js';
import { findRecordLocations } from '../../importers/discovery.js';
import { writeSettings } from '../../project/edit-settings.js';
import type { Project } from '../../project/project.js';
import { decodeText } from '../../system/encoding.js';

const PEER_SOURCES = [
  '.lema/decisions.jsonl',
  '.mneme/project_memory.json',
  '.mneme/decision_proposals.json',
  'openspec/changes',
];
const MAX_CANDIDATE_BYTES = 256 * 1024;

/**
 * Returns the places that the settings list, or else the places that seem to hold records. Paths
 * are relative to the root.
 */
export function findRecordPlaces(project: Project): string[] {
  const { repo, settings } = project;
  const { root } = repo;
  if (settings.adr.length > 0 || root === null) return settings.adr;
  const exists = (place: string): boolean => fs.existsSync(path.join(root, place));
  const files = runLsFiles(repo, ['--cached', '--others', '--exclude-standard']);
  const declared = [...readAdrDirFile(root), ...PEER_SOURCES].filter(exists);
  const rest = files.filter(
    (file) => !isUnderAnyPath(file, [...declared, ...project.rulingFolders]),
  );
  const found = findRecordLocations(rest, (file) => isAdrFile(root, file));
  return [...found.filter(exists), ...declared];
}

/** Adds to `.decide.yml` the `places` that it does not list yet, and returns what was added. */
export async function rememberPlaces(project: Project, places: string[]): Promise<string[]> {
  const { adr } = project.settings;
  if (!project.configured || places.every((place) => isUnderAnyPath(place, adr))) return [];
  // Once the settings list any place, no search is made. So the first list must include what the
  // search would have found.
  const known = findRecordPlaces(project);
  const all = [...known, ...places.filter((place) => !isUnderAnyPath(place, known))];
  await writeSettings(project, { adr: all });
  return all.slice(adr.length);
}

function isAdrFile(root: string, name: string): boolean {
  const file = path.join(root, name);
  try {
    const stats = fs.lstatSync(file);
    const isCandidate = stats.isFile() && stats.size <= MAX_CANDIDATE_BYTES;
    return isCandidate && looksLikeAdr(name, decodeText(fs.readFileSync(file)));
  } catch (error) {
    // A page that nobody named, and that is gone or cannot be read, is no reason to stop.
    if (isUserError(error) || (error instanceof Error && 'errno' in error)) return false;
    throw error;
  }
}

/** adr-tools records the path of its folder in `.adr-dir` when that is not the default. */
function readAdrDirFile(root: string): string[] {
  const file = path.join(root, '.adr-dir');
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  const folder = path.posix.normalize(fs.readFileSync(file, 'utf8').trim()).replace(/\/$/, '');
  return /^(?:\.\.?(?:\/|$)|\/|$)|\0/.test(folder) ? [] : [folder];
}
