package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * Converts form and query values to numbers, booleans, enums, word lists, and times in the browser's zone. Such a
 * parameter must spell out its name, as in {@code @RestForm("days")}, so that the error message can name it.
 */
@Provider
public class FieldConverters implements ParamConverterProvider {
    private final ConsoleRequest call;

    FieldConverters(ConsoleRequest call) {
        this.call = call;
    }

    @Override
    public <T> @Nullable ParamConverter<T> getConverter(Class<T> type, Type generic, Annotation[] annotations) {
        Class<?> single = generic instanceof ParameterizedType list
                        && list.getActualTypeArguments()[0] instanceof Class<?> element
                ? element
                : type;
        Function<String, @Nullable Object> reader = reader(single, name(annotations));
        return reader == null
                ? null
                : new ParamConverter<>() {
                    @Override
                    @SuppressWarnings("unchecked")
                    public @Nullable T fromString(@Nullable String text) {
                        return text == null ? null : (T) reader.apply(text);
                    }

                    @Override
                    public String toString(T value) {
                        return TemplateFunctions.plain(value);
                    }
                };
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private @Nullable Function<String, @Nullable Object> reader(Class<?> type, String field) {
        if (type == boolean.class) {
            return text -> text.equals("on") || Boolean.parseBoolean(text);
        }
        if (type == Integer.class) {
            return text -> Integer.valueOf(matching(text, "\\d{1,9}", field + " must be a whole number."));
        }
        if (type == Double.class) {
            return text -> Double.valueOf(matching(text, "\\d{0,9}\\.?\\d{1,9}", field + " must be a number."));
        }
        if (type == Instant.class) {
            return text -> Times.parse(field, text, call.zone());
        }
        if (type == WordListField.class) {
            return text -> WordListField.read(field, text);
        }
        return type.isEnum() && Labelled.class.isAssignableFrom(type)
                ? text -> Labelled.parse((Class) type, field, text)
                : null;
    }

    private static String matching(String text, String pattern, String refusal) {
        if (!text.strip().matches(pattern)) {
            throw CairnException.invalid("invalid_field", refusal);
        }
        return text.strip();
    }

    private static String name(Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            if (annotation instanceof RestForm form) {
                return form.value();
            }
            if (annotation instanceof RestQuery query) {
                return query.value();
            }
        }
        return "";
    }
}
