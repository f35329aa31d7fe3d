package dev.cairn.store;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits CAIRN_DB_URL, in libpq's form or JDBC's, into the URL, user and password that the pool wants. */
public final class DatabaseUrlInterceptor implements ConfigSourceInterceptor {
    private static final long serialVersionUID = 1L;
    private static final Pattern URL =
            Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[^:@/]*)(?::(?<password>[^/]*))?@)?(?<address>.*)");

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        ConfigValue value = context.proceed(name);
        if (value == null || value.getValue() == null || !name.startsWith("quarkus.datasource.")) {
            return value;
        }
        Matcher url = URL.matcher(value.getValue());
        if (!url.matches()) {
            return value;
        }
        return switch (name) {
            case "quarkus.datasource.jdbc.url" -> value.withValue("jdbc:postgresql://" + url.group("address"));
            case "quarkus.datasource.username" -> value.withValue(decode(url.group("user")));
            case "quarkus.datasource.password" ->
                url.group("password") == null
                        ? context.proceed("cairn.db.password")
                        : value.withValue(decode(url.group("password")));
            default -> value;
        };
    }

    private static String decode(@Nullable String part) {
        return part == null ? "" : URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
