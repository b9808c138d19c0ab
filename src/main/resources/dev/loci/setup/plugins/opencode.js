const conversations = new Map();
/** What is to be said of a tool call, which can only go with its result. */
const notes = new Map();

function conversation(id, folder, subagent) {
  if (!conversations.has(id)) conversations.set(id, new Conversation({ id, folder, subagent, patience: 10000 }));
  return conversations.get(id);
}

async function beforeTool(talk, id, tool, input) {
  const { objection, context } = await talk.calling(
    /^(bash|shell)$/.test(tool) ? { command: input?.command, folder: input?.workdir }
      : /^(edit|multiedit|write)$/.test(tool) ? { file: input?.filePath ?? input?.path }
      : /^(apply_)?patch$/.test(tool) ? { patch: input?.patchText } : {});
  if (objection) throw new Error(objection);
  if (context) notes.set(id, context);
}

async function afterTool(talk, id, exit, output) {
  const note = notes.get(id) ?? '';
  notes.delete(id);
  return (await talk.briefIfLost()) + note + (exit ? await talk.failed(output) : '');
}

export default {
  id: 'loci',

  /** OpenCode 1. */
  async server({ directory }) {
    const of = (id, subagent) => conversation(id, directory, subagent);
    return {
      async event({ event: { type, properties } }) {
        if (type === 'session.created') of(properties.info.id, properties.info.parentID);
        if (type === 'session.compacted') of(properties.sessionID).compacted = true;
        if (type === 'session.idle') await of(properties.sessionID).stopped();
      },
      async 'chat.message'({ sessionID }, { message, parts }) {
        const typed = parts.filter((part) => part.type === 'text' && !part.synthetic);
        if (typed.length === 0) return;
        const text = await of(sessionID).prompted(typed.map((part) => part.text).join('\n'));
        // Parts are shown in the order of their ids.
        if (text) parts.push({ id: `${typed.at(-1).id}loci`, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
      },
      'tool.execute.before': ({ sessionID, callID, tool }, { args }) => beforeTool(of(sessionID), callID, tool, args),
      async 'tool.execute.after'({ sessionID, callID }, result) {
        if (typeof result?.output !== 'string') return;
        const text = await afterTool(of(sessionID), callID, result.metadata?.exit, result.output);
        if (text) result.output += `\n\n${text}`;
      },
    };
  },

  /** OpenCode 2. Late releases of 1 call this too, without these hooks. */
  async setup({ session, tool }) {
    if (!session?.hook || !tool?.hook) return;
    async function of(sessionID) {
      const { location, parentID } = conversations.has(sessionID) ? {} : await session.get({ sessionID });
      return conversation(sessionID, location?.directory, parentID);
    }
    await session.hook('prompt', async ({ sessionID, prompt }) => {
      const text = await (await of(sessionID)).prompted(prompt.text);
      if (text) await session.synthetic({ sessionID, text, resume: false }).catch(() => {});
    });
    await session.hook('compaction', async ({ sessionID }) => {
      (await of(sessionID)).compacted = true;
    });
    await session.hook('experimental.idle', async ({ sessionID }) => {
      await (await of(sessionID)).stopped();
    });
    await tool.hook('execute.before', async (call) => beforeTool(await of(call.sessionID), call.id, call.tool, call.input));
    await tool.hook('execute.after', async (call) => {
      const { content, metadata, output } = call.result ?? {};
      if (!Array.isArray(content)) return;
      const text = await afterTool(await of(call.sessionID), call.id, metadata?.exit, output?.output);
      if (text) call.result = { ...call.result, content: [...content, { type: 'text', text }] };
    });
  },
};
