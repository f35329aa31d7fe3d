-- The memories that a held write supersedes. They end when the item is approved.
alter table reviews add column ends bigint[] not null default '{}';
