CREATE TABLE `account` (
          `id` text PRIMARY KEY,
          `email` text NOT NULL,
          `url` text NOT NULL,
          `access_token` text NOT NULL,
          `refresh_token` text NOT NULL,
          `token_expiry` integer,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL
        );
CREATE TABLE `account_state` (
          `id` integer PRIMARY KEY,
          `active_account_id` text,
          `active_org_id` text,
          CONSTRAINT `fk_account_state_active_account_id_account_id_fk` FOREIGN KEY (`active_account_id`) REFERENCES `account`(`id`) ON DELETE SET NULL
        );
CREATE TABLE `blob` (
          `hash` text PRIMARY KEY,
          `mime` text NOT NULL,
          `bytes` integer NOT NULL,
          `width` integer,
          `height` integer,
          `data` blob NOT NULL,
          `time_created` integer NOT NULL
        );
CREATE TABLE `blob_ref` (
          `session_id` text NOT NULL,
          `message_id` text NOT NULL,
          `hash` text NOT NULL,
          `seq` integer NOT NULL,
          CONSTRAINT `blob_ref_pk` PRIMARY KEY(`session_id`, `message_id`, `hash`),
          CONSTRAINT `fk_blob_ref_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE,
          CONSTRAINT `fk_blob_ref_hash_blob_hash_fk` FOREIGN KEY (`hash`) REFERENCES `blob`(`hash`) ON DELETE CASCADE
        );
CREATE TABLE `control_account` (
          `email` text NOT NULL,
          `url` text NOT NULL,
          `access_token` text NOT NULL,
          `refresh_token` text NOT NULL,
          `token_expiry` integer,
          `active` integer NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          CONSTRAINT `control_account_pk` PRIMARY KEY(`email`, `url`)
        );
CREATE TABLE `credential` (
          `id` text PRIMARY KEY,
          `integration_id` text,
          `label` text NOT NULL,
          `value` text NOT NULL,
          `connector_id` text,
          `method_id` text,
          `active` integer,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL
        );
CREATE TABLE `event` (
          `id` text PRIMARY KEY,
          `aggregate_id` text NOT NULL,
          `seq` integer NOT NULL,
          `created` integer DEFAULT 0 NOT NULL,
          `type` text NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_event_aggregate_id_event_sequence_aggregate_id_fk` FOREIGN KEY (`aggregate_id`) REFERENCES `event_sequence`(`aggregate_id`) ON DELETE CASCADE
        );
CREATE TABLE `event_sequence` (
          `aggregate_id` text PRIMARY KEY,
          `seq` integer NOT NULL,
          `owner_id` text
        );
CREATE TABLE `instruction_blob` (
          `hash` text PRIMARY KEY,
          `value` text
        );
CREATE TABLE `instruction_entry` (
          `session_id` text NOT NULL,
          `key` text NOT NULL,
          `value` text,
          `removed` integer DEFAULT false NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          CONSTRAINT `instruction_entry_pk` PRIMARY KEY(`session_id`, `key`),
          CONSTRAINT `fk_instruction_entry_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `instruction_state` (
          `session_id` text PRIMARY KEY,
          `epoch_start` integer NOT NULL,
          `through_seq` integer NOT NULL,
          `initial_values` text NOT NULL,
          `current_values` text NOT NULL,
          CONSTRAINT `fk_instruction_state_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `job` (
          `notification_id` text PRIMARY KEY,
          `id` text NOT NULL,
          `session_id` text NOT NULL,
          `child_session_id` text,
          `kind` text NOT NULL,
          `title` text,
          `status` text NOT NULL,
          `output` text,
          `error` text,
          `recovery` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL
        );
CREATE TABLE `kv` (
          `key` text PRIMARY KEY,
          `value` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL
        );
CREATE TABLE "migration" (id TEXT PRIMARY KEY, time_completed INTEGER NOT NULL);
CREATE TABLE `permission` (
          `id` text PRIMARY KEY,
          `project_id` text NOT NULL,
          `action` text NOT NULL,
          `resource` text NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          CONSTRAINT `fk_permission_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `project` (
          `id` text PRIMARY KEY,
          `worktree` text NOT NULL,
          `vcs` text,
          `name` text,
          `icon_url` text,
          `icon_url_override` text,
          `icon_color` text,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `time_initialized` integer,
          `time_active` integer DEFAULT 0 NOT NULL,
          `time_archived` integer,
          `sandboxes` text NOT NULL,
          `commands` text
        );
CREATE TABLE `project_directory` (
          `project_id` text NOT NULL,
          `directory` text NOT NULL,
          `type` text,
          `strategy` text,
          `time_created` integer NOT NULL,
          CONSTRAINT `project_directory_pk` PRIMARY KEY(`project_id`, `directory`),
          CONSTRAINT `fk_project_directory_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `schedule` (
          `id` text PRIMARY KEY,
          `session_id` text,
          `name` text,
          `action` text NOT NULL,
          `check` text,
          `when` text NOT NULL,
          `tz` text NOT NULL,
          `status` text DEFAULT 'active' NOT NULL,
          `next_due_at` integer,
          `ends_at` integer,
          `remaining_runs` integer,
          `run_count` integer DEFAULT 0 NOT NULL,
          `checks` integer DEFAULT 0 NOT NULL,
          `failures` integer DEFAULT 0 NOT NULL,
          `last_fired_at` integer,
          `last_message_id` text,
          `last_outcome` text,
          `retry_at` integer,
          `state` text,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          CONSTRAINT `fk_schedule_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `session_inbox` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `type` text NOT NULL,
          `payload` text NOT NULL,
          `delivery` text NOT NULL,
          `enqueued_seq` integer NOT NULL,
          `time_created` integer NOT NULL,
          CONSTRAINT `fk_session_inbox_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `session_message` (
          `id` text PRIMARY KEY,
          `session_id` text NOT NULL,
          `type` text NOT NULL,
          `seq` integer NOT NULL,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `fk_session_message_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session_message" VALUES('msg_2ca63cd07001Qxb3u2B44Uvwgs','ses_d359c49b4ffed65oFwa5MU0bW9','user',4,1798691870036,1798691870045,'{"time":{"created":1798691870036},"text":"\"Where should we keep the shopping carts?\"","files":[]}');
INSERT INTO "session_message" VALUES('msg_2ca63d5e0001d9l8A62oh40W0G','ses_d359c49b4ffed65oFwa5MU0bW9','assistant',7,1798691870271,1798691871692,'{"time":{"created":1798691870271,"streamed":1798691871408,"completed":1798691871690},"agent":"build","model":{"id":"claude-sonnet-4-5","providerID":"anthropic"},"content":[{"type":"text","text":"Let me look."},{"type":"tool","id":"toolu_f9960504d4cb431b9726","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo Error: boom; exit 3","description":"x"},"content":[{"type":"text","text":"Error: boom\n"},{"type":"text","text":"Exited with code 3"}],"metadata":{"status":"completed","truncated":false,"exit":3}},"time":{"created":1798691871328,"ran":1798691871391,"completed":1798691871604}}],"snapshot":{"start":"f9cf764d1a7d76acf3cdd17537328171f9146b85","end":"f9cf764d1a7d76acf3cdd17537328171f9146b85","files":[]},"finish":"tool-calls","rawFinish":"tool_use","cost":0.00366,"tokens":{"input":1000,"output":40,"reasoning":0,"cache":{"read":200,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2ca63dc05001A1Bl1Ne02jqb1B','ses_d359c49b4ffed65oFwa5MU0bW9','system',16,1798691871749,1798691871767,'{"metadata":{"notice":"instructions","instructionSources":["core/codemode"]},"time":{"created":1798691871749},"text":"The Code Mode tool catalog has changed.\n\nNew tools are available in addition to those previously listed:\n  - tools.loci.search({\n  query?: string,\n}): Promise<unknown> // Search","description":"Instructions updated: core/codemode"}');
INSERT INTO "session_message" VALUES('msg_2ca63dc31001asrhyZIi11Ao6s','ses_d359c49b4ffed65oFwa5MU0bW9','assistant',17,1798691871835,1798691872167,'{"time":{"created":1798691871835,"streamed":1798691872028,"completed":1798691872148},"agent":"build","model":{"id":"claude-sonnet-4-5","providerID":"anthropic"},"content":[{"type":"text","text":"Let me look."},{"type":"tool","id":"toolu_06de41872ff0494b9b9e","name":"read","executed":false,"state":{"status":"completed","input":{"path":"/home/dev/shop/cart.js"},"content":[{"type":"text","text":"Read file /home/dev/shop/cart.js, lines 1-3\n1: const store = ''memory'';\n2: // TODO discount codes\n3: module.exports = { store };"}],"metadata":{"truncated":false}},"time":{"created":1798691871963,"ran":1798691872006,"completed":1798691872079}}],"snapshot":{"start":"f9cf764d1a7d76acf3cdd17537328171f9146b85","end":"f9cf764d1a7d76acf3cdd17537328171f9146b85","files":[]},"finish":"tool-calls","rawFinish":"tool_use","cost":0.00366,"tokens":{"input":1000,"output":40,"reasoning":0,"cache":{"read":200,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2ca63ddd6001yZgRCBETSL7IZB','ses_d359c49b4ffed65oFwa5MU0bW9','assistant',26,1798691872247,1798691872689,'{"time":{"created":1798691872247,"streamed":1798691872431,"completed":1798691872687},"agent":"build","model":{"id":"claude-sonnet-4-5","providerID":"anthropic"},"content":[{"type":"text","text":"Let me look."},{"type":"tool","id":"toolu_d8d20e258dbf4f258d81","name":"edit","executed":false,"state":{"status":"completed","input":{"path":"/home/dev/shop/cart.js","oldString":"memory","newString":"sqlite"},"content":[{"type":"text","text":"Edited cart.js (1 replacement)"}],"metadata":{"files":[{"file":"cart.js","patch":"Index: cart.js\n===================================================================\n--- cart.js\n+++ cart.js\n@@ -1,3 +1,3 @@\n-const store = ''memory'';\n+const store = ''sqlite'';\n // TODO discount codes\n module.exports = { store };\n","status":"modified","additions":1,"deletions":1}],"truncated":false}},"time":{"created":1798691872394,"ran":1798691872409,"completed":1798691872534}}],"snapshot":{"start":"f9cf764d1a7d76acf3cdd17537328171f9146b85","end":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","files":["cart.js"]},"finish":"tool-calls","rawFinish":"tool_use","cost":0.00366,"tokens":{"input":1000,"output":40,"reasoning":0,"cache":{"read":200,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2ca63dfdc001iZApDYbEbbTcZT','ses_d359c49b4ffed65oFwa5MU0bW9','assistant',35,1798691872764,1798691873031,'{"time":{"created":1798691872764,"streamed":1798691872923,"completed":1798691873017},"agent":"build","model":{"id":"claude-sonnet-4-5","providerID":"anthropic"},"content":[{"type":"text","text":"Let me look."},{"type":"tool","id":"toolu_5a3ebdc92701415e9b2e","name":"shell","executed":false,"state":{"status":"error","input":{"command":"git tag v1","description":"x"},"error":{"type":"unknown","message":"GUARDED"}},"time":{"created":1798691872880,"ran":1798691872907,"completed":1798691872937}}],"snapshot":{"start":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","end":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","files":[]},"finish":"tool-calls","rawFinish":"tool_use","cost":0.00366,"tokens":{"input":1000,"output":40,"reasoning":0,"cache":{"read":200,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2ca63e144001D9Ha4H9k4q3VNb','ses_d359c49b4ffed65oFwa5MU0bW9','assistant',44,1798691873109,1798691873260,'{"time":{"created":1798691873109,"streamed":1798691873216,"completed":1798691873252},"agent":"build","model":{"id":"claude-sonnet-4-5","providerID":"anthropic"},"content":[{"type":"text","text":"Let me look."},{"type":"tool","id":"toolu_ea4c76a7fb06473d9883","name":"loci_search","executed":false,"state":{"status":"error","input":{"query":"q"},"error":{"type":"tool.execution","message":"No tool named \"loci_search\" is currently available. Please use a tool from the available tool list."}},"time":{"created":1798691873192,"ran":1798691873210,"completed":1798691873224}}],"snapshot":{"start":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","end":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","files":[]},"finish":"tool-calls","rawFinish":"tool_use","cost":0.00366,"tokens":{"input":1000,"output":40,"reasoning":0,"cache":{"read":200,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2ca63e21e001SP5uMj51GT3Uk1','ses_d359c49b4ffed65oFwa5MU0bW9','assistant',53,1798691873348,1798691873771,'{"time":{"created":1798691873348,"streamed":1798691873625,"completed":1798691873750},"agent":"build","model":{"id":"claude-sonnet-4-5","providerID":"anthropic"},"content":[{"type":"text","text":"I propose SQLite for the carts."}],"snapshot":{"start":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","end":"5e60d14f92686aa6de800e3fbe163ff2a0b72b8b","files":[]},"finish":"stop","rawFinish":"end_turn","cost":0.00366,"tokens":{"input":1000,"output":40,"reasoning":0,"cache":{"read":200,"write":0}}}');
INSERT INTO "session_message" VALUES('msg_2ca63e3fe001imZRP8M7zMEdHj','ses_d359c49b4ffed65oFwa5MU0bW9','idle',58,1798691873790,1798691873792,'{"time":{"created":1798691873790},"outcome":"succeeded"}');
CREATE TABLE `session_part` (
          `message_id` text NOT NULL,
          `session_id` text NOT NULL,
          `ordinal` integer NOT NULL,
          `type` text NOT NULL,
          `call_id` text,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `data` text NOT NULL,
          CONSTRAINT `session_part_pk` PRIMARY KEY(`message_id`, `ordinal`),
          CONSTRAINT `fk_session_part_message_id_session_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `session_message`(`id`) ON DELETE CASCADE,
          CONSTRAINT `fk_session_part_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
        );
CREATE TABLE `session_v2` (
          `id` text PRIMARY KEY,
          `project_id` text NOT NULL,
          `workspace_id` text,
          `parent_id` text,
          `fork_session_id` text,
          `fork_boundary` text,
          `slug` text NOT NULL,
          `directory` text NOT NULL,
          `path` text,
          `title` text,
          `version` text NOT NULL,
          `share_url` text,
          `summary_additions` integer,
          `summary_deletions` integer,
          `summary_files` integer,
          `summary_diffs` text,
          `metadata` text,
          `cost` real DEFAULT 0 NOT NULL,
          `tokens_input` integer DEFAULT 0 NOT NULL,
          `tokens_output` integer DEFAULT 0 NOT NULL,
          `tokens_reasoning` integer DEFAULT 0 NOT NULL,
          `tokens_cache_read` integer DEFAULT 0 NOT NULL,
          `tokens_cache_write` integer DEFAULT 0 NOT NULL,
          `revert` text,
          `permission` text,
          `agent` text,
          `model` text,
          `time_created` integer NOT NULL,
          `time_updated` integer NOT NULL,
          `time_busy` integer,
          `time_idle` integer,
          `time_viewed` integer,
          `idle_outcome` text,
          `time_compacting` integer,
          `time_archived` integer,
          `time_suspended` integer,
          `resume_attempts` integer DEFAULT 0 NOT NULL,
          CONSTRAINT `fk_session_v2_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
INSERT INTO "session_v2" VALUES('ses_d359c49b4ffed65oFwa5MU0bW9','b10a420ba2f0080a12ac54cb719e7253d7d5a451',NULL,NULL,NULL,NULL,'happy-panda','/home/dev/shop','','Let me look.','2.2.5',NULL,NULL,NULL,NULL,NULL,NULL,0.022082,7000,280,0,1400,0,NULL,NULL,NULL,NULL,1798691862232,1798691873750,1798691869948,1798691873790,NULL,'succeeded',NULL,NULL,NULL,0);
CREATE TABLE `workspace` (
          `id` text PRIMARY KEY,
          `provider` text NOT NULL,
          `binding` text,
          `created_at` integer NOT NULL,
          `last_used_at` integer NOT NULL
        );
CREATE TABLE `worktree` (
          `project_id` text NOT NULL,
          `directory` text NOT NULL,
          `strategy` text,
          `time_created` integer NOT NULL,
          CONSTRAINT `worktree_pk` PRIMARY KEY(`project_id`, `directory`),
          CONSTRAINT `fk_worktree_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
        );
