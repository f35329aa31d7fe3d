package dev.cairn.evals.hosts;

import dev.cairn.evals.harness.BlackBox;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A black-box test class that runs {@link RealHost}s. They are a large download, so they must be asked for. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@BlackBox
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
@ExtendWith(RealHosts.WhenAskedFor.class)
@interface RealHosts {
    /** With CI=true the tests always run, and so fail on a machine without Node.js. */
    final class WhenAskedFor implements ExecutionCondition, AfterEachCallback {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            if (Boolean.parseBoolean(System.getenv("CI"))) {
                return ConditionEvaluationResult.enabled("CI=true");
            }
            if (!Boolean.getBoolean("cairn.hosts")) {
                return skipped(context, "-Phosts downloads and runs them.");
            }
            return HostPackage.onPath("npm").isPresent()
                    ? ConditionEvaluationResult.enabled("-Phosts")
                    : skipped(context, HostPackage.NEEDS_NODE);
        }

        @Override
        public void afterEach(ExtensionContext context) {
            ScriptedModel.stopAll();
        }

        private static ConditionEvaluationResult skipped(ExtensionContext context, String reason) {
            System.err.println("SKIPPED " + context.getDisplayName() + ", which runs real agent hosts. " + reason);
            return ConditionEvaluationResult.disabled(reason);
        }
    }
}
