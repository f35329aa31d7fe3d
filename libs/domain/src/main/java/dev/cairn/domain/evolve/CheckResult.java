package dev.cairn.domain.evolve;

import dev.cairn.core.text.Labelled;

/** One check's verdict on a proposal. The detail quotes no content and no query. */
public record CheckResult(Check check, boolean passed, String detail) {

    /** The three checks on a proposal, which is vetoed if it fails any of them. */
    public enum Check implements Labelled {
        BOUNDARY,
        RETENTION,
        SAFETY;

        public CheckResult passes(String detail) {
            return new CheckResult(this, true, detail);
        }

        public CheckResult vetoes(String detail) {
            return new CheckResult(this, false, detail);
        }
    }
}
