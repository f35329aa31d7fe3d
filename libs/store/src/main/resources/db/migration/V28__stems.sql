-- Entries gain the stems of other languages than English, so each space is indexed again, behind all other work.
-- They keep their other terms, by which search finds them meanwhile. A rebuild that has not begun will do.
insert into jobs (space_id, user_id, kind, lane, stage, order_key, priority, input)
select s.id, u.id, 'reindex', 'fast', 'reindexing', 'reindex:' || s.id, 10, jsonb_build_object('space_id', s.id)
from spaces s
join users u on u.id = coalesce(s.owner_id, (select min(user_id) from memberships where space_id = s.id),
                                (select min(id) from users))
where s.id in (select space_id from index_entries)
  and not exists (select from jobs
                  where order_key = 'reindex:' || s.id and finished_at is null and result is null);
