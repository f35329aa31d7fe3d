-- Stands for the scope that the job's request was bound to, so that a request for one end user finds no other's jobs.
alter table jobs add binding uuid;
