-- An upload. It has no job until its last chunk is staged, and goes when its job is pruned.
create table imports (
    id         bigint generated always as identity primary key,
    space_id   bigint      not null references spaces on delete cascade,
    job_id     uuid unique references jobs on delete cascade,
    -- The last chunk that has been applied.
    applied    integer     not null default 0,
    -- Sessions that have gained turns which search cannot find yet.
    unindexed  bigint[]    not null default '{}',
    created_at timestamptz not null default now()
);

-- Redacted items that wait for their job. A chunk is deleted in the transaction that applies it.
create table import_chunks (
    import_id bigint  not null references imports on delete cascade,
    number    integer not null,
    space_id  bigint  not null references spaces on delete cascade,
    -- JSON, sealed if the archive is.
    body      text    not null,
    primary key (import_id, number)
);
alter table import_chunks alter body set statistics 0;

-- What an import left out, by its line in the upload. The reason quotes nothing.
create table import_skips (
    id        bigint generated always as identity primary key,
    import_id bigint  not null references imports on delete cascade,
    line      integer not null,
    type      text    not null,
    code      text    not null,
    reason    text    not null
);
create index import_skips_of_import on import_skips (import_id, id);

-- The row that each imported item became. A mark outlives its row, so that importing again undoes no erasure.
create table imported_items (
    space_id  bigint not null references spaces on delete cascade,
    -- Keyed hash of where the item came from, and of its name there.
    mark      bytea  not null,
    row_id    text   not null,
    -- Set for a dry run, whose marks only it can see.
    import_id bigint references imports on delete cascade,
    unique nulls not distinct (space_id, mark, import_id)
);
create index imported_items_of_dry_run on imported_items (import_id) where import_id is not null;
