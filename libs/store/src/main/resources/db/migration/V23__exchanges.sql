-- The line of the user's turn that opens a passage's exchange. Null until the rebuild below has reached the passage.
alter table index_entries add exchange integer;

-- Passages are cut anew, so each space that has turns is indexed again, behind all other work.
insert into jobs (space_id, user_id, kind, lane, stage, order_key, priority, input)
select space_id, min(author_id), 'reindex', 'fast', 'reindexing', 'reindex:' || space_id, 10,
       jsonb_build_object('space_id', space_id)
from sessions group by space_id;
