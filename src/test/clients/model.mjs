// A scripted stand-in for OpenAI's Responses API, Anthropic's Messages API and the Gemini API, on 127.0.0.1.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';

const id = (prefix) => prefix + randomUUID().replaceAll('-', '').slice(0, 20);
const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? part.encrypted_content ?? '').join('\n');

const openai = {
  wantsTitle: (body) => body.text?.format,
  canWait: true,
  history: (body) => body.input.map((item) => ({
    text: item.role === 'user' || item.type === 'agent_message' ? textOf(item.content) : '',
    calls: /^(function|custom_tool)_call$/.test(item.type) ? 1 : 0,
  })),
  events(reply) {
    const collaborate = (name, args) => ({
      type: 'function_call', id: id('fc_'), call_id: id('call_'), name, namespace: 'collaboration', arguments: JSON.stringify(args),
    });
    // Current models reach their tools through one JavaScript tool.
    const script = (name, input) => ({
      type: 'custom_tool_call', id: id('ctc_'), call_id: id('call_'), name: 'exec',
      input: `text(await tools.${name}(${JSON.stringify(input)}));`,
    });
    const patch = ({ file, from, to }) => `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch\n`;
    const tool = reply.shell ? script('exec_command', { cmd: reply.shell })
      : reply.edit ? script('apply_patch', patch(reply.edit))
      : reply.search ? script('mcp__loci__search', { query: reply.search })
      : reply.remember ? script('mcp__loci__remember', reply.remember)
      : reply.agent ? collaborate('spawn_agent', { task_name: 'count_todos', message: reply.agent })
      : reply.wait ? collaborate('wait_agent', { timeout_ms: 30000 }) : null;
    const message = reply.say && {
      type: 'message', id: id('msg_'), role: 'assistant', phase: tool ? 'commentary' : 'final_answer',
      content: [{ type: 'output_text', text: reply.say }],
    };
    const response = { id: id('resp_') };
    const usage = {
      input_tokens: 1200, input_tokens_details: { cached_tokens: 200 },
      output_tokens: 40, output_tokens_details: { reasoning_tokens: 10 }, total_tokens: 1240,
    };
    return [
      { type: 'response.created', response },
      ...[message, tool].filter(Boolean).map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { ...response, usage } },
    ];
  },
};

const anthropic = {
  wantsTitle: (body) => body.output_config?.format || /title generator/i.test(textOf(body.system)),
  canWait: false,
  history: (body) => body.messages.map((message) => ({
    text: message.role === 'user' ? textOf(message.content) : '',
    calls: Array.isArray(message.content) ? message.content.filter((part) => part.type === 'tool_use').length : 0,
  })),
  events(reply, body) {
    const [name, input] = reply.call ? reply.call
      : reply.shell ? [reply.tool ?? 'Bash', { command: reply.shell, description: 'Run a command' }]
      : reply.edit ? ['Edit', { file_path: reply.edit.file, old_string: reply.edit.from, new_string: reply.edit.to }]
      : reply.search ? [reply.tool ?? 'mcp__loci__search', { query: reply.search }]
      : reply.remember ? ['mcp__loci__remember', reply.remember]
      : reply.agent ? ['Agent', { description: 'Count TODO notes', prompt: reply.agent, subagent_type: 'general-purpose', run_in_background: false }]
      : [];
    const blocks = [
      reply.say && [{ type: 'text', text: '' }, { type: 'text_delta', text: reply.say }],
      name && [{ type: 'tool_use', id: id('toolu_'), name, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(input) }],
    ].filter(Boolean);
    const usage = { input_tokens: 1000, cache_read_input_tokens: 200, cache_creation_input_tokens: 0, output_tokens: 1 };
    return [
      { type: 'message_start', message: { id: id('msg_'), type: 'message', role: 'assistant', model: body.model, content: [], stop_reason: null, usage } },
      ...blocks.flatMap(([block, delta], index) => [
        { type: 'content_block_start', index, content_block: block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 40 } },
      { type: 'message_stop' },
    ];
  },
};

const google = {
  wantsTitle: (body) => body.generationConfig?.responseMimeType === 'application/json',
  canWait: false,
  history: (body) => body.contents.map(({ role, parts }) => ({
    text: role === 'user' ? textOf(parts) : '',
    calls: parts.filter((part) => part.functionCall).length,
  })),
  events(reply) {
    const [name, args] = reply.shell ? ['run_shell_command', { command: reply.shell }]
      : reply.edit ? ['replace', { file_path: reply.edit.file, instruction: 'Edit', old_string: reply.edit.from, new_string: reply.edit.to }]
      : reply.search ? [reply.tool, { query: reply.search }] : [];
    const parts = [reply.say && { text: reply.say }, name && { functionCall: { name, args }, thoughtSignature: 'c3RhbmQtaW4=' }];
    return [{
      candidates: [{ content: { role: 'model', parts: parts.filter(Boolean) }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1200, cachedContentTokenCount: 200, candidatesTokenCount: 40, totalTokenCount: 1240 },
    }];
  },
};

const WANTS_SUMMARY = /CONTEXT CHECKPOINT COMPACTION|create a detailed summary/;

// The latest prompt that the script knows picks the turn, and the tool calls since then pick the reply.
function choose(api, body, script) {
  if (api.wantsTitle(body)) return { say: '{"title":"Cart storage"}' };
  if (WANTS_SUMMARY.test(api.history(body).findLast(({ text }) => text)?.text)) return { say: '<summary>Some work was done.</summary>' };
  let calls = 0;
  for (const message of api.history(body).toReversed()) {
    calls += message.calls;
    const turn = script.find(({ prompt }) => message.text.includes(prompt));
    if (turn) {
      if (turn.reply) return turn.reply(calls, JSON.stringify(body));
      const replies = turn.replies.filter((reply) => api.canWait || !reply.wait);
      return replies[Math.min(calls, replies.length - 1)];
    }
  }
  return { say: 'OK.' };
}

/**
 * Serves a script, which may grow meanwhile, and returns the server's address. A turn is { prompt, replies }, or has
 * a function `reply` of the number of calls so far and the request. A reply
 * has something to `say` and, unless it is the last, one tool to call: `shell`, `edit`, `search`, `remember`, `agent` or `wait`,
 * or any other as `call: [name, input]`. A reply with `instead` runs that function and leaves the request unanswered. `requests` collects what the model is sent.
 */
export async function startModel(script, requests = []) {
  const server = createServer(async (request, response) => {
    const raw = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const path = request.url.split('?')[0];
    const json = (status, value) => response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    if (/count_?tokens$/i.test(path)) return json(200, { input_tokens: 100, totalTokens: 100 });
    const api = path.endsWith('/responses') ? openai : path.endsWith('/messages') ? anthropic : /generateContent$/i.test(path) ? google : null;
    if (!api || !raw.startsWith('{')) return json(404, { error: 'not scripted' });

    const body = JSON.parse(raw);
    if (!api.wantsTitle(body)) requests.push(raw);
    const reply = choose(api, body, script);
    if (reply.instead) return reply.instead();
    const events = api.events(reply, body);
    if (path.endsWith(':generateContent')) return json(200, events[0]);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}
