-- The sentences that a person keeps out of their openings, by where each begins in its turn.
create table dismissed_statements (
    turn_id    bigint  not null references turns on delete cascade,
    span_start integer not null,
    primary key (turn_id, span_start)
);
