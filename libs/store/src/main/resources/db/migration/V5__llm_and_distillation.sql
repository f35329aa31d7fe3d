alter table spaces add column llm_allowed boolean not null default true;
alter table jobs add column llm_tokens bigint not null default 0;

-- Tokens spent, by UTC day. A null user is Cairn itself. No foreign key: what was spent counts after its user is gone.
create table llm_usage (
    day     date   not null,
    user_id bigint,
    calls   bigint not null,
    tokens  bigint not null,
    unique nulls not distinct (day, user_id)
);

-- While its row exists, an endpoint gets probes only. Mended settings are another endpoint, so they start unpaused.
create table llm_pauses (
    -- SHA-256 of the address, model and key.
    endpoint bytea primary key,
    reason   text        not null,
    since    timestamptz not null default now(),
    probe_at timestamptz not null
);

-- The watermark of a session. It is a set of lines, because history that came before the LLM stays undistilled
-- until someone asks for it, while the turns that follow it are distilled.
create table distillation_marks (
    session_id  bigint primary key references sessions on delete cascade,
    done        int4multirange not null default '{}',
    -- A turn longer than a window is done in parts: which one, and up to where.
    part_line   integer        not null default 0,
    part_end    integer        not null default 0,
    -- Lines to be distilled when the LLM can be had, who pays for them, and the job that last took them on.
    owed        int4multirange not null default '{}',
    payer_id    bigint references users on delete set null,
    job_id      uuid,
    setbacks    integer        not null default 0,
    due_at      timestamptz    not null default now()
);
create index distillation_marks_owed on distillation_marks (due_at) where not isempty(owed);
