// What agent hosts put under the user's name, though no person typed it.
const OPENING =
  /<(system[-_]reminder|(?:local-)?command-[a-z]{1,12}|bash-(?:input|stdout|stderr)|ide_[a-z_]{1,20}|task-notification|user-prompt-submit-hook|environment_(?:context|details)|user_(?:instructions|info|shell_command)|INSTRUCTIONS|turn_aborted|attached_files|tool_result|function_results|thinking|think)(?: [^<>]{0,200})?>/g;
const WHOLE_MESSAGE =
  /^\s{0,8}(?:# AGENTS\.md instructions|This session is being continued from|\[Request interrupted|Caveat: The messages below|Stop hook feedback)/;

export function withoutInjected(text: string): string {
  if (WHOLE_MESSAGE.test(text)) return '';
  if (!text.includes('<')) return text;
  let [kept, from] = ['', 0];
  for (const { 1: tag, index } of text.matchAll(OPENING)) {
    if (index < from) continue;
    kept += text.slice(from, index);
    const closing = text.indexOf(`</${tag}>`, index);
    if (closing < 0) return kept;
    from = closing + `</${tag}>`.length;
  }
  return (kept + text.slice(from)).replace(/<\/?user_query>/g, '');
}
