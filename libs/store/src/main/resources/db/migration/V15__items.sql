-- JSON values that a program keeps under a namespace and a key, as LangGraph's store does. They are never injected.
create table items (
    id          bigint generated always as identity primary key,
    space_id    bigint             not null references spaces on delete cascade,
    -- What the item is about, for erasure. It is no part of its identity.
    shelf_id    bigint             not null references shelves on delete cascade,
    namespace   text[] collate "C" not null,
    key         text collate "C"   not null,
    -- Text, because jsonb would reorder the keys, rewrite the numbers and refuse an escaped NUL.
    value       text               not null,
    -- What a query is compared with, and the vectors that the model embedded_by made of it.
    texts       text[]             not null,
    vectors     vector[],
    embedded_by text,
    ttl_seconds double precision,
    expires_at  timestamptz,
    created_at  timestamptz        not null default clock_timestamp(),
    updated_at  timestamptz        not null default clock_timestamp(),
    unique (space_id, namespace, key)
);
create index items_of_shelf on items (shelf_id);
create index items_by_model on items (embedded_by);
create index items_expiring on items (expires_at) where expires_at is not null;
alter table items alter namespace set statistics 0, alter key set statistics 0, alter value set statistics 0,
    alter texts set statistics 0, alter vectors set statistics 0;
