package dev.cairn.domain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.domain.screening.AdmissionGate;
import dev.cairn.domain.screening.AdmissionRules;
import dev.cairn.domain.transfer.notes.MarkdownNotesParser;

/** Jazzer's entry point for the readers that only the server has. {@code clients/cli/src/test/fuzz/run} runs it. */
public final class DomainFuzzTargets {
    private static final Redactor REDACTOR = new Redactor(true);

    private DomainFuzzTargets() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            if (System.getProperty("cairn.fuzz").equals("notes")) {
                MarkdownNotesParser.read(text, Scope.GLOBAL)
                        .skips()
                        .forEach(skip -> check(!skip.reason().isBlank(), "A skip gives no reason"));
            } else {
                String redacted =
                        REDACTOR.redact(RecalledBlockRemover.strip(text)).text();
                String code = new AdmissionGate(REDACTOR)
                        .judge(Claim.of(redacted), 1, AdmissionRules.DEFAULT)
                        .code();
                check(!code.equals("secret"), "A secret is left after redaction");
            }
        } catch (CairnException refusal) {
            check(!refusal.detail().isBlank(), "A refusal gives no cause");
        }
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
