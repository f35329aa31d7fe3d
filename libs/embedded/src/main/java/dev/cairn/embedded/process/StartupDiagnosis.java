package dev.cairn.embedded.process;

import dev.cairn.embedded.host.ExternalCommand;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Explains from a server's log why it did not start. */
final class StartupDiagnosis {
    private record Symptom(Pattern sign, String advice) {
        Symptom(String sign, String advice) {
            this(Pattern.compile(sign), advice);
        }
    }

    private static final List<Symptom> SYMPTOMS = List.of(
            new Symptom(
                    "which a newer Cairn made",
                    "Run the newer version. To go back to this one, restore the backup that `cairn upgrade` made, with `cairn restore --replace FILE`."),
            new Symptom(
                    "extension \"vector\" is not available|vector\\.control|type \"halfvec\" does not exist",
                    "The database lacks pgvector 0.8 or newer. Install it on the server that CAIRN_DB_URL names, or"
                            + " run `CAIRN_DB_URL= cairn up` to use Cairn's own PostgreSQL."),
            new Symptom(
                    "extension \"btree_gin\" is not (available|allow-listed)|btree_gin\\.control",
                    "The database lacks btree_gin. Install PostgreSQL's contrib package on the server that CAIRN_DB_URL"
                            + " names, or allow the extension there."),
            new Symptom(
                    "pooler in transaction mode",
                    "Point CAIRN_DB_URL at PostgreSQL itself, or at a pooler in session mode."),
            new Symptom(
                    "permission denied to create extension",
                    "The user in CAIRN_DB_URL may not create extensions. As a superuser, run `CREATE EXTENSION vector;"
                            + " CREATE EXTENSION btree_gin;` in that database."),
            new Symptom(
                    "permission denied for (schema|database)",
                    "The user in CAIRN_DB_URL may not create tables. Make that user the owner of the database."),
            new Symptom(
                    "password authentication failed|no password was provided|no pg_hba\\.conf entry",
                    "The database refused the login. Check the user and password in CAIRN_DB_URL, or"
                            + " CAIRN_DB_PASSWORD."),
            new Symptom(
                    "database \"[^\"]*\" does not exist",
                    "The database that CAIRN_DB_URL names does not exist. Create it, or mend the name."),
            new Symptom(
                    "The archive is sealed",
                    "The archive is sealed, and CAIRN_ARCHIVE_KEY is missing or is not the key that sealed it. Put that"
                            + " key in config.env, and run `cairn up` again. Nothing was changed."),
            new Symptom(
                    "CAIRN_ARCHIVE_KEY is too short",
                    "CAIRN_ARCHIVE_KEY needs at least 32 random characters; `openssl rand -base64 32` makes one."),
            new Symptom(
                    "Address already in use|already bound|seems to be in use",
                    "Another program took its port meanwhile. Run `cairn up` again."),
            new Symptom(
                    "Unrecognized (VM )?option|Could not create the Java Virtual Machine|initialization of VM",
                    "Java refused its options. Check CAIRN_JAVA_OPTS."),
            new Symptom("OutOfMemoryError", "It ran out of memory. Give it more with CAIRN_JAVA_OPTS=-Xmx1g."),
            new Symptom("No space left on device", "The disk is full. Free some space."));

    private static final Pattern STACK_FRAME = Pattern.compile("\\s+(at |\\.\\.\\. \\d+ more).*");

    private StartupDiagnosis() {}

    /** Returns advice if the cause is a known one, and the end of the log without its stack frames. */
    static String of(List<String> log) {
        String text = String.join(
                "\n",
                log.stream()
                        .filter(line -> !STACK_FRAME.matcher(line).matches())
                        .toList());
        Optional<String> advice = SYMPTOMS.stream()
                .filter(symptom -> symptom.sign().matcher(text).find())
                .map(Symptom::advice)
                .findFirst();
        return ExternalCommand.lastLines(text) + "\n"
                + advice.orElse("Mend what the log names, then run `cairn up` again.");
    }
}
