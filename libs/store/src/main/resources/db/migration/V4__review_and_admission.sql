-- Null follows CAIRN_REVIEW_GATE.
alter table spaces add review_gate text check (review_gate in ('off', 'ask', 'strict'));

-- A question about one memory. The text in question is that memory's: a held one has the status candidate.
create table reviews (
    id          bigint generated always as identity primary key,
    space_id    bigint      not null references spaces on delete cascade,
    shelf_id    bigint      not null references shelves on delete cascade,
    memory_id   bigint      not null references memories on delete cascade,
    -- The memory that it conflicts with, or would replace.
    related_id  bigint references memories on delete set null,
    replaces    boolean     not null,
    -- The gate refused it, so only a person may approve it.
    refused     boolean     not null,
    code        text        not null,
    reason      text        not null,
    status      text        not null check (status in ('pending', 'approved', 'modified', 'superseded', 'discarded', 'withdrawn')),
    created_at  timestamptz not null,
    resolved_at timestamptz,
    resolved_by bigint references users on delete set null,
    -- The memory that holds the text after the resolution.
    result_id   bigint references memories on delete set null
);
create index reviews_pending on reviews (space_id, shelf_id, id) where status = 'pending';
create index reviews_of_memory on reviews (memory_id);
create index reviews_of_related on reviews (related_id) where related_id is not null;
create index reviews_of_result on reviews (result_id) where result_id is not null;

-- A person's standing answer to later review items that hold a phrase.
create table review_guidance (
    id         bigint generated always as identity primary key,
    space_id   bigint      not null references spaces on delete cascade,
    scope      text,
    code       text,
    phrase     text        not null,
    exceptions text[]      not null,
    action     text        not null check (action in ('approve', 'discard')),
    author_id  bigint      not null references users on delete cascade,
    created_at timestamptz not null default now()
);
create index review_guidance_of_space on review_guidance (space_id);

-- Each change is a new row. The scope global holds the space's rules; another scope holds overrides of them.
create table admission_rules (
    space_id   bigint      not null references spaces on delete cascade,
    scope      text        not null,
    version    integer     not null,
    rules      jsonb       not null,
    author_id  bigint references users on delete set null,
    created_at timestamptz not null default now(),
    primary key (space_id, scope, version)
);
