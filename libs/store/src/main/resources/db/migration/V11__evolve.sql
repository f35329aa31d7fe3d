alter table spaces add evolve_policy text not null default 'automatic' check (evolve_policy in ('automatic', 'manual'));

alter table memories
    -- A summary that Cairn wrote. It is served in context, found only when summaries are asked for, and can be rebuilt.
    add derived          boolean not null default false,
    -- The last version whose neighbours a run has looked at.
    add examined_version integer not null default 0;
create index memories_unexamined on memories (shelf_id, id)
    where status = 'active' and examined_version <> latest_version and not derived;

-- Everything here is ids, numbers and Cairn's own words, except the draft.
create table proposals (
    id          bigint generated always as identity primary key,
    space_id    bigint      not null,
    shelf_id    bigint      not null references shelves on delete cascade,
    kind        text        not null,
    status      text        not null
        check (status in ('proposed', 'promoted', 'vetoed', 'needs_review', 'rejected', 'rolled_back')),
    -- The run that last proposed it.
    job_id      uuid        not null,
    -- A hash of its kind and of the ids and versions that it names, so that what was refused is not proposed again.
    identity    uuid,
    plan        jsonb       not null,
    -- New text, until it becomes a memory or is refused.
    draft       jsonb,
    -- What the new text was made from: memories and experiences, which share one sequence, or a session.
    source_ids  bigint[]    not null,
    session_id  bigint,
    -- Null until it has been checked.
    checks      jsonb,
    snapshot    jsonb,
    made_id     bigint,
    by_person   boolean     not null default false,
    created_at  timestamptz not null default now(),
    decided_at  timestamptz,
    outdated_at timestamptz,
    unique (shelf_id, identity)
);
alter table proposals alter draft set statistics 0;
create index proposals_of_space on proposals (space_id, id);
create index proposals_of_run on proposals (job_id, id);
create index proposals_unchecked on proposals (job_id, id) where checks is null;
create index proposals_by_source on proposals using gin (source_ids) with (fastupdate = off);
create index proposals_of_session on proposals (session_id) where session_id is not null;
create index proposals_of_made on proposals (made_id) where made_id is not null;
create index proposals_outdated on proposals (shelf_id, outdated_at) where outdated_at is not null;
create index memories_derived on memories (shelf_id) where derived;

-- The changes that are in force, by memory: what ageing needs to know of earlier merges and lowerings.
create table promoted_changes (
    proposal_id bigint not null references proposals on delete cascade,
    memory_id   bigint not null references memories on delete cascade,
    primary key (memory_id, proposal_id)
);
create index promoted_changes_of_proposal on promoted_changes (proposal_id);

create table evolve_marks (
    shelf_id         bigint primary key references shelves on delete cascade,
    ran_at           timestamptz not null default now(),
    -- The last episode and the last report of an experience that induction has seen.
    episodes_through bigint      not null default 0,
    reports_through  bigint      not null default 0
);

create table summarised_sessions (
    session_id bigint primary key references sessions on delete cascade,
    through    integer not null
);

-- Text that was made from a source must not outlive it, whichever code changes the source. So triggers see to it, in
-- the transaction of the change. A summary goes at any change; an induced memory only at an erasure, and only while
-- nobody has approved it. The join with shelves skips a shelf that is itself being deleted.
create function outdate_derived(sources bigint[], of_sessions bigint[], erased boolean) returns void
    language plpgsql set enable_seqscan = off as $$
declare
    made bigint[];
begin
    if cardinality(of_sessions) > 0 then
        delete from summarised_sessions where session_id = any (of_sessions);
    end if;
    with outdated as (
        update proposals p
        set draft = null, outdated_at = clock_timestamp(),
            identity = case when kind = 'induce' then identity end,
            status = case when status in ('proposed', 'needs_review') then 'vetoed' else status end,
            checks = case when status in ('proposed', 'needs_review')
                then '[{"check": "boundary", "passed": false, "detail": "One of its sources has changed since."}]'
                else checks end
        where (source_ids && sources or session_id = any (of_sessions)) and outdated_at is null
          and (erased or kind <> 'induce' or made_id is null)
          and exists (select from shelves where id = p.shelf_id)
        returning made_id)
    select array_agg(made_id) filter (where made_id is not null) into made from outdated;
    if made is not null then
        delete from memories where id = any (made) and (derived or status <> 'active');
    end if;
end
$$;

-- A session's summary may quote the words that a memory rests on, so it follows that memory too.
create function outdate_for_memory(memory bigint, erased boolean) returns void language plpgsql as $$
begin
    perform outdate_derived(array[memory], array(
        select distinct t.session_id from memory_versions v
        join evidence e on e.version_id = v.id join turns t on t.id = e.turn_id
        where v.memory_id = memory), erased);
end
$$;

create function source_changed() returns trigger language plpgsql as $$
begin
    if tg_table_name = 'memories' then
        perform outdate_for_memory(old.id, false);
    elsif tg_table_name = 'memory_versions' then
        perform outdate_for_memory(coalesce(old.memory_id, new.memory_id), tg_argv[0] = 'erased');
    elsif tg_table_name = 'turns' then
        perform outdate_derived('{}', array[old.session_id], true);
    elsif tg_table_name = 'sessions' then
        perform outdate_derived('{}', array[old.id], true);
    else
        perform outdate_derived(array[old.id], '{}', true);
    end if;
    return null;
end
$$;

create trigger memories_left after update of status, shelf_id on memories for each row
    when (old.status <> new.status and new.status <> 'active' or old.shelf_id <> new.shelf_id)
    execute function source_changed();
create trigger memory_versions_revised after insert on memory_versions for each row
    when (new.number > 1) execute function source_changed();
create trigger memory_versions_ended after update of valid_to, expires_at on memory_versions for each row
    execute function source_changed();
create trigger memory_versions_erased after update of content, detail or delete on memory_versions for each row
    execute function source_changed('erased');
-- Sealing and retention change how a turn is kept, and take back nothing that it said.
create trigger turns_rewritten after update of content, speaker or delete on turns for each row
    when (current_setting('cairn.keeping_derived', true) is distinct from 'on')
    execute function source_changed();
create trigger sessions_moved after update of shelf_id on sessions for each row
    when (old.shelf_id <> new.shelf_id) execute function source_changed();
create trigger experiences_erased after update of method or delete on experiences for each row
    execute function source_changed();
