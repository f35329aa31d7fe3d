-- Written by the first start with CAIRN_ARCHIVE_KEY. From then on every start needs the key that gives this value.
create table archive_seal (
    single    boolean primary key default true check (single),
    key_check bytea   not null
);

alter table turns
    -- Its content and speaker are ciphertext, and its hashes and its entries' terms are keyed with the archive key.
    add sealed boolean not null default false,
    -- Its words are gone. The row stays, so that sending the turn again adds nothing.
    add purged boolean not null default false,
    -- Who sent it; null stands for the session's author. No foreign key, so a deleted user's turn names nobody.
    add author_id bigint,
    alter speaker set statistics 0;
create index turns_by_age on turns (space_id, at) where not purged;

-- Null keeps turns for ever.
alter table spaces add retention_days integer check (retention_days > 0);

-- Sealing is the one thing that updates an entry: its terms and speaker change form, and its id and vector stay.
create function recount_entries() returns trigger language plpgsql set enable_seqscan = off set jit = off as $$
begin
    perform from shelf_statistics where shelf_id in (select shelf_id from before) order by shelf_id for update;

    insert into term_statistics as s
    select shelf_id, term collate "C", sum(sign)
    from (select shelf_id, terms, 1 as sign from after union all select shelf_id, terms, -1 from before) e,
         unnest(tsvector_to_array(terms)) term
    group by 1, 2
    on conflict (shelf_id, term) do update set entries = s.entries + excluded.entries;

    insert into speaker_statistics as s
    select shelf_id, speaker, sum(sign)
    from (select shelf_id, speaker, withheld, 1 as sign from after
          union all select shelf_id, speaker, withheld, -1 from before) e
    where speaker is not null and not withheld group by 1, 2
    on conflict (shelf_id, speaker) do update set entries = s.entries + excluded.entries;

    delete from term_statistics s using before b
    where s.shelf_id = b.shelf_id and s.term = any (tsvector_to_array(b.terms)) and s.entries = 0;
    delete from speaker_statistics s using before b
    where s.shelf_id = b.shelf_id and s.speaker = b.speaker and s.entries = 0;
    return null;
end
$$;
create trigger index_entries_sealed after update on index_entries
    referencing old table as before new table as after for each statement execute function recount_entries();

-- Everyone may search it, so it has no members.
insert into spaces (id, kind, name) overriding system value values (0, 'public', 'public');

-- A user's standing order to keep a team space supplied from one of their own shelves.
create table shares (
    id         bigint generated always as identity primary key,
    shelf_id   bigint      not null references shelves on delete cascade,
    space_id   bigint      not null,
    user_id    bigint      not null,
    created_at timestamptz not null default now(),
    unique (shelf_id, space_id),
    foreign key (user_id, space_id) references memberships on delete cascade
);
create index shares_of_member on shares (user_id, space_id);

create function stop_shares() returns trigger language plpgsql as $$
begin
    delete from shares where user_id = old.user_id and space_id = old.space_id;
    return null;
end
$$;
create trigger memberships_demoted after update of role on memberships
    for each row when (new.role = 'reader') execute function stop_shares();

-- A memory in a team space or in public that was made from a memory or an experience of another space.
create table copies (
    copy_id        bigint primary key references memories on delete cascade,
    space_id       bigint  not null references spaces on delete cascade,
    source_id      bigint references memories on delete set null,
    experience_id  bigint references experiences on delete set null,
    author_id      bigint references users on delete set null,
    -- A publication has its author's own wording. Any other copy follows its source while the scope is shared.
    published      boolean not null,
    -- The number of the source's version that the team was last given.
    source_version integer,
    -- It is out of use because its source is, and not because the team decided so.
    withdrawn      boolean not null default false
);
create index copies_of_source on copies (source_id) where source_id is not null;
create index copies_of_experience on copies (experience_id) where experience_id is not null;
create index copies_of_author on copies (author_id, copy_id);

-- An erased source takes its copies with it, wherever their author may still write. When its whole space goes, what a
-- team was given stays with the team.
create function erase_copies() returns trigger language plpgsql as $$
begin
    delete from memories where id in (
        select copy_id from copies c
        where (source_id = old.id or experience_id = old.id)
          and (c.space_id = 0
               or exists (select from spaces where id = old.space_id)
                  and exists (select from memberships m
                              where m.user_id = c.author_id and m.space_id = c.space_id and m.role <> 'reader')));
    return old;
end
$$;
-- Named to sort before the triggers of the foreign keys, which clear the links that these read.
create trigger "Erase copies" after delete on memories for each row execute function erase_copies();
create trigger "Erase copies" after delete on experiences for each row execute function erase_copies();

create function erase_publications() returns trigger language plpgsql as $$
begin
    delete from memories where id in (select copy_id from copies where space_id = 0 and author_id = old.id);
    return old;
end
$$;
create trigger users_erase_publications before delete on users for each row execute function erase_publications();

create function queue_copy(share shares, memory bigint) returns void language sql as $$
    insert into jobs (space_id, user_id, kind, lane, stage, input)
    select space_id, share.user_id, 'share', 'fast', 'sharing', jsonb_build_object('share', share.id, 'memory', memory)
    from shelves where id = share.shelf_id
$$;

-- In the database, so that no way of changing a memory can leave its copies behind.
create function follow_memory() returns trigger language plpgsql as $$
begin
    perform queue_copy(s, new.id) from shares s where shelf_id in (old.shelf_id, new.shelf_id);
    return null;
end
$$;
create trigger memories_followed after update of status, shelf_id, latest_version on memories
    for each row execute function follow_memory();
