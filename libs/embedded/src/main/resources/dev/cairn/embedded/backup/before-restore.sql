-- Notes what the database has revoked and erased, before a restore replaces it. after-restore.sql reads these tables.
-- Both scripts run on any schema from version 17 on.
select to_regclass('audit_entries') is not null as was_cairn, to_regclass('erasure_marks') is not null as had_marks \gset
\if :was_cairn
create temp table was_audit as select space_id, user_id, action, subject, at from audit_entries
where action in ('memory.erased', 'session.erased', 'scope.erased', 'erasure.applied', 'space.deleted', 'user.deleted',
                 'user.demoted', 'member.removed', 'member.declined', 'backup.restored', 'token.revoked',
                 'invitation.withdrawn')
   or starts_with(action, 'member.made_');
-- What an earlier restore erased again is known from the first time.
create temp table was_replayed as select id from jobs where order_key = 'restore';
delete from was_audit where action = 'erasure.applied' and subject in (select id::text from was_replayed);
create temp table was_spaces as select id, created_at from spaces;
create temp table was_users as select id, admin from users;
create temp table was_members as select space_id, user_id, role from memberships;
create temp table was_revoked as select hash, revoked_at from tokens where revoked_at is not null;
create temp table was_open as
select hash from invitations union all select hash from browser_sessions union all select hash from sign_in_links;
create temp table was_waiting as select id from jobs
where kind = 'erasure' and finished_at is null and id not in (select id from was_replayed);

-- Those of an earlier restore are among them, if the server has not got to them.
create temp table was_marks as select space_id, input -> 'mark' as mark from jobs
where stage = 'replaying' and input -> 'mark' is not null;
\if :had_marks
insert into was_marks
select space_id, jsonb_build_object('erasure_id', erasure_id, 'author_id', author_id, 'scopes', scopes,
    'erased_at', to_char(erased_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'),
    'phrases', encode(phrases, 'hex'), 'session_ids', session_ids)
from erasure_marks where exchange_of is null and erasure_id not in (select id from was_replayed);
\endif
\endif
