alter table tokens
    add read_only        boolean not null default false,
    -- Empty for every scope.
    add scopes           text[]  not null default '{}',
    -- No foreign key: once the space is gone, a write must fail, and not land somewhere else.
    add default_space_id bigint,
    add expires_at       timestamptz;
create index tokens_of_user on tokens (user_id);

create index memberships_of_space on memberships (space_id);

-- Who asked, for a token that is bound to scopes: it sees only the jobs that it made.
alter table jobs add token_id bigint;

-- The user is made when the code is used, so that nobody can be invited into an account that holds something.
create table invitations (
    id         bigint generated always as identity primary key,
    name       text        not null unique,
    -- SHA-256 of the code.
    hash       bytea       not null unique,
    invited_by bigint      not null references users on delete cascade,
    -- A team space that the newcomer joins, and as what.
    space_id   bigint references spaces on delete set null,
    role       text        not null check (role in ('reader', 'writer', 'admin')),
    expires_at timestamptz not null
);

-- An account at an OpenID provider, and the user that it signs in as.
create table identities (
    -- SHA-256 of the issuer and the subject.
    hash     bytea primary key,
    user_id  bigint not null references users on delete cascade,
    -- The token that its sign-ins act as. Nobody holds that token's secret.
    token_id bigint references tokens on delete set null
);
create index identities_of_user on identities (user_id);

create function refuse_audit_change() returns trigger language plpgsql as $$
begin
    raise exception 'The audit log is append-only';
end
$$;
create trigger audit_entries_append_only before update or delete or truncate on audit_entries
    for each statement execute function refuse_audit_change();
