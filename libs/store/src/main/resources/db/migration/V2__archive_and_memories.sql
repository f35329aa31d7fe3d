create table sessions (
    id                bigint generated always as identity primary key,
    space_id          bigint      not null references spaces on delete cascade,
    shelf_id          bigint      not null references shelves on delete cascade,
    -- The scope as first sent, which identifies the session even after it moves to another shelf.
    first_scope       text        not null,
    source            text        not null,
    external_id       text        not null,
    author_id         bigint      not null references users,
    occurred_at       timestamptz not null,
    turn_count        integer     not null default 0,
    indexed_through   integer     not null default 0,
    created_at        timestamptz not null default now(),
    unique (space_id, external_id, source, first_scope)
);
create index sessions_of_shelf on sessions (shelf_id, occurred_at);

-- The only table that holds what was said. Everything else points here with (turn, start, end).
create table turns (
    id          bigint generated always as identity primary key,
    space_id    bigint      not null references spaces on delete cascade,
    session_id  bigint      not null references sessions on delete cascade,
    line        integer     not null,
    external_id text,
    role        text        not null check (role in ('user', 'assistant', 'tool')),
    speaker     text,
    at          timestamptz not null,
    -- Keyed hashes that outlive the text: of this turn, and of it with all that came before it in its request.
    hash        bytea       not null,
    chain_hash  bytea       not null,
    content     text        not null,
    unique (session_id, line)
);
create unique index turns_by_external_id on turns (session_id, external_id) where external_id is not null;
alter table turns alter content set statistics 0;

create table memories (
    id                bigint generated always as identity primary key,
    space_id          bigint           not null references spaces on delete cascade,
    shelf_id          bigint           not null references shelves on delete cascade,
    key               text             not null,
    key_given         boolean          not null,
    status            text             not null check (status in ('active', 'candidate', 'archived', 'deleted')),
    confidence        double precision not null check (confidence between 0 and 1),
    latest_version    integer          not null default 0,
    decided_by_person boolean          not null default false,
    created_at        timestamptz      not null default now(),
    verified_at       timestamptz      not null default now(),
    -- When it last left the active status; an archived memory still answers for the time before.
    retired_at        timestamptz
);
create unique index memories_active_key on memories (shelf_id, key) where status = 'active';
create index memories_by_key on memories (space_id, key);
create index memories_of_shelf on memories (shelf_id, status, id);

-- A version holds from valid_from until valid_to, excluded. The versions of a memory never overlap.
create table memory_versions (
    id           bigint generated always as identity primary key,
    space_id     bigint      not null references spaces on delete cascade,
    memory_id    bigint      not null references memories on delete cascade,
    number       integer     not null,
    content      text        not null,
    -- Keyed hash of the content with case, spacing and end punctuation folded, to find restatements.
    content_hash bytea       not null,
    detail       text,
    kind         text        not null
        check (kind in ('fact', 'decision', 'preference', 'constraint', 'profile', 'procedure', 'episode', 'summary')),
    tier         text        not null check (tier in ('pinned', 'normal', 'reference')),
    importance   integer     not null check (importance between 1 and 10),
    tags         text[]      not null,
    cues         text[]      not null,
    origin       text        not null check (origin in ('user', 'assistant', 'tool', 'third_party')),
    completeness text check (completeness in ('complete', 'gist', 'mismatch')),
    expires_at   timestamptz,
    valid_from   timestamptz not null,
    valid_to     timestamptz check (valid_to >= valid_from),
    recorded_at  timestamptz not null default clock_timestamp(),
    author_id    bigint references users on delete set null,
    unique (memory_id, number)
);
create index memory_versions_by_content on memory_versions (content_hash);
create index memory_versions_expiring on memory_versions (expires_at) where expires_at is not null;
alter table memory_versions alter content set statistics 0, alter detail set statistics 0;

create table evidence (
    version_id bigint  not null references memory_versions on delete cascade,
    turn_id    bigint  not null references turns on delete cascade,
    span_start integer not null,
    span_end   integer not null check (span_end >= span_start),
    primary key (version_id, turn_id, span_start, span_end)
);
create index evidence_of_turn on evidence (turn_id);

-- Each memory with the version that has most recently begun to hold, or else the first that will.
create view current_memories as
select m.id, m.space_id, m.shelf_id, s.scope, m.key, m.key_given, m.status, m.confidence, m.latest_version,
       m.decided_by_person, m.created_at, m.verified_at, m.retired_at,
       v.id as version_id, v.memory_id, v.number, v.content, v.detail, v.kind, v.tier, v.importance, v.tags, v.cues,
       v.origin, v.completeness, v.expires_at, v.valid_from, v.valid_to, v.recorded_at
from memories m
join shelves s on s.id = m.shelf_id
cross join lateral (
    select * from memory_versions
    where memory_id = m.id
    order by case when valid_from <= statement_timestamp() then valid_from end desc nulls last, valid_from, number desc
    limit 1
) v;

-- A redacted memory that is not stored yet: it waits for its job, or for a person.
create table drafts (
    id       bigint generated always as identity primary key,
    space_id bigint not null references spaces on delete cascade,
    shelf_id bigint not null references shelves on delete cascade,
    job_id   uuid references jobs on delete cascade,
    body     jsonb  not null
);
create index drafts_of_job on drafts (job_id);
alter table drafts alter body set statistics 0;
