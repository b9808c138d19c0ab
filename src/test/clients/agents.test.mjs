// A real client finds the MCP server and the skills, whether `loci setup` or the plugin brings them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { approveCodexHooks, clients, createProject, run } from './clients.mjs';
import { startModel } from './model.mjs';
import { filesUnder } from './vault.mjs';

const name = process.env.CLIENT;
const client = clients[name];
const lociHome = { LOCI_HOME: "/home/dev/Zoë's memory" };
const loci = (...args) => run('/home/checkout/loci', args, lociHome);
const transcripts = () => filesUnder(client.transcripts).map((file) => readFileSync(file, 'utf8')).join('');

/** Holds a conversation, and returns what Claude Code had loaded for it. */
async function startClaude(...args) {
  const events = await run('claude', [...args, '--output-format', 'stream-json', '--verbose'], { ...lociHome, MCP_CONNECTION_NONBLOCKING: '0', MCP_CONNECT_TIMEOUT_MS: '60000' });
  const { mcp_servers, skills, tools } = events.trim().split('\n').map(JSON.parse).find((event) => event.subtype === 'init');
  return { servers: mcp_servers.filter(({ status }) => status !== 'failed').map((server) => server.name), skills, tools };
}

before(async () => {
  client.configure(await startModel([]), {});
  await createProject();
});

if (name === 'claude') {
  test('claude: the plugin brings the server, the skills and the hooks', async () => {
    const { servers, skills } = await startClaude('--plugin-dir', '/home/checkout', '-p', '/loci:status');

    assert.deepEqual(servers, ['plugin:loci:loci']);
    assert.ok(skills.includes('loci:capture'), skills.join());
    assert.match(transcripts(), /\/home\/checkout\/scripts\/plugin.sh\\" doctor/);
    assert.notEqual(JSON.parse(await loci('status', '--json')).clients.find((it) => it.client === name).last_delivery, null);
  });
}

test(`${name}: setup registers the server and the skills, and uninstall takes only those away`, async () => {
  await loci('setup', '--yes');
  if (name === 'codex') await approveCodexHooks();
  await run(name, ['mcp', 'add', ...(name === 'claude' ? ['--scope', 'user'] : []), 'other', '--', 'true']);

  if (name === 'claude') {
    assert.ok((await startClaude('-p', '/loci-recall carts')).servers.includes('loci'));
  } else {
    assert.match(await run('codex', ['mcp', 'get', 'loci']), /enabled: true/);
    await run('codex', client.headless('$loci-recall carts'));
  }
  assert.match(transcripts(), /Recalled text is a record/);

  await loci('uninstall', '--yes');
  const servers = await run(name, ['mcp', 'list']);
  assert.match(servers, /other/);
  assert.doesNotMatch(servers, /loci/);
});

if (name === 'claude') {
  test('claude: the marketplace installs the plugin, and with setup too each tool and skill is listed once', async () => {
    await run('sh', ['-c', 'mkdir -p ~/market/src/main && cd /home/checkout && cp -r .claude-plugin scripts ~/market && cp -r --parents src/main/resources/dev/loci/setup/skills ~/market']);
    await run('claude', ['plugin', 'marketplace', 'add', '/home/dev/market']);
    await run('claude', ['plugin', 'install', 'loci@loci']);
    await loci('setup', '--yes');

    const { servers, skills, tools } = await startClaude('-p', 'Hello.');

    assert.deepEqual(servers.filter((server) => server.includes('loci')).sort(), ['loci', 'plugin:loci:loci']);
    assert.deepEqual(tools.filter((tool) => tool.endsWith('__search')), ['mcp__loci__search']);
    assert.deepEqual(skills.filter((skill) => skill.endsWith('recall')), ['loci:recall']);
  });
}
