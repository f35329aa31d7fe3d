-- How many of a shelf's passages are found by their words alone, and so never get a vector.
alter table shelf_statistics add words_only bigint not null default 0;

-- 16384 is NewPassage.WORDS_ONLY.
create function count_words_only() returns trigger language plpgsql set enable_seqscan = off set jit = off as $$
begin
    update shelf_statistics s
    set words_only = words_only + case tg_op when 'INSERT' then c.entries else -c.entries end
    from (select shelf_id, count(*) as entries from changed where traits & 16384 <> 0 and not withheld group by 1) c
    where s.shelf_id = c.shelf_id;
    return null;
end
$$;

-- Triggers run in the order of their names, so count_entries has made and locked the shelf's row.
create trigger index_entries_added_words_only after insert on index_entries
    referencing new table as changed for each statement execute function count_words_only();
create trigger index_entries_removed_words_only after delete on index_entries
    referencing old table as changed for each statement execute function count_words_only();
