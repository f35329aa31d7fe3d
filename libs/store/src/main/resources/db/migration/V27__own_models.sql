-- A token whose holder runs its user's LLM work through an agent host's own command.
create table own_models (
    token_id    bigint primary key references tokens on delete cascade,
    daily_calls integer not null,
    -- The calls made on one day, by UTC.
    day         date    not null default cast(now() at time zone 'UTC' as date),
    calls       integer not null default 0,
    -- Set from the host's refusal until its next answer.
    refused_at  timestamptz
);

create view usable_own_models as
select o.token_id, t.user_id, t.name as host, o.daily_calls, o.refused_at,
       case when o.day = cast(now() at time zone 'UTC' as date) then o.calls else 0 end as calls_today
from own_models o join tokens t on t.id = o.token_id
where t.revoked_at is null and coalesce(t.expires_at, 'infinity') > now();

-- What a job has asked of its user's own model. The prompt is kept until it is answered, and the answer until the job ends.
create table own_model_questions (
    id           bigint generated always as identity primary key,
    job_id       uuid        not null references jobs on delete cascade,
    space_id     bigint      not null references spaces on delete cascade,
    -- SHA-256 of the prompt, by which the job finds the answer when it runs again.
    digest       bytea       not null,
    -- These two are sealed when the archive has a key.
    prompt       text,
    answer       text,
    asked_at     timestamptz not null default now(),
    taken_by     bigint references tokens on delete set null,
    taken_at     timestamptz,
    check ((prompt is null) <> (answer is null))
);
create index own_model_questions_of_job on own_model_questions (job_id);
alter table own_model_questions alter prompt set statistics 0, alter answer set statistics 0;

create function drop_questions_of_job() returns trigger language plpgsql as $$
begin
    delete from own_model_questions where job_id = new.id;
    return null;
end $$;
create trigger job_ended after update of finished_at on jobs
    for each row when (new.finished_at is not null and new.lane <> 'fast') execute function drop_questions_of_job();

-- Every erasure and purge raises the counter. The jobs then ask again, about what is left.
create function drop_questions_of_space() returns trigger language plpgsql as $$
begin
    delete from own_model_questions where space_id = new.id;
    return null;
end $$;
create trigger space_erased after update of erasure_counter on spaces
    for each row execute function drop_questions_of_space();
