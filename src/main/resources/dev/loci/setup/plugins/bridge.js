import { execFile } from 'node:child_process';

/** The command that runs Loci's hook, which takes and gives JSON as it does for Claude Code. */
const hook = LOCI_HOOK;

/** One conversation's calls to the hook. None of them fails, and none takes longer than `patience` milliseconds. */
class Conversation {
  compacted = false;

  constructor({ id, folder, subagent, patience }) {
    this.common = { session_id: id, cwd: folder, agent_id: subagent ? id : undefined };
    this.patience = patience;
  }

  send(event, fields) {
    return new Promise((answer) => {
      // Left to finish, since it may be starting the worker.
      const timer = setTimeout(answer, this.patience, '');
      const child = execFile(hook[0], hook.slice(1), { windowsHide: true }, (_, output) => {
        clearTimeout(timer);
        answer(output);
      });
      child.stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name: event, ...this.common, ...fields }));
    }).then((output) => JSON.parse(output).hookSpecificOutput).catch(() => ({}));
  }

  async context(event, fields) {
    return (await this.send(event, fields)).additionalContext ?? '';
  }

  /** The brief again, if the conversation has been compacted since it was last told anything. */
  async briefIfLost() {
    if (!this.compacted) return '';
    this.compacted = false;
    return this.context('SessionStart', { source: 'compact' });
  }

  async prompted(prompt) {
    return (await this.briefIfLost()) + (await this.context('UserPromptSubmit', { prompt }));
  }

  /** Before a call that runs a `command`, edits a `file` or applies a `patch`: a guard's `objection`, or `context`. */
  async calling({ command, folder, file, patch }) {
    const call = command ? { tool_name: 'Bash', tool_input: { command, dir_path: folder } }
      : file ? { tool_name: 'Edit', tool_input: { file_path: file } }
      : patch ? { tool_name: 'apply_patch', tool_input: { command: patch } } : null;
    const answer = call ? await this.send('PreToolUse', call) : {};
    return { objection: answer.permissionDecisionReason, context: answer.additionalContext ?? '' };
  }

  failed(output) {
    return this.context('PostToolUseFailure', { tool_name: 'Bash', error: output });
  }

  stopped() {
    return this.send('Stop');
  }
}
