package dev.cairn.gateway.console.frame;

import dev.cairn.core.text.Labelled;
import io.quarkus.qute.Engine;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.EvalContext;
import io.quarkus.qute.Expression;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.NamespaceResolver;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.ResultMapper;
import io.quarkus.qute.Template;
import io.quarkus.qute.TemplateLocator.TemplateLocation;
import io.quarkus.qute.TemplateNode;
import io.quarkus.qute.UserTagSectionHelper;
import io.quarkus.qute.Variant;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Qute, set up so that every value is escaped and a name that resolves to nothing is an error. */
final class Templates {
    private static final String UI = "ui";
    private static final List<String> TAGS =
            List.of("chip", "copy", "empty", "guard", "icon", "more", "options", "pieces", "quote", "tab");
    private static final Engine ENGINE = engine();

    private Templates() {}

    static Template named(String name) {
        return Objects.requireNonNull(ENGINE.getTemplate(name), name);
    }

    static String render(String name, Object model, Ui ui) {
        return named(name).data(model).setAttribute(UI, ui).render();
    }

    private static Engine engine() {
        EngineBuilder builder = Engine.builder()
                .addDefaults()
                .addValueResolver(new ReflectionValueResolver())
                .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
                .addResultMapper(new Labels())
                .addLocator(name ->
                        Resources.text("console/templates/" + name + ".html").map(Source::new))
                .addNamespaceResolver(NamespaceResolver.builder("t")
                        .resolveAsync(call -> values(call)
                                .thenApply(values -> ui(call).messages().get(call.getName(), values)))
                        .build())
                .addNamespaceResolver(NamespaceResolver.builder(UI)
                        .resolveAsync(call -> values(call).thenApply(values -> ui(call).call(call.getName(), values)))
                        .build())
                .strictRendering(true)
                .removeStandaloneLines(true);
        TAGS.forEach(tag -> builder.addSectionHelper(new UserTagSectionHelper.Factory(tag, "tags/" + tag)));
        return builder.build();
    }

    private static Ui ui(EvalContext call) {
        return (Ui) call.getAttribute(UI);
    }

    private static CompletionStage<List<@Nullable Object>> values(EvalContext call) {
        CompletionStage<List<@Nullable Object>> values = CompletableFuture.completedFuture(new ArrayList<>());
        for (Expression parameter : call.getParams()) {
            values = values.thenCompose(list -> call.evaluate(parameter).thenApply(value -> {
                list.add(value);
                return list;
            }));
        }
        return values;
    }

    private record Source(String text) implements TemplateLocation {
        @Override
        public Reader read() {
            return new StringReader(text);
        }

        @Override
        public Optional<Variant> getVariant() {
            return Optional.of(Variant.forContentType(Variant.TEXT_HTML));
        }
    }

    /** Spells an enum as the API does. A label is an identifier, which needs no escaping. */
    private static final class Labels implements ResultMapper {
        @Override
        public int getPriority() {
            return DEFAULT_PRIORITY + 1;
        }

        @Override
        public boolean appliesTo(TemplateNode.Origin origin, Object result) {
            return result instanceof Labelled;
        }

        @Override
        public String map(Object result, Expression expression) {
            return ((Labelled) result).label();
        }
    }
}
