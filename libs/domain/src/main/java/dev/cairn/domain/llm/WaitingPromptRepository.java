package dev.cairn.domain.llm;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.Digests;
import dev.cairn.models.llm.Prompt;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Stores the prompts that jobs have for users' own models (agent hosts on their machines), and the answers. A stored
 * prompt is called a question, and is open until it is answered.
 */
@Singleton
public class WaitingPromptRepository {
    /** The code in the error of a job that waits for an answer. */
    static final String WAITING = "waiting_for_own_model";

    /**
     * An SQL condition that leaves out the jobs that wait for a user's own model. Those may wait for days, and must not
     * hold up other jobs.
     */
    public static final String NOT_WAITING = " error ->> 'code' is distinct from '" + WAITING + "' ";

    /**
     * A prompt that no machine has taken within this time is deleted, and its job builds it again. The text that it
     * quotes may have been deleted, moved or hidden since.
     */
    private static final Duration MAX_PROMPT_AGE = Duration.ofMinutes(1);

    /** A machine that has not answered after this long is assumed to be asleep, and another may take the prompt. */
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(10);

    private static final String SERVED = OwnModelRepository.serving("j.user_id", "q.space_id");

    private final Database database;
    private final ArchiveCipher cipher;

    WaitingPromptRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    /** A prompt that is handed to a user's machine to answer. */
    public record OpenQuestion(long id, String instructions, String data) {}

    /** Returns the answers that the job has received to exactly this prompt, oldest first. */
    List<String> answers(UUID jobId, Prompt prompt) {
        String query =
                "select answer from own_model_questions where job_id = ? and digest = ? and answer is not null order by id";
        return database.list(String.class, query, jobId, Digests.of(Json.write(prompt))).stream()
                .map(cipher::reveal)
                .toList();
    }

    /**
     * Stores the prompt as the job's only open question. Call this in the job's transaction, which is cancelled if an
     * erasure has run in the meantime.
     */
    void storeQuestion(UUID jobId, long spaceId, Prompt prompt) {
        String json = Json.write(prompt);
        byte[] digest = Digests.of(json);
        database.update(
                "delete from own_model_questions where job_id = ? and answer is null and digest <> ?", jobId, digest);
        database.update("""
                    insert into own_model_questions (job_id, space_id, digest, prompt) select ?, ?, ?, ?
                    where not exists (select from own_model_questions where job_id = ? and answer is null)
                    """, jobId, spaceId, digest, cipher.hide(json), jobId);
    }

    /**
     * Deletes the user's open questions that are too old or no longer allowed, and wakes the waiting jobs that have no
     * open question, so that they ask again. A question that this token took earlier is deleted too: a machine takes
     * one at a time, so it has abandoned that question.
     */
    public void renew(long userId, long tokenId) {
        database.update("""
                delete from own_model_questions q using jobs j, spaces p
                where j.id = q.job_id and j.user_id = ? and p.id = q.space_id and q.answer is null
                  and (not p.llm_allowed or not %s or q.taken_by = ?
                       or coalesce(q.taken_at + make_interval(secs => ?),
                                   q.asked_at + make_interval(secs => ?)) < now())
                """.formatted(SERVED), userId, tokenId, ANSWER_TIMEOUT.toSeconds(), MAX_PROMPT_AGE.toSeconds());
        database.update("""
                update jobs set due_at = now(), relayed = false where id in (
                    select id from jobs j
                    where lane in ('slow', 'evolve') and user_id = ? and finished_at is null
                      and status = 'queued' and due_at > now() and error ->> 'code' = ?
                      and not exists (select from own_model_questions where job_id = j.id and answer is null)
                    for no key update skip locked)
                """, userId, WAITING);
    }

    /** Hands the user's oldest open question to this token. Call {@link #renew} first, in the same transaction. */
    public Optional<OpenQuestion> take(long userId, long tokenId) {
        return database.query(sql -> sql.select("""
                        update own_model_questions set taken_by = ?, taken_at = now() where id = (
                            select min(q.id) from own_model_questions q join jobs j on j.id = q.job_id
                            join spaces p on p.id = q.space_id and p.llm_allowed
                            where j.user_id = ? and q.answer is null and q.taken_at is null and %s)
                        returning id, prompt
                        """.formatted(SERVED), tokenId, userId)
                .map((row, context) -> {
                    Prompt prompt = Json.read(cipher.reveal(row.getString("prompt")), Prompt.class);
                    return new OpenQuestion(row.getLong("id"), prompt.instructions(), prompt.data());
                })
                .findOne());
    }

    /** Stores the answer, or returns false if the question is not open and assigned to this token. */
    public boolean answer(long id, long tokenId, String answer) {
        return database.update(
                        "update own_model_questions set prompt = null, answer = ? where id = ? and taken_by = ? and answer is null",
                        cipher.hide(answer),
                        id,
                        tokenId)
                > 0;
    }

    /**
     * Drops a question that the host could not answer, so the job asks again. Returns false if the question is not open
     * and assigned to this token.
     */
    public boolean giveUp(long id, long tokenId) {
        return database.update(
                        "delete from own_model_questions where id = ? and taken_by = ? and answer is null", id, tokenId)
                > 0;
    }
}
