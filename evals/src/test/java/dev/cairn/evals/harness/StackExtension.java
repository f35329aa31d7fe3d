package dev.cairn.evals.harness;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Shares one stack among all the classes of a run, and has it whole before each test. */
final class StackExtension implements ParameterResolver, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    static {
        // The Host check is tested by sending another one. The JDK reads this once, before its first request.
        System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Stack.class || type == User.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Stack stack = stack(context);
        return parameter.getParameter().getType() == Stack.class ? stack : stack.newUser();
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        stack(context).restore();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Mcp.closeAll();
        Browser.closeAll();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        stack(context).forgetExtraSettings();
    }

    /** JUnit closes what its root store holds when the run ends. */
    private static Stack stack(ExtensionContext context) {
        boolean cluster = context.getConfigurationParameter(BlackBox.MODE)
                .filter(BlackBox.CLUSTER::equals)
                .isPresent();
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Stack.class, key -> new Stack(Home.forThisRun(cluster)), Stack.class);
    }
}
