-- What an erasure job is to erase. The job deletes it when it ends.
create table erasure_orders (
    job_id   uuid primary key references jobs on delete cascade,
    space_id bigint not null references spaces on delete cascade,
    -- JSON, sealed if the archive is.
    body     text   not null
);
alter table erasure_orders alter body set statistics 0;

-- A request to forget that the distiller found. What it matches is hidden until a person confirms or declines it.
create table forget_requests (
    id          bigint generated always as identity primary key,
    space_id    bigint      not null references spaces on delete cascade,
    user_id     bigint      not null references users on delete cascade,
    -- The only scopes that it reaches; empty for all.
    scopes      text[]      not null,
    -- The job that found it, which looks for the matches next and then clears the description.
    job_id      uuid        not null,
    description text,
    -- The job that carries it out, once a person has confirmed it.
    erasure_id  uuid references jobs on delete set null,
    created_at  timestamptz not null default now()
);
create index forget_requests_of_space on forget_requests (space_id);
alter table forget_requests alter description set statistics 0;

create table hidden_spans (
    request_id bigint  not null references forget_requests on delete cascade,
    turn_id    bigint  not null references turns on delete cascade,
    span_start integer not null,
    span_end   integer not null,
    -- A phrase is erased wherever it stands by then; the others in this turn only.
    kind       text    not null check (kind in ('request', 'phrase', 'words')),
    primary key (request_id, turn_id, span_start, span_end, kind)
);
create index hidden_spans_of_turn on hidden_spans (turn_id);

-- A hidden memory has the status deleted meanwhile.
create table hidden_memories (
    request_id    bigint not null references forget_requests on delete cascade,
    memory_id     bigint not null references memories on delete cascade,
    status_before text   not null,
    primary key (request_id, memory_id)
);
create index hidden_memories_of_memory on hidden_memories (memory_id);

-- Part of this turn, or all of it, has been erased. Its hashes then keep a second copy from coming in.
alter table turns add erased boolean not null default false;
create index turns_erased on turns (space_id, chain_hash) where erased;
