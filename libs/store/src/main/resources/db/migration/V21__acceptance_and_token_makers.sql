-- A user whom an admin has added to a team space. They get their row in memberships when they accept.
create table membership_offers (
    user_id  bigint not null references users on delete cascade,
    space_id bigint not null references spaces on delete cascade,
    role     text   not null check (role in ('reader', 'writer', 'admin')),
    added_by bigint references users on delete set null,
    primary key (user_id, space_id)
);
create index membership_offers_of_space on membership_offers (space_id);

-- The token that made it, and whose revoking ends it.
alter table tokens add made_by bigint references tokens on delete set null;
create index tokens_of_maker on tokens (made_by);
alter table invitations add token_id bigint references tokens on delete cascade;
