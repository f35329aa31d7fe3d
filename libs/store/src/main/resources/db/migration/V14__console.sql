-- Both tables hold the SHA-256 of a secret, and of the token that it stands for. The second ends them when the
-- admin token's setting changes, which keeps the token's row.
create table browser_sessions (
    hash       bytea primary key,
    token_id   bigint      not null references tokens on delete cascade,
    token_hash bytea       not null,
    expires_at timestamptz not null
);
create index browser_sessions_of_token on browser_sessions (token_id);

create table sign_in_links (
    hash       bytea primary key,
    token_id   bigint      not null references tokens on delete cascade,
    token_hash bytea       not null,
    expires_at timestamptz not null
);

-- The turns that a person keeps from the LLM that distils. They stay in the archive and in search.
create table excluded_turns (
    turn_id bigint primary key references turns on delete cascade
);

-- A person's judgement of a version that no person had decided on.
create table memory_verdicts (
    version_id bigint primary key references memory_versions on delete cascade,
    space_id   bigint      not null references spaces on delete cascade,
    correct    boolean     not null,
    judged_at  timestamptz not null default now()
);
create index memory_verdicts_of_space on memory_verdicts (space_id);

-- A page of a list is read from one of these in order, however long the list is.
create index memories_of_space on memories (space_id, status, id);
create index sessions_of_space on sessions (space_id, id);
create index jobs_of_user_by_status on jobs (user_id, space_id, status, seq);
create index memory_versions_by_kind on memory_versions (space_id, kind, memory_id);
create index memory_versions_by_tier on memory_versions (space_id, tier, memory_id) where tier <> 'normal';

-- For the chart of writes by day.
create index memory_versions_by_day on memory_versions (space_id, recorded_at);
create index sessions_by_day on sessions (space_id, created_at);
