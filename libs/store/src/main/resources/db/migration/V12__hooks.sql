-- An agent host whose hooks or capture have called with a token.
create table agent_hosts (
    token_id         bigint      not null references tokens on delete cascade,
    host             text        not null,
    last_seen_at     timestamptz not null,
    last_captured_at timestamptz,
    captured_turns   bigint      not null default 0,
    -- The code of what its machine last said was keeping turns back.
    problem          text,
    primary key (token_id, host)
);

-- What the hooks know of a conversation that is going on. It holds hashes, ids and counts, and no text.
create table agent_conversations (
    id                   bigint generated always as identity primary key,
    user_id              bigint      not null references users on delete cascade,
    -- Keyed hash of the host and its id for the conversation.
    mark                 bytea       not null,
    token_id             bigint      not null references tokens on delete cascade,
    -- Null until its first turns have been captured.
    session_id           bigint references sessions on delete cascade,
    prompts              integer     not null default 0,
    -- The past turns that it has been shown, each as its session's id shifted left by 24 bits, plus its line.
    offered              bigint[]    not null default '{}',
    -- The user's turns that working memory has yet to take in.
    unrefreshed          integer     not null default 0,
    -- Lines of the session: the last one captured while it was live, and how far each duty has got.
    last_line            integer     not null default 0,
    refreshed_through    integer     not null default 0,
    checkpointed_through integer     not null default 0,
    packed_through       integer     not null default 0,
    episode_id           bigint references memories on delete set null,
    -- The task that it was told to resume, or that it last had a checkpoint saved to.
    task_id              text references tasks on delete set null,
    active_at            timestamptz not null default now(),
    -- The end of a lease on its duties, which is also the wait after a failure.
    busy_until           timestamptz not null default now(),
    unique (user_id, mark)
);
create index agent_conversations_with_duties on agent_conversations (active_at) where checkpointed_through < last_line;
create index agent_conversations_of_token on agent_conversations (token_id);
create index agent_conversations_of_session on agent_conversations (session_id);
create index agent_conversations_of_episode on agent_conversations (episode_id) where episode_id is not null;
