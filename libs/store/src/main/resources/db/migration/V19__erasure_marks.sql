-- What an erasure took, as keyed hashes, so that turns which were said before it can be cleaned when they arrive.
create table erasure_marks (
    id               bigint generated always as identity primary key,
    erasure_id       uuid        not null,
    space_id         bigint      not null references spaces on delete cascade,
    -- Whose turns it covers; null for everyone's.
    author_id        bigint references users on delete cascade,
    -- The only scopes that it covers; empty for all.
    scopes           text[]      not null,
    erased_at        timestamptz not null,
    phrases          bytea       not null,
    session_ids      bigint[]    not null,
    -- Set if it covers only the exchange that asked for this job, and then it goes with the job.
    exchange_of      uuid references jobs on delete cascade,
    -- The prompt that asked, once it has been recognised.
    asked_session_id bigint,
    asked_line       integer
);
create unique index erasure_marks_once on erasure_marks (erasure_id, space_id, (exchange_of is null));
create index erasure_marks_of_space on erasure_marks (space_id, erased_at);
create index erasure_marks_of_job on erasure_marks (exchange_of);

alter table forget_requests
    -- Set for an agent's erasure that waits for a person. It hides nothing, and its order says what it would take.
    add preview_id uuid references erasure_orders on delete cascade,
    -- The newest turn and memory version when its matches were hidden. Confirming it spares later ones.
    add last_turn_id bigint not null default 0,
    add last_version_id bigint not null default 0;
update forget_requests set last_turn_id = (select coalesce(max(id), 0) from turns),
                           last_version_id = (select coalesce(max(id), 0) from memory_versions);
