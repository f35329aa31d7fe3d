-- The trace of the request that queued the job.
alter table jobs add column trace_id uuid not null default gen_random_uuid();
