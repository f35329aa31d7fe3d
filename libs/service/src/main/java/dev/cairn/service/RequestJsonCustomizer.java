package dev.cairn.service;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Labelled;
import dev.cairn.store.RequestLimits;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Configures Quarkus's ObjectMapper with Cairn's JSON conventions and size limits, and makes it clean every string so
 * that PostgreSQL can store it.
 */
@Singleton
public class RequestJsonCustomizer implements ObjectMapperCustomizer {
    private final Provider<RequestLimits> limits;

    RequestJsonCustomizer(Provider<RequestLimits> limits) {
        this.limits = limits;
    }

    @Override
    public void customize(ObjectMapper mapper) {
        Json.configure(mapper)
                .setPropertyNamingStrategy(null)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .registerModule(new SimpleModule()
                        .addDeserializer(String.class, new Cleaning())
                        .addDeserializer(Double.class, new Finite())
                        .setDeserializerModifier(new Labels()))
                .setAnnotationIntrospector(AnnotationIntrospector.pair(
                        mapper.getSerializationConfig().getAnnotationIntrospector(), new OwnNaming()))
                .getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(limits.get().jsonDepth())
                        .maxTokenCount(limits.get().elements())
                        .build());
    }

    /** Uses snake case for Cairn's types only, because the MCP extension writes its messages with the same mapper. */
    private static final class OwnNaming extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public @Nullable Object findNamingStrategy(AnnotatedClass type) {
            return type.getName().startsWith("dev.cairn.") ? PropertyNamingStrategies.SNAKE_CASE : null;
        }
    }

    /**
     * Reads an enum by its label in any case. A blank label is null, and an unknown label's error lists the valid ones.
     */
    private static final class Labels extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        @SuppressWarnings({"unchecked", "rawtypes"})
        public JsonDeserializer<?> modifyEnumDeserializer(
                DeserializationConfig config, JavaType type, BeanDescription bean, JsonDeserializer<?> usual) {
            return !type.isTypeOrSubTypeOf(Labelled.class)
                    ? usual
                    : new JsonDeserializer<Object>() {
                        @Override
                        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context)
                                throws IOException {
                            String label = context.readValue(parser, String.class);
                            return label.isBlank()
                                    ? null
                                    : Labelled.parse((Class) type.getRawClass(), parser.currentName(), label);
                        }
                    };
        }
    }

    /** Refuses NaN and infinity. Jackson reads the string "NaN" as a number, which would pass every range check. */
    private static final class Finite extends NumberDeserializers.DoubleDeserializer {
        private static final long serialVersionUID = 1L;

        Finite() {
            super(Double.class, null);
        }

        @Override
        public @Nullable Double deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            Double number = super.deserialize(parser, context);
            return number == null || Double.isFinite(number) ? number : context.reportInputMismatch(this, "Not finite");
        }
    }

    private static final class Cleaning extends StringDeserializer {
        private static final long serialVersionUID = 1L;

        @Override
        public @Nullable String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            String text = super.deserialize(parser, context);
            // An end user's id is not cleaned, because two ids could become equal. Scope refuses an unclean id instead.
            return text == null || ("scope".equals(parser.currentName()) && text.startsWith(Scope.USER))
                    ? text
                    : CleanText.of(text);
        }
    }
}
