package dev.cairn.domain.context;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ErrorTextTest {
    private static final String MAVEN = """
            [INFO] Running shop.%1$s
            [ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.2 s <<< FAILURE!
            [ERROR] shop.%1$s
            %2$s
                at shop.Cart.total(Cart.java:31)
            [INFO] BUILD FAILURE
            [ERROR] Failed to execute goal maven-surefire-plugin:3.2.5:test on project shop: There are test failures.
            [ERROR] To see the full stack trace of the errors, re-run Maven with the -e switch.
            """;

    @Test
    void errorIsTheSameInAnotherFileAndAtAnotherLine() {
        assertThat(
                        same(
                                "src/a/cart.ts:12:5 - error TS2742: The inferred type cannot be named without a reference",
                                "Exit code 2\nlib/pay.ts:301:9 - error TS2742: The inferred type cannot be named without a reference"))
                .isTrue();
    }

    @Test
    void whatEveryFailingRunPrintsMakesNoTwoErrorsTheSame() {
        assertThat(same(
                        MAVEN.formatted("CartTest.sumsLines", "AssertionFailedError: expected: <3> but was: <4>"),
                        MAVEN.formatted("RefundTest.refusesLateRequest", "NullPointerException: order is null")))
                .isFalse();
        assertThat(same("Exit code 1\nBUILD FAILURE", "Exit code 1\nBUILD FAILURE"))
                .isFalse();
        assertThat(same("===== 1 failed, 12 passed in 3s =====", "===== 2 failed, 40 passed in 9s ====="))
                .isFalse();
    }

    @Test
    void proseQuotesAnErrorByItsCodeOrByAStretchOfItsWords() {
        ErrorText error = ErrorText.in("Error: connect ECONNREFUSED: could not reach the replica database", true);
        assertThat(error.isQuotedIn("ECONNREFUSED means that the tunnel is down."))
                .isTrue();
        assertThat(error.isQuotedIn("看到 could not reach the replica 就重连 VPN")).isTrue();
        assertThat(error.isQuotedIn("The replica database is read-only, so a write is an error."))
                .isFalse();
    }

    private static boolean same(String output, String other) {
        return ErrorText.in(output, true).isSameAs(ErrorText.in(other, true));
    }

    @Test
    void theLinesBeforeABareVerdictSayWhichErrorItIs() {
        String lock = "waiting for the ledger\ncould not obtain a lock on relation invoices\nFAIL";
        assertThat(same(lock, "compiling\n" + lock)).isTrue();
        assertThat(same(lock, "dialling the printer\nno route to the label printer in the yard\nFAIL"))
                .isFalse();
    }
}
