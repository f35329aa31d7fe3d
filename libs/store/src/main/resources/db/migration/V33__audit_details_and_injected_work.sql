-- What names an entry's subject once that row is gone: a scope's id, a host from the settings, or a kind of job.
alter table audit_entries add column detail text;

-- The hooks also give a task as of a checkpoint, and the user's working memory, which keeps no history to refer to.
alter table injections
    add column checkpoint_id  bigint references task_checkpoints on delete cascade,
    add column working_memory boolean not null default false,
    drop constraint injections_check,
    add check (num_nonnulls(version_id, turn_id, checkpoint_id, nullif(working_memory, false)) = 1);
create unique index injections_of_checkpoint on injections (checkpoint_id, conversation_id) where checkpoint_id is not null;
create unique index injections_of_working_memory on injections (conversation_id) where working_memory;
