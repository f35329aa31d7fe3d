-- The sessions that a version cited before retention purged their turns, so that erasing one still finds it.
create table purged_evidence (
    version_id bigint not null references memory_versions on delete cascade,
    session_id bigint not null references sessions on delete cascade,
    primary key (version_id, session_id)
);
create index purged_evidence_of_session on purged_evidence (session_id);

create view cited_sessions as
select e.version_id, t.session_id from evidence e join turns t on t.id = e.turn_id
union all
select version_id, session_id from purged_evidence;

create or replace function outdate_for_memory(memory bigint, erased boolean) returns void language plpgsql as $$
begin
    perform outdate_derived(array[memory], array(
        select distinct session_id from cited_sessions
        where version_id = any (array(select id from memory_versions where memory_id = memory))), erased);
end
$$;

-- The version of a source whose copy a team has erased, so that a share does not give those words again.
create table erased_copies (
    source_id      bigint  not null references memories on delete cascade,
    space_id       bigint  not null references spaces on delete cascade,
    source_version integer not null,
    primary key (source_id, space_id, source_version)
);
create index erased_copies_of_space on erased_copies (space_id);

-- The copies that erase_copies() takes along with their source.
create view erasable_copies as
select * from copies c
where space_id = 0
   or exists (select from memberships m
              where m.user_id = c.author_id and m.space_id = c.space_id and m.role <> 'reader');
