-- A notes file that has been imported, so that its next edition can replace it.
create table notes_files (
    id       bigint generated always as identity primary key,
    space_id bigint not null references spaces on delete cascade,
    shelf_id bigint not null references shelves on delete cascade,
    -- Keyed hashes of its path and of its name, where the sender gave them.
    path     bytea,
    name     bytea
);
create index notes_files_of_shelf on notes_files (shelf_id);

-- What a file says, and the memory that holds it. Files that say the same share one memory.
create table notes_entries (
    file_id   bigint not null references notes_files on delete cascade,
    -- Keyed hash of the note's exact words.
    words     bytea  not null,
    memory_id bigint not null references memories on delete cascade,
    primary key (file_id, words)
);
create index notes_entries_of_memory on notes_entries (memory_id);
