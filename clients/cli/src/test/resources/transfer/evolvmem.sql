create table memories (id integer primary key, key, value, status, attribute, tags, access_count, last_accessed, created_at, updated_at, importance real, tier, expires_at);
insert into memories values
 (1, 'shop:db:decision:engine', 'The shop runs on MySQL 8.', 'active', 'decision', 'db, infra', 0, null, '2026-01-01 09:00:00', '2026-01-01 09:00:00', 5, 'normal', null),
 (2, 'shop:db:decision:engine', 'The shop runs on PostgreSQL 16.', 'active', 'decision', 'db, infra', 3, null, '2026-02-01 09:00:00', '2026-02-01 09:00:00', 7.6, 'pinned', null),
 (3, 'user:style:preference:tabs', '用户喜欢在 Makefile 里用制表符。', 'active', 'user_profile', '', 0, null, '2026-01-02 09:00:00', '2026-01-02 09:00:00', 5, 'normal', '2099-01-01'),
 (4, 'shop:ops:fact:vendor', 'The old vendor was Initech.', 'deleted', 'fact', '', 0, null, '2026-01-03 09:00:00', '2026-01-03 09:00:00', 5, 'normal', null),
 (5, 'project:shop:progress:log:0301', 'Moved the orders to Kafka and drained the queue.', 'archived', 'fact', '', 0, null, '2026-03-01 09:00:00', '2026-04-01 09:00:00', 5, 'normal', null);
create table context_items (id integer primary key, identity_key, content_type, project, scope, status, created_at, experience_payload);
insert into context_items values
 (1, 'shop:db:decision:engine', 'decision', 'shop', 'project', 'active', '2026-02-01 09:00:00', null),
 (2, 'project:shop:workstream:ws_1:checkpoint', 'workstream_checkpoint', 'shop', 'project', 'active', '2026-03-01 09:00:00', null),
 (3, 'project:shop:experience:1', 'experience', 'shop', 'project', 'active', '2026-03-01 09:00:00', '{"project":"shop","problem":"Consumers lag after a deploy","steps":["Raise the partition count"],"conditions":{"os":"linux"},"transferable":false}'),
 (4, 'project:shop:policy:review', 'workflow_policy', 'shop', 'project', 'candidate', '2026-03-01 09:00:00', null);
create table legacy_memory_migrations (legacy_memory_id, context_item_id);
insert into legacy_memory_migrations values (2, 1);
create table context_layers (item_id, layer, content);
insert into context_layers values
 (1, 'l2', 'The shop runs on PostgreSQL 16.'),
 (2, 'l2', '{"objective":"Move the orders to Kafka","next_action":"Drain the old queue","blockers":[]}'),
 (4, 'l0', 'Two reviewers.'),
 (4, 'l2', 'Schema changes get two reviewers.');
create table context_evidence (id integer primary key, item_id, outcome, note, created_at, task_id, verification_level, conditions_json);
insert into context_evidence values (1, 3, 'success', 'lag fell', '2026-03-02 09:00:00', 't1', 'technical', '{"os":"linux"}');
create table continuity_workstreams (id, project, parent_id, current_context_id, status, repo_branch, repo_root_commit, created_at, updated_at);
insert into continuity_workstreams values ('ws_1', 'shop', null, 2, 'paused', 'main', 'abc1234', '2026-03-01 09:00:00', '2026-03-01 09:00:00');
create table session_archives (id integer primary key, project, adapter, external_session_id, created_at);
insert into session_archives values (1, 'shop', 'codex', 'c1', '2026-03-01 09:00:00'), (2, 'shop', 'codex', 'c2', '2026-03-02 09:00:00');
create table conversation_history (archive_id, messages);
insert into conversation_history values (1, '[{"role":"user","content":"Why do the consumers lag?"}]');
