-- What the hooks gave an agent: a version of a memory, or a stretch of a turn. It holds ids, and no text.
create table injections (
    id              bigint generated always as identity primary key,
    user_id         bigint  not null references users on delete cascade,
    conversation_id bigint references agent_conversations on delete set null,
    -- The session that received it. Null until the conversation's first turns have been captured.
    session_id      bigint references sessions on delete cascade,
    moment          text    not null check (moment in ('start', 'prompt', 'action')),
    version_id      bigint references memory_versions on delete cascade,
    turn_id         bigint references turns on delete cascade,
    span_start      integer not null,
    span_end        integer not null,
    -- The user said that it did not help, so the hooks leave it out in this session's scope.
    unhelpful       boolean not null default false,
    check ((version_id is null) <> (turn_id is null))
);
create unique index injections_of_version on injections (version_id, conversation_id) where version_id is not null;
create unique index injections_of_turn on injections (turn_id, conversation_id, span_start) where turn_id is not null;
create index injections_of_conversation on injections (conversation_id);
create index injections_of_session on injections (session_id, user_id);
create index injections_of_user on injections (user_id, unhelpful);
