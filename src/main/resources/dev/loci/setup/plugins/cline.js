// Cline loads this file anew for each session.
let session;

/** Cline gives a hook three seconds, and turns off a plugin that keeps taking longer. */
const of = ({ parentAgentId }) => new Conversation({ ...session, subagent: parentAgentId, patience: 2500 });

/** Cline takes a command as text or as a program with arguments, alone or in a list. */
const script = (input) => [input?.commands ?? input?.command ?? input?.cmd ?? input].flat()
  .map((each) => (each?.command ? [each.command, ...(each.args ?? [])].join(' ') : each))
  .map((line) => `(${line}\n)`).join('\n');

export default {
  name: 'loci',
  manifest: { capabilities: ['hooks'] },
  setup(_, context) {
    session = { id: context.session?.sessionId, folder: context.cwd ?? context.workspaceInfo?.rootPath };
  },
  hooks: {
    async beforeRun({ snapshot }) {
      const said = snapshot.messages.findLast(({ role }) => role === 'user')?.content ?? [];
      const prompt = said.map(({ text }) => text ?? '').join('\n').replace(/<\/?user_input[^>]*>/g, '');
      return { appendContext: await of(snapshot).prompted(prompt) };
    },
    async beforeTool({ snapshot, toolCall: { toolName }, input }) {
      const { objection, context } = await of(snapshot).calling(
        toolName === 'run_commands' ? { command: script(input) }
          : toolName === 'editor' ? { file: input?.path }
          : toolName === 'apply_patch' ? { patch: input?.input ?? input } : {});
      return objection ? { skip: true, reason: objection } : { appendContext: context };
    },
    async afterTool({ snapshot, toolCall: { toolName }, result }) {
      const failure = toolName === 'run_commands' && [result.output].flat().find((each) => each?.success === false);
      return failure ? { appendContext: await of(snapshot).failed(failure.result || failure.error) } : undefined;
    },
    async afterRun({ snapshot }) {
      await of(snapshot).stopped();
    },
  },
};
