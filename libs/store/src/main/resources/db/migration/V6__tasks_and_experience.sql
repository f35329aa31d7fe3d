-- A repo: scope that has been given a name. Every write to its tasks and workspaces first locks this row.
create table projects (
    shelf_id   bigint primary key references shelves on delete cascade,
    space_id   bigint      not null references spaces on delete cascade,
    name       text        not null,
    archived   boolean     not null default false,
    created_at timestamptz not null default now()
);
create index projects_of_space on projects (space_id);

create table project_aliases (
    space_id bigint not null references spaces on delete cascade,
    -- The alias as a repo: scope, which is how names are compared.
    alias    text   not null,
    shelf_id bigint not null references projects on delete cascade,
    primary key (space_id, alias)
);

create table tasks (
    id        text primary key,
    seq       bigint generated always as identity unique,
    space_id  bigint  not null references spaces on delete cascade,
    shelf_id  bigint  not null references projects on delete cascade,
    parent_id text references tasks on delete set null,
    -- These two repeat the latest checkpoint.
    revision  integer not null,
    status    text    not null check (status in ('open', 'paused', 'blocked', 'completed', 'cancelled'))
);
create index tasks_of_project on tasks (shelf_id, status);

-- Checkpoints and experiences draw their ids from the memories' sequence, because tools take any of the three as `id`.
create table task_checkpoints (
    id             bigint primary key   default nextval('memories_id_seq'),
    space_id       bigint      not null references spaces on delete cascade,
    task_id        text        not null references tasks on delete cascade,
    revision       integer     not null,
    action         text        not null,
    status         text        not null,
    progress       jsonb       not null,
    -- Keyed hash of the objective with case and spacing folded, by which a task that is begun again is found.
    objective_hash bytea       not null,
    repo           jsonb,
    source_ids     bigint[]    not null,
    author_id      bigint references users on delete set null,
    created_at     timestamptz not null default clock_timestamp(),
    unique (task_id, revision)
);
create index task_checkpoints_by_objective on task_checkpoints (objective_hash);
alter table task_checkpoints alter progress set statistics 0;

-- A folder on one device, bound to a project, with the task that it is working on.
create table workspaces (
    id             bigint generated always as identity primary key,
    space_id       bigint      not null references spaces on delete cascade,
    shelf_id       bigint      not null references projects on delete cascade,
    -- Keyed hash of the device and the path, neither of which is stored.
    fingerprint    bytea       not null,
    remote         text,
    root_commit    text,
    focus_task_id  text references tasks on delete set null,
    focus_revision integer     not null default 0,
    used_by        bigint references users on delete set null,
    used_at        timestamptz not null default clock_timestamp(),
    unique (fingerprint, shelf_id)
);
create index workspaces_of_space on workspaces (space_id, shelf_id);
create index workspaces_by_focus on workspaces (focus_task_id);

-- A session that was sent with the scope auto. It waits for a person while it has no shelf here.
create table attributions (
    session_id bigint primary key references sessions on delete cascade,
    space_id   bigint not null references spaces on delete cascade,
    shelf_id   bigint references shelves on delete cascade,
    -- The scopes of the projects that its user turns have named.
    named      text[] not null default '{}'
);
create index attributions_of_space on attributions (space_id, session_id);

create table webhooks (
    id         bigint generated always as identity primary key,
    space_id   bigint      not null references spaces on delete cascade,
    -- Null for every project of the space.
    scope      text,
    url        text        not null,
    secret     text        not null,
    owner_id   bigint      not null references users on delete cascade,
    created_at timestamptz not null default now()
);
create index webhooks_of_space on webhooks (space_id);

-- The latest revision of a task that a webhook has accepted. What is still to be sent is in the job table.
create table webhook_receipts (
    webhook_id bigint  not null references webhooks on delete cascade,
    task_id    text    not null references tasks on delete cascade,
    revision   integer not null,
    primary key (webhook_id, task_id)
);

-- Never edited: a changed method is a new row. Whether it is verified is worked out from its reports on each read.
create table experiences (
    id           bigint primary key   default nextval('memories_id_seq'),
    space_id     bigint      not null references spaces on delete cascade,
    shelf_id     bigint      not null references shelves on delete cascade,
    method       jsonb       not null,
    method_hash  bytea       not null,
    transferable boolean     not null,
    terms        text[]      not null,
    author_id    bigint references users on delete set null,
    created_at   timestamptz not null default now(),
    unique (shelf_id, method_hash)
);
create index experiences_by_term on experiences using gin (space_id, terms);
alter table experiences alter method set statistics 0, alter terms set statistics 0;

create table experience_reports (
    id            bigint generated always as identity primary key,
    space_id      bigint      not null references spaces on delete cascade,
    experience_id bigint      not null references experiences on delete cascade,
    -- What counts once: a task's id, or the session that holds the proof.
    trial         text        not null,
    event_id      text        not null,
    revision      integer     not null,
    statement     jsonb       not null,
    turn_id       bigint references turns on delete cascade,
    span_start    integer,
    span_end      integer,
    -- Keyed hash of the quoted words. Once the turn is rewritten it no longer matches, and the report stops counting.
    quote_hash    bytea,
    author_id     bigint references users on delete set null,
    created_at    timestamptz not null default clock_timestamp(),
    unique (experience_id, trial, event_id, revision)
);
create index experience_reports_of_turn on experience_reports (turn_id);
alter table experience_reports alter statement set statistics 0;

-- How using a plain memory turned out.
create table memory_outcomes (
    id         bigint generated always as identity primary key,
    memory_id  bigint      not null references memories on delete cascade,
    outcome    text        not null,
    -- Keyed hash of the task and event ids, when they were given, so that a repeat has no second effect.
    event_hash bytea,
    author_id  bigint references users on delete set null,
    created_at timestamptz not null default now(),
    unique (memory_id, event_hash)
);
