-- A term is counted under its hash, which takes a third less room. Two terms of a scope seldom share one, and then
-- each only seems more common than it is.
alter table term_statistics rename to spelled_term_statistics;
alter index term_statistics_pkey rename to spelled_term_statistics_pkey;

create table term_statistics (
    shelf_id  bigint  not null,
    term_hash integer not null,
    entries   integer not null
) with (fillfactor = 90);
alter table term_statistics alter term_hash set statistics 0;
insert into term_statistics
select shelf_id, hashtext(term), sum(entries) from spelled_term_statistics group by 1, 2 order by 1, 2;
drop table spelled_term_statistics;
alter table term_statistics add primary key (shelf_id, term_hash), add foreign key (shelf_id) references shelves on delete cascade;

create or replace function count_entries() returns trigger language plpgsql
    set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off as $$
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
    select shelf_id, hashtext(term), sign * count(*)
    from changed join shelves on shelves.id = shelf_id, unnest(tsvector_to_array(terms)) term
    group by 1, 2
    on conflict (shelf_id, term_hash) do update set entries = s.entries + excluded.entries;

    insert into speaker_statistics as s
    select shelf_id, speaker, sign * count(*)
    from changed join shelves on shelves.id = shelf_id
    where speaker is not null and not withheld group by 1, 2
    on conflict (shelf_id, speaker) do update set entries = s.entries + excluded.entries;

    if sign < 0 then
        delete from term_statistics s
        using (select distinct shelf_id, hashtext(term) as term_hash from changed, unnest(tsvector_to_array(terms)) term) c
        where s.shelf_id = c.shelf_id and s.term_hash = c.term_hash and s.entries = 0;
        delete from speaker_statistics s using changed c
        where s.shelf_id = c.shelf_id and s.speaker = c.speaker and s.entries = 0;
    end if;
    return null;
end
$$;

create or replace function recount_entries() returns trigger language plpgsql
    set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off as $$
begin
    perform from shelf_statistics where shelf_id in (select shelf_id from before) order by shelf_id for update;

    insert into term_statistics as s
    select shelf_id, hashtext(term), sum(sign)
    from (select shelf_id, terms, 1 as sign from after union all select shelf_id, terms, -1 from before) e,
         unnest(tsvector_to_array(terms)) term
    group by 1, 2
    on conflict (shelf_id, term_hash) do update set entries = s.entries + excluded.entries;

    insert into speaker_statistics as s
    select shelf_id, speaker, sum(sign)
    from (select shelf_id, speaker, withheld, 1 as sign from after
          union all select shelf_id, speaker, withheld, -1 from before) e
    where speaker is not null and not withheld group by 1, 2
    on conflict (shelf_id, speaker) do update set entries = s.entries + excluded.entries;

    delete from term_statistics s
    using (select distinct shelf_id, hashtext(term) as term_hash from before, unnest(tsvector_to_array(terms)) term) b
    where s.shelf_id = b.shelf_id and s.term_hash = b.term_hash and s.entries = 0;
    delete from speaker_statistics s using before b
    where s.shelf_id = b.shelf_id and s.speaker = b.speaker and s.entries = 0;
    return null;
end
$$;
