-- Applies to a restored database what the one it replaced had revoked and erased since the backup. Access is taken away
-- here. Erasing needs the server, so it is queued for ReplayErasureHandler. :made_at is the time of the backup.
reset search_path;
select to_regclass('audit_entries') is not null as is_cairn, to_regclass('erasure_marks') is not null as has_marks,
       to_regclass('membership_offers') is not null as has_offers, false as same_server \gset
\if :is_cairn
\if :was_cairn
select exists (select from spaces join was_spaces using (id, created_at)) as same_server \gset
\endif
\if :same_server
create temp table since as select * from was_audit w
where not exists (select from audit_entries a where (a.at, a.action, a.subject) = (w.at, w.action, w.subject));

-- A restore that only one of the two has seen parted their histories. An id given out after that means another row in each.
select coalesce(min(subject::timestamptz), 'infinity') as parted from (
    select subject from since where action = 'backup.restored'
    union all
    select subject from audit_entries a where action = 'backup.restored'
        and not exists (select from was_audit w where (a.at, a.action) = (w.at, w.action))) restores \gset
create temp table shared as select * from (
    select 'memory' as kind, id, created_at from memories
    union all select 'session', id, created_at from sessions
    union all select 'scope', shelf_id, min(created_at) from (
        select shelf_id, created_at from sessions union all select shelf_id, created_at from memories) held group by shelf_id
    union all select 'space', id, created_at from spaces
    union all select 'token', id, created_at from tokens
    union all select 'user', id, created_at from users) made
where created_at <= :'parted';
insert into shared select 'scope', id from shelves where :'parted'::timestamptz >= :'made_at';
insert into shared select 'invitation', id from invitations where hash not in (select hash from was_open);
create temp table undone as select distinct s.*, shared.id from since s
join shared on shared.id::text = s.subject and shared.kind = replace(split_part(s.action, '.', 1), 'member', 'user')
where s.space_id is null or s.space_id in (select id from shared where kind = 'space');
-- So that the next restore applies them too.
insert into audit_entries (space_id, user_id, action, subject, at)
select space_id, user_id, action, subject, at from undone order by at;

update tokens t set revoked_at = w.revoked_at from was_revoked w where w.hash = t.hash and t.revoked_at is null;
delete from invitations where hash not in (select hash from was_open);
delete from browser_sessions where hash not in (select hash from was_open);
delete from sign_in_links where hash not in (select hash from was_open);
update users u set admin = false from was_users w
where w.id = u.id and not w.admin and u.id in (select id from undone where action = 'user.demoted');

create temp table changed_members as select distinct u.space_id, u.id as user_id, w.role from undone u
left join was_members w on (w.space_id, w.user_id) = (u.space_id, u.id) where starts_with(u.action, 'member.');
update memberships m set role = c.role from changed_members c
where (c.space_id, c.user_id) = (m.space_id, m.user_id) and c.role is not null;
delete from changed_members where role is not null;
delete from memberships where (space_id, user_id) in (select space_id, user_id from changed_members);
delete from webhooks where (space_id, owner_id) in (select space_id, user_id from changed_members);
delete from working_memories where (space_id, user_id) in (select space_id, user_id from changed_members);
\if :has_offers
delete from membership_offers where (space_id, user_id) in (select space_id, user_id from changed_members);
\endif

delete from spaces where id in (select id from undone where action = 'space.deleted')
    or owner_id in (select id from undone where action = 'user.deleted');
delete from sessions where author_id in (select id from undone where action = 'user.deleted');
delete from users where id in (select id from undone where action = 'user.deleted');
-- A space whose admin joined after the backup has none left.
update memberships set role = 'admin' where (space_id, user_id) in (
    select space_id, min(user_id) from memberships where space_id in (select space_id from undone)
    group by space_id having not bool_or(role = 'admin'));

create temp table unmarked as
select subject from since where action = 'erasure.applied' and at not in (select at from since where action = 'scope.erased')
except select mark ->> 'erasure_id' from was_marks;
delete from was_marks where space_id not in (select id from shared where kind = 'space');
\if :has_marks
delete from was_marks where (space_id, (mark ->> 'erasure_id')::uuid) in (select space_id, erasure_id from erasure_marks);
\endif
update was_marks set mark = jsonb_set(mark, '{session_ids}', to_jsonb(array(
    select id from shared where kind = 'session' and mark -> 'session_ids' @> to_jsonb(id))));

-- Phrases go first, so that a memory which only held one does not take its whole evidence along.
with replays (step, space_id, input) as (
    select 1, space_id, jsonb_build_object('mark', mark, 'memories', array(
        select id from undone u
        where action = 'memory.erased' and u.space_id = m.space_id and at >= (mark ->> 'erased_at')::timestamptz
          and at <= coalesce((select max(at) from since where subject = mark ->> 'erasure_id'), 'infinity')))
    from was_marks m
    union all
    select 2, space_id, jsonb_build_object('whole_scope', scope) from shelves
    where id in (select id from undone where action = 'scope.erased')
    union all
    -- A publication is erased by whoever published it.
    select 3, coalesce(nullif(space_id, 0), (select id from spaces where owner_id = user_id)), jsonb_build_object(
        'memories', array_agg(id) filter (where action = 'memory.erased'),
        'sessions', array_agg(id) filter (where action = 'session.erased'))
    from undone where action in ('memory.erased', 'session.erased') group by 2)
insert into jobs (space_id, user_id, kind, lane, stage, order_key, priority, input)
select r.space_id, runner.user_id, 'erasure', 'fast', 'replaying', 'restore', -100, input
from replays r, lateral (
    select user_id from memberships where space_id = r.space_id and role <> 'reader'
    order by user_id::text = input #>> '{mark,author_id}' desc nulls last, role, user_id limit 1) runner
order by step, input #>> '{mark,erased_at}';

select (select count(*) from unmarked) + (select count(*) from was_waiting where id not in (select id from jobs)) as missed \gset
\warn applied again, but for :missed
\endif
insert into audit_entries (action, subject) values ('backup.restored', :'made_at');
\endif
