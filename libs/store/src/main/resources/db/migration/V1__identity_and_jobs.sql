create extension if not exists vector;
create extension if not exists btree_gin;

create table users (
    id         bigint generated always as identity primary key,
    name       text        not null unique,
    admin      boolean     not null default false,
    created_at timestamptz not null default now()
);

create table spaces (
    id              bigint generated always as identity primary key,
    kind            text        not null check (kind in ('personal', 'team', 'public')),
    name            text        not null,
    owner_id        bigint unique references users on delete cascade,
    -- Keys the hashes that recognise a turn or a request that is sent again.
    hash_key        bytea       not null default uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()),
    -- A job reads this with its input, and starts over if it has moved by commit time.
    erasure_counter bigint      not null default 0,
    created_at      timestamptz not null default now(),
    check ((kind = 'personal') = (owner_id is not null))
);
create unique index spaces_shared_name on spaces (name) where kind <> 'personal';

create table memberships (
    user_id  bigint not null references users on delete cascade,
    space_id bigint not null references spaces on delete cascade,
    role     text   not null check (role in ('reader', 'writer', 'admin')),
    primary key (user_id, space_id)
);

create table tokens (
    id         bigint generated always as identity primary key,
    user_id    bigint      not null references users on delete cascade,
    name       text        not null,
    kind       text        not null check (kind in ('person', 'agent')),
    -- SHA-256 of the token, which itself is never stored.
    hash       bytea       not null unique,
    -- The one token that mirrors CAIRN_ADMIN_TOKEN.
    bootstrap  boolean     not null default false,
    created_at timestamptz not null default now(),
    revoked_at timestamptz
);
create unique index tokens_one_bootstrap on tokens (bootstrap) where bootstrap;

-- One scope of one space.
create table shelves (
    id       bigint generated always as identity primary key,
    space_id bigint not null references spaces on delete cascade,
    scope    text   not null,
    unique (space_id, scope)
);

-- The outbox and the source of truth for all background work. Input and result hold ids and counts, not content.
create table jobs (
    id          uuid primary key     default gen_random_uuid(),
    seq         bigint generated always as identity unique,
    space_id    bigint      not null references spaces on delete cascade,
    user_id     bigint      not null references users on delete cascade,
    kind        text        not null,
    lane        text        not null,
    stage       text        not null,
    -- Unfinished jobs of one lane that share this run one at a time, in order of seq.
    order_key   text,
    -- Lower runs first.
    priority    integer     not null default 0,
    status      text        not null default 'queued'
        check (status in ('queued', 'running', 'retrying', 'succeeded', 'failed')),
    input       jsonb       not null,
    result      jsonb,
    error       jsonb,
    attempts    integer     not null default 0,
    -- When it may next be claimed: the end of its back-off or, while it runs, of its lease.
    due_at      timestamptz not null default now(),
    -- Rises with each claim, so that a worker whose lease ran out cannot commit.
    fence       bigint      not null default 0,
    relayed     boolean     not null default false,
    arrived_by  text,
    created_at  timestamptz not null default now(),
    finished_at timestamptz
);
create index jobs_open on jobs (lane, user_id, priority, seq) where finished_at is null;
create index jobs_open_in_order on jobs (order_key, lane, seq) where finished_at is null;
create index jobs_to_relay on jobs (seq) where not relayed;
create index jobs_of_user on jobs (user_id, seq);
create index jobs_finished on jobs (finished_at) where finished_at is not null;

create function announce_job() returns trigger language plpgsql as $$
begin
    perform pg_notify('cairn_jobs', case when new.finished_at is null then 'due ' else 'ended ' end || new.id);
    return null;
end
$$;
create trigger jobs_announce after insert or update of relayed, finished_at on jobs
    for each row when (not new.relayed or new.finished_at is not null) execute function announce_job();

create table idempotency_keys (
    user_id      bigint      not null references users on delete cascade,
    route        text        not null,
    key_hash     bytea       not null,
    request_hash bytea       not null,
    reply        jsonb,
    created_at   timestamptz not null default now(),
    primary key (user_id, route, key_hash)
);
create index idempotency_keys_age on idempotency_keys (created_at);

-- Who did what to which row, and never any content. A null user is Cairn itself.
create table audit_entries (
    id       bigint generated always as identity primary key,
    space_id bigint,
    user_id  bigint,
    action   text        not null,
    subject  text        not null,
    at       timestamptz not null default now()
);
create index audit_entries_of_space on audit_entries (space_id, id);
