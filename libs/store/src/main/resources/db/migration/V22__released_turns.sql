-- Turns that a person has judged honest, though they read as planted instructions.
create table released_turns (
    turn_id bigint primary key references turns on delete cascade
);

create index index_entries_withheld on index_entries (space_id, turn_id) where withheld and span_end > span_start;
