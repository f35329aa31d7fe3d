-- One user's scratch state in a scope. The session '' holds the state of callers who name none.
create table working_memories (
    space_id       bigint      not null references spaces on delete cascade,
    shelf_id       bigint      not null references shelves on delete cascade,
    user_id        bigint      not null references users on delete cascade,
    session        text        not null,
    -- Null once cleared. The row stays, or the session would start again from another's state.
    state          jsonb,
    turn_watermark integer     not null,
    version        integer     not null,
    updated_at     timestamptz not null,
    -- The conversation that last ended on this state, and the todos that its end removed: distilling comes later.
    ended_session  bigint references sessions on delete set null,
    finished       text[]      not null default '{}',
    primary key (user_id, shelf_id, session)
);
create index working_memories_of_space on working_memories (space_id);
create index working_memories_by_ended_session on working_memories (ended_session) where ended_session is not null;
alter table working_memories alter state set statistics 0, alter finished set statistics 0;

-- A decision that an agent has parked for a person.
create table confirmations (
    id          bigint generated always as identity primary key,
    space_id    bigint      not null references spaces on delete cascade,
    shelf_id    bigint      not null references shelves on delete cascade,
    -- What callers know it by: a keyed hash of its scope, task and message.
    name        text        not null,
    author_id   bigint references users on delete set null,
    task        text,
    message     text        not null,
    restatement jsonb,
    queued_at   timestamptz not null,
    decision    text check (decision in ('approve', 'reject', 'modify')),
    reply       text,
    by_person   boolean,
    resolved_at timestamptz,
    unique (space_id, name)
);
alter table confirmations alter task set statistics 0, alter message set statistics 0,
    alter restatement set statistics 0, alter reply set statistics 0;

-- The reminders that a conversation has had. A mark is a keyed hash of a session's id, or of the message answered.
create table surfaced_memories (
    space_id    bigint      not null references spaces on delete cascade,
    user_id     bigint      not null references users on delete cascade,
    mark        text        not null,
    memory_id   bigint      not null references memories on delete cascade,
    version     integer     not null,
    surfaced_at timestamptz not null default now(),
    primary key (user_id, mark, memory_id, version)
);
create index surfaced_memories_of_memory on surfaced_memories (memory_id);
create index surfaced_memories_by_age on surfaced_memories (user_id, surfaced_at);
