alter table memory_versions add metadata jsonb not null default '{}';
alter table memory_versions alter metadata set statistics 0;
alter table sessions add metadata jsonb not null default '{}';
alter table sessions alter metadata set statistics 0;

create or replace view current_memories as
select m.id, m.space_id, m.shelf_id, s.scope, m.key, m.key_given, m.status, m.confidence, m.latest_version,
       m.decided_by_person, m.created_at, m.verified_at, m.retired_at,
       v.id as version_id, v.memory_id, v.number, v.content, v.detail, v.kind, v.tier, v.importance, v.tags, v.cues,
       v.origin, v.completeness, v.expires_at, v.valid_from, v.valid_to, v.recorded_at, v.metadata
from memories m
join shelves s on s.id = m.shelf_id
cross join lateral (
    select * from memory_versions
    where memory_id = m.id
    order by case when valid_from <= statement_timestamp() then valid_from end desc nulls last, valid_from, number desc
    limit 1
) v;

-- Scopes that exist already may have lost the symbols in their names. For those this is the spelling that keeps the
-- scope, or empty until one has written to it.
alter table shelves add spelling text;
update shelves set spelling = '';
