-- Everything here is derived from turns and memory versions, and goes when they go.

-- What search can find: a passage of a turn, or a version of a memory. Rows are replaced, never updated.
create table index_entries (
    id         bigint generated always as identity primary key,
    space_id   bigint   not null,
    shelf_id   bigint   not null references shelves on delete cascade,
    version_id bigint references memory_versions on delete cascade,
    turn_id    bigint references turns on delete cascade,
    session_id bigint,
    line       integer,
    ordinal    integer,
    span_start integer,
    span_end   integer,
    role       text,
    speaker    text,
    at         timestamptz,
    -- Bits that ranking keeps about the wording, such as whether it ends in a question.
    traits     smallint,
    -- A passage that is blank or carries planted instructions has no terms and no vector, and is never recalled.
    withheld   boolean  not null default false,
    length     integer  not null,
    -- Made in Java. A term's positions only count how often it occurs.
    terms      tsvector not null,
    check ((version_id is null) <> (turn_id is null))
);
alter table index_entries alter terms set statistics 0, alter terms set storage main, alter speaker set statistics 0;
-- Without a pending list, which every search would have to read through.
create index index_entries_by_term on index_entries using gin (shelf_id, terms) with (fastupdate = off);
create unique index index_entries_of_version on index_entries (version_id) where version_id is not null;
create unique index index_entries_of_turn on index_entries (turn_id, ordinal) where turn_id is not null;
create index index_entries_by_line on index_entries (session_id, line) include (id) where ordinal = 0;
-- Partial, so that the planner can never choose it over the terms.
create index index_entries_by_time on index_entries (shelf_id, at) where at is not null;

create table embedding_models (
    id        integer generated always as identity primary key,
    name      text    not null,
    dimension integer not null,
    -- The model that queries use. Another takes over once it covers every entry.
    active    boolean not null default false,
    unique (name, dimension)
);
create unique index embedding_models_one_active on embedding_models (active) where active;

-- Unit vectors. A large shelf also gets a partial HNSW index, made while the server runs.
create table index_vectors (
    entry_id  bigint  not null references index_entries on delete cascade,
    shelf_id  bigint  not null,
    model_id  integer not null references embedding_models on delete cascade,
    memory    boolean not null,
    embedding halfvec not null,
    primary key (entry_id, model_id)
);
alter table index_vectors alter embedding set statistics 0, alter embedding set storage main;
create index index_vectors_of_shelf on index_vectors (shelf_id, model_id, memory);

-- The triggers below keep these four in step. Each locks the shelf's row here before any other, so two writers of
-- one shelf take turns and cannot deadlock over its terms.
create table shelf_statistics (
    shelf_id     bigint primary key references shelves on delete cascade,
    passages     bigint not null,
    memories     bigint not null,
    total_length bigint not null
) with (fillfactor = 50);

create table term_statistics (
    shelf_id bigint           not null references shelves on delete cascade,
    term     text collate "C" not null,
    entries  integer          not null,
    primary key (shelf_id, term)
) with (fillfactor = 70);
alter table term_statistics alter term set statistics 0;

create table speaker_statistics (
    shelf_id bigint  not null references shelves on delete cascade,
    speaker  text    not null,
    entries  integer not null,
    primary key (shelf_id, speaker)
);
alter table speaker_statistics alter speaker set statistics 0;

create table vector_statistics (
    shelf_id bigint  not null references shelves on delete cascade,
    model_id integer not null references embedding_models on delete cascade,
    vectors  bigint  not null,
    primary key (shelf_id, model_id)
) with (fillfactor = 50);

-- The joins with shelves skip a shelf that is itself being deleted.
create function count_entries() returns trigger language plpgsql set enable_seqscan = off set jit = off as $$
declare
    sign constant integer := case tg_op when 'INSERT' then 1 else -1 end;
begin
    insert into shelf_statistics as s
    select shelf_id, sign * count(turn_id), sign * count(version_id), sign * sum(length)
    from changed join shelves on shelves.id = shelf_id
    where not withheld group by 1 order by 1
    on conflict (shelf_id) do update
        set passages = s.passages + excluded.passages, memories = s.memories + excluded.memories,
            total_length = s.total_length + excluded.total_length;

    insert into term_statistics as s
    select shelf_id, term collate "C", sign * count(*)
    from changed join shelves on shelves.id = shelf_id, unnest(tsvector_to_array(terms)) term
    group by 1, 2
    on conflict (shelf_id, term) do update set entries = s.entries + excluded.entries;

    insert into speaker_statistics as s
    select shelf_id, speaker, sign * count(*)
    from changed join shelves on shelves.id = shelf_id
    where speaker is not null and not withheld group by 1, 2
    on conflict (shelf_id, speaker) do update set entries = s.entries + excluded.entries;

    if sign < 0 then
        delete from term_statistics s using changed c
        where s.shelf_id = c.shelf_id and s.term = any (tsvector_to_array(c.terms)) and s.entries = 0;
        delete from speaker_statistics s using changed c
        where s.shelf_id = c.shelf_id and s.speaker = c.speaker and s.entries = 0;
    end if;
    return null;
end
$$;
create trigger index_entries_added after insert on index_entries
    referencing new table as changed for each statement execute function count_entries();
create trigger index_entries_removed after delete on index_entries
    referencing old table as changed for each statement execute function count_entries();

create function count_vectors() returns trigger language plpgsql as $$
declare
    sign constant integer := case tg_op when 'INSERT' then 1 else -1 end;
begin
    perform from shelf_statistics where shelf_id in (select shelf_id from changed) order by shelf_id for update;
    insert into vector_statistics as s
    select shelf_id, model_id, sign * count(*)
    from changed join shelves on shelves.id = shelf_id join embedding_models m on m.id = model_id
    group by 1, 2
    on conflict (shelf_id, model_id) do update set vectors = s.vectors + excluded.vectors;
    return null;
end
$$;
create trigger index_vectors_added after insert on index_vectors
    referencing new table as changed for each statement execute function count_vectors();
create trigger index_vectors_removed after delete on index_vectors
    referencing old table as changed for each statement execute function count_vectors();

-- A passage leaves search while a deleted memory cites it.
create index memories_deleted on memories (space_id) where status = 'deleted';

-- What every context starts with.
create index memory_versions_resident on memory_versions (space_id) where tier = 'pinned' or kind = 'profile';

-- How often a memory has been returned or injected. Kept apart, so that a read never locks a memory.
create table memory_uses (
    memory_id    bigint primary key references memories on delete cascade,
    uses         bigint      not null,
    last_used_at timestamptz not null
);

-- A shelf's latest queries, redacted, which evolve replays to check a proposal.
create table recent_queries (
    id       bigint generated always as identity primary key,
    space_id bigint      not null,
    shelf_id bigint      not null references shelves on delete cascade,
    query    text        not null,
    asked_at timestamptz not null default now()
);
create index recent_queries_of_shelf on recent_queries (shelf_id, id);
alter table recent_queries alter query set statistics 0;
