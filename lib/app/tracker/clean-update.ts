// Anyone can write in a tracker, so the copy keeps nothing that is hidden, and no credential.
import { dropHtmlComments, dropUnprintable } from '../../prose/text.js';
import { redact } from '../../store/secrets.js';
import type { ThreadUpdate } from '../../tracker/forge.js';

export async function cleanUpdate(given: ThreadUpdate): Promise<ThreadUpdate> {
  // Control characters go from every field, and first, since one could split a credential.
  const update: ThreadUpdate = JSON.parse(JSON.stringify(given), (_, value) =>
    typeof value === 'string' ? dropUnprintable(value) : value,
  );
  if (update.head) {
    update.head.title = await redact(update.head.title);
    update.head.body = await cleanMarkdown(update.head.body);
  }
  for (const comment of update.comments ?? []) comment.text = await cleanMarkdown(comment.text);
  return update;
}

function cleanMarkdown(text: string): Promise<string> {
  return redact(dropHtmlComments(text).trim());
}
