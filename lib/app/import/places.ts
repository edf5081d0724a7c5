// Finding the records in a working tree, and remembering where they are.
import fs from 'node:fs';
import path from 'node:path';
import { isUserError } from '../../domain/errors.js';
import { isListed } from '../../domain/places.js';
import { listedFiles } from '../../git/changes/edits.js';
import { looksLikeAdr } from '../../importers/adr.js';
import { placesAmong } from '../../importers/discovery.js';
import { writeSettings } from '../../project/edit-settings.js';
import type { Project } from '../../project/project.js';
import { decodeText } from '../../system/encoding.js';

const PEER_SOURCES = [
  '.lema/decisions.jsonl',
  '.mneme/project_memory.json',
  '.mneme/decision_proposals.json',
  'openspec/changes',
];
const LARGEST_UNNAMED = 256 * 1024;

/** From the root: the places that the settings list, or else those that look like it. */
export function placesOfRecords(project: Project): string[] {
  const { repo, settings } = project;
  const { root } = repo;
  if (settings.adr.length > 0 || root === null) return settings.adr;
  const exists = (place: string): boolean => fs.existsSync(path.join(root, place));
  const files = listedFiles(repo, ['--cached', '--others', '--exclude-standard']);
  const declared = [...declaredFolder(root), ...PEER_SOURCES].filter(exists);
  const rest = files.filter((file) => !isListed(file, [...declared, ...project.rulingFolders]));
  const found = placesAmong(rest, (file) => isAdrFile(root, file));
  return [...found.filter(exists), ...declared];
}

/** Lists in `.decide.yml` those of `places` that it lacks, and returns them. */
export async function rememberPlaces(project: Project, places: string[]): Promise<string[]> {
  const { adr } = project.settings;
  if (!project.configured || places.every((place) => isListed(place, adr))) return [];
  // A list ends the search, so its first entry brings along what the search would have found.
  const known = placesOfRecords(project);
  const all = [...known, ...places.filter((place) => !isListed(place, known))];
  await writeSettings(project, { adr: all });
  return all.slice(adr.length);
}

function isAdrFile(root: string, name: string): boolean {
  const file = path.join(root, name);
  try {
    const stats = fs.lstatSync(file);
    const isRead = stats.isFile() && stats.size <= LARGEST_UNNAMED;
    return isRead && looksLikeAdr(name, decodeText(fs.readFileSync(file)));
  } catch (error) {
    // A page that nobody named, and that is gone or cannot be read, is no reason to stop.
    if (isUserError(error) || (error instanceof Error && 'errno' in error)) return false;
    throw error;
  }
}

/** adr-tools notes a folder of another name in `.adr-dir`. */
function declaredFolder(root: string): string[] {
  const file = path.join(root, '.adr-dir');
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  const folder = path.posix.normalize(fs.readFileSync(file, 'utf8').trim()).replace(/\/$/, '');
  return /^(?:\.\.?(?:\/|$)|\/|$)|\0/.test(folder) ? [] : [folder];
}
