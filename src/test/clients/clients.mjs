// The real clients, set up to work on a fictional project against the stand-in model. Runs inside jail.sh only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';

if (process.env.HOME !== '/home/dev' || Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('Start this through jail.sh.');
}
export const project = '/home/dev/shop';
const key = 'dummy-key-for-the-stand-in';

export function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

/** Starts a command in the project. `kill` ends it and its children, such as the program behind npm's `codex` script. */
export function start(command, args, variables = {}) {
  const child = spawn(command, args, {
    cwd: project, env: { ...process.env, ...variables }, stdio: ['ignore', 'pipe', 'pipe'], detached: true, timeout: 180000,
  });
  const finished = Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'close')])
    .then(([out, err, [status, signal]]) => ({
      status, signal, out: Buffer.concat(out).toString(), err: Buffer.concat(err).toString(),
    }));
  return { finished, kill: () => process.kill(-child.pid, 'SIGKILL') };
}

/** What a command printed. It has to succeed. */
export async function run(command, args, variables) {
  const result = await start(command, args, variables).finished;
  if (result.status !== 0) throw new Error(`${command} ${args.join(' ')}: ${JSON.stringify(result, null, 2)}`);
  return result.out;
}

async function withAppServer(work) {
  const child = spawn('codex', ['app-server'], { cwd: project, stdio: ['pipe', 'pipe', 'ignore'] });
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    waiting.get(message.method ?? message.id)?.(message);
  });
  async function call(method, params) {
    const id = waiting.size + 1;
    child.stdin.write(JSON.stringify({ id, method, params }) + '\n');
    const { result, error } = await new Promise((answered) => waiting.set(id, answered));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  try {
    await call('initialize', { clientInfo: { name: 'tests', version: '1' }, capabilities: { experimentalApi: true } });
    return await work(call, (notification) => new Promise((sent) => waiting.set(notification, sent)));
  } finally {
    child.stdin.end();
    await once(child, 'close');
  }
}

const codexHooks = () => withAppServer(async (call) => (await call('hooks/list', { cwds: [project] })).data[0].hooks);

/** Records the approval that a person gives under /hooks. */
export async function approveCodexHooks() {
  const value = Object.fromEntries((await codexHooks()).map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
  await withAppServer((call) => call('config/batchWrite', { edits: [{ keyPath: 'hooks.state', mergeStrategy: 'upsert', value }] }));
}

export const clients = {
  codex: {
    settings: '/home/dev/.codex/hooks.json',
    transcripts: '/home/dev/.codex/sessions',
    headless: (prompt) => ['exec', prompt],
    resume: (session, prompt) => ['exec', 'resume', session, prompt],
    compactThenAsk: (threadId, text) => withAppServer(async (call, next) => {
      await call('thread/resume', { threadId });
      await Promise.all([next('turn/completed'), call('thread/compact/start', { threadId })]);
      await Promise.all([next('turn/completed'), call('turn/start', { threadId, input: [{ type: 'text', text }] })]);
    }),
    configure(modelUrl, hooks) {
      process.env.STAND_IN_KEY = key;
      write('/home/dev/.codex/config.toml', `model_provider = "standin"
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }
features = { apps = false, plugins = false, remote_plugin = false, daemon_updates = false, in_app_updates = false, api_key_model_discovery = false }
[model_providers.standin]
name = "Stand-in"
base_url = "${modelUrl}/v1"
env_key = "STAND_IN_KEY"
wire_api = "responses"
[projects."${project}"]
trust_level = "trusted"
`);
      write(this.settings, { hooks });
    },
  },
  claude: {
    settings: '/home/dev/.claude/settings.json',
    transcripts: '/home/dev/.claude/projects',
    headless: (prompt) => ['-p', prompt],
    resume: (session, prompt) => ['-p', prompt, '--resume', session],
    async compactThenAsk(session, prompt) {
      await run('claude', this.resume(session, '/compact'));
      await run('claude', this.resume(session, prompt));
    },
    configure(modelUrl, hooks) {
      Object.assign(process.env, {
        ANTHROPIC_BASE_URL: modelUrl, ANTHROPIC_API_KEY: key, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        DISABLE_TELEMETRY: '1', DISABLE_ERROR_REPORTING: '1', DISABLE_AUTOUPDATER: '1',
        CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      });
      write(this.settings, { permissions: { defaultMode: 'acceptEdits', allow: ['Bash', 'Agent'] }, hooks });
    },
  },
};

/** The clients that only briefing.test.mjs and restore.test.mjs run. */
export const furtherClients = {
  gemini: {
    transcripts: '/home/dev/.gemini/tmp',
    searchTool: 'mcp_loci_search',
    headless: (prompt) => ['--approval-mode', 'yolo', '-p', prompt],
    resume(session, prompt) {
      return ['--resume', session, ...this.headless(prompt)];
    },
    configure(modelUrl) {
      Object.assign(process.env, { GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_API_KEY: key });
      write('/home/dev/.gemini/settings.json', `// A comment of the user's\n${JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        model: { name: 'gemini-2.5-pro' },
        security: { auth: { selectedType: 'gemini-api-key' } },
      }, null, 2)}`);
      write('/home/dev/.gemini/trustedFolders.json', { [project]: 'TRUST_FOLDER' });
    },
  },
  copilot: {
    transcripts: '/home/dev/.copilot/session-state',
    searchTool: 'loci-search',
    shellTool: 'bash',
    headless: (prompt) => ['--allow-all-tools', '-p', prompt],
    resume(session, prompt) {
      return [`--resume=${session}`, ...this.headless(prompt)];
    },
    configure(modelUrl) {
      Object.assign(process.env, {
        COPILOT_PROVIDER_BASE_URL: modelUrl, COPILOT_PROVIDER_TYPE: 'anthropic', COPILOT_PROVIDER_API_KEY: key,
        COPILOT_MODEL: 'claude-sonnet-4.5', COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false',
      });
      mkdirSync('/home/dev/.copilot');
    },
  },
};

/** npm's wrappers around these programs would bring every variant of them, and would both be called `opencode`. */
const binary = (name, file) => `/home/kit/node_modules/${name}-linux-${process.arch}/bin/${file}`;

function configureOpenCode(modelUrl) {
  // Version 1 waits for an `npm install` before it loads a plugin, which would be tried for over a minute here.
  Object.assign(process.env, { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_fetch_retries: '0' });
  write('/home/dev/.config/opencode/opencode.json', {
    // A model of our own, since each release drops some from its catalogue.
    model: 'anthropic/stand-in',
    provider: { anthropic: { options: { baseURL: `${modelUrl}/v1`, apiKey: key }, models: { 'stand-in': { limit: { context: 200000, output: 8000 } } } } },
  });
}

/** The clients that contract.test.mjs runs. Each says how its tools are called. */
export const contractClients = {
  opencode: {
    id: 'opencode',
    program: binary('opencode', 'opencode'),
    headless: (prompt) => ['run', ...prompt.split(' ')],
    configure: configureOpenCode,
    shell: (command) => ['bash', { command, description: 'Run a command' }],
    edit: (filePath, oldString, newString) => ['edit', { filePath, oldString, newString }],
    search: (query) => ['loci_search', { query }],
  },
  opencode2: {
    id: 'opencode',
    program: binary('@opencode/cli', 'opencode'),
    headless: (prompt) => ['run', '--standalone', ...prompt.split(' ')],
    configure: configureOpenCode,
    shell: (command) => ['shell', { command }],
    edit: (path, oldString, newString) => ['edit', { path, oldString, newString }],
    search: (query) => ['execute', { code: `return await tools.loci.search(${JSON.stringify({ query })});` }],
    // It begins a turn without waiting for its servers.
    serverIsUp: (request) => request.includes('tools.loci.search'),
  },
  cline: {
    id: 'cline',
    program: binary('@cline/cli', 'cline'),
    headless: (prompt) => [prompt],
    // npm's wrapper sets the second, by which Loci knows the agent's shell.
    variables: { CLINE_NO_AUTO_UPDATE: '1', CLINE_WRAPPER_PATH: 'cline' },
    configure(modelUrl) {
      const settings = { provider: 'anthropic', apiKey: key, model: 'claude-sonnet-4-5', baseUrl: `${modelUrl}/v1` };
      write('/home/dev/.cline/data/settings/providers.json', {
        version: 1, lastUsedProvider: 'anthropic', providers: { anthropic: { settings, updatedAt: new Date(), tokenSource: 'manual' } },
      });
    },
    shell: (command) => ['run_commands', { commands: [command] }],
    edit: (path, old_text, new_text) => ['editor', { path, old_text, new_text }],
    search: (query) => ['loci__search', { query }],
    answer: (summary) => ['submit_and_exit', { summary, verified: true }],
  },
  continue: {
    id: 'continue',
    program: 'cn',
    withoutPlugin: true,
    headless: (prompt) => ['--auto', '-p', prompt],
    configure: (modelUrl) => write('/home/dev/.continue/config.yaml', `name: Mine
version: 1.0.0
schema: v1
models:
  - { name: Stand-in, provider: anthropic, model: claude-sonnet-4-5, apiKey: ${key}, apiBase: "${modelUrl}/v1/" }
`),
    shell: (command) => ['Bash', { command }],
    edit: (filepath) => ['Write', { filepath, content: "const store = 'sqlite';\n" }],
    search: (query) => ['search', { query }],
  },
};

export async function createProject() {
  write('/home/dev/.gitconfig', '[user]\nname = Dev\nemail = dev@example.com\n');
  write(`${project}/cart.js`, "const store = 'memory';\n// TODO discount codes\nmodule.exports = { store };\n");
  await run('sh', ['-c', 'git init -qb main && git remote add origin https://git.example.com/dev/shop.git && git add . && git commit -qm Start']);
}
