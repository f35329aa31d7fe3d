package dev.cairn.cli.doctor;

import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Collects the findings of {@code cairn doctor}. The message of each problem says how to fix it. */
public final class DoctorReport {
    private static final String FAILED = "failed";

    private final List<Check> checks = new ArrayList<>();

    /** The result of one check. {@code status} is {@code ok}, {@code warning} or {@code failed}. */
    record Check(String name, String status, String detail) {}

    record Findings(boolean ok, List<Check> checks) {
        String text() {
            return checks.stream()
                    .map(check -> "%-8s %-20s %s".formatted(check.status, check.name, check.detail))
                    .collect(Collectors.joining("\n"));
        }
    }

    /** A check that records its own findings, or throws if it cannot run. */
    public interface Step {
        void run() throws IOException;
    }

    public void ok(String name, String detail) {
        checks.add(new Check(name, "ok", detail));
    }

    public void warn(String name, String detail) {
        checks.add(new Check(name, "warning", detail));
    }

    public void fail(String name, String detail) {
        checks.add(new Check(name, FAILED, detail));
    }

    /** Runs a step, and records an exception as a failed check. Returns whether the step completed. */
    public boolean attempt(String name, Step step) {
        try {
            step.run();
            return true;
        } catch (CairnException failure) {
            fail(name, failure.detail());
        } catch (IOException failure) {
            fail(name, String.valueOf(failure.getMessage()));
        }
        return false;
    }

    Findings findings() {
        return new Findings(checks.stream().noneMatch(check -> check.status.equals(FAILED)), List.copyOf(checks));
    }
}
