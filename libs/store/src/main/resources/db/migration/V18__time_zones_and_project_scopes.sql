-- The zone that the user's clients last named: an IANA name or an offset.
alter table users add column timezone text not null default 'Z';

-- The scope that each of a user's projects was given when they first worked in it.
create table project_scopes (
    id      bigint generated always as identity primary key,
    user_id bigint not null references users on delete cascade,
    -- Hash of the repository's remote, or of the folder of a project that has none.
    origin  bytea  not null,
    -- Whether it is a remote, which is the same project for every user.
    hosted  boolean not null,
    scope   text   not null,
    unique (user_id, origin)
);
create index project_scopes_by_origin on project_scopes (origin);
create index project_scopes_by_scope on project_scopes (scope);
