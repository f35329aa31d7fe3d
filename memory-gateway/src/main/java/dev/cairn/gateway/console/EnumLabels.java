package dev.cairn.gateway.console;

import dev.cairn.core.text.Labelled;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.Expression;
import io.quarkus.qute.ResultMapper;
import io.quarkus.qute.TemplateNode;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Makes templates print an enum in lower case, as the API does. Such a label needs no HTML escaping. */
@Singleton
class EnumLabels implements ResultMapper {
    void install(@Observes EngineBuilder engine) {
        engine.addResultMapper(this);
    }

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
