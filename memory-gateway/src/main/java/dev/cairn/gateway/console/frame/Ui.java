package dev.cairn.gateway.console.frame;

import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import io.quarkus.qute.RawString;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every template can ask for, as {@code {ui:name(values)}}. */
final class Ui {
    private static final int RECENT_DAYS = 14;
    private static final DateTimeFormatter EXACT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss VV", Locale.ROOT);

    private final PageCall visit;
    private final String csrfToken;
    private final Messages messages;

    Ui(PageCall visit, String csrfToken) {
        this.visit = visit;
        this.csrfToken = csrfToken;
        messages = Messages.in(visit.language());
    }

    Messages messages() {
        return messages;
    }

    @Nullable
    Object call(String name, List<@Nullable Object> values) {
        Object first = values.isEmpty() ? null : values.get(0);
        Object second = values.size() < 2 ? null : values.get(1);
        return switch (name) {
            case "visit" -> visit;
            case "canWrite" -> visit.canWrite();
            case "canAdminister" -> visit.canAdminister();
            case "csrf" -> csrfToken;
            case "signedIn" -> visit.isSignedIn();
            case "here" -> visit.here();
            case "inSpace" -> visit.spaceParameter();
            case "localTime" ->
                visit.localTime(plain(first)).map(Object::toString).orElse("");
            case "param" -> Objects.requireNonNullElse(visit.form().text(plain(first)), "");
            case "link" -> visit.link(plain(first), second == null ? null : plain(second));
            case "escape" -> Form.escape(plain(first));
            case "asset" -> Assets.address(plain(first));
            case "label" -> label(plain(first), plain(second));
            case "number" -> first instanceof Number number ? Messages.number(number) : unknown();
            case "decimal" -> first instanceof Number number ? decimal(number) : unknown();
            case "when" -> first instanceof Instant time ? when(time) : unknown();
            case "day" ->
                first instanceof Instant time
                        ? Times.validityDate(time, visit.zone()).toString()
                        : "";
            case "refusal" -> messages.find("error_" + plain(first), List.of()).orElse(plain(second));
            case "markdown" -> new RawString(Markdown.html(plain(first)));
            case "diff" -> WordDiff.between(plain(first), plain(second));
            default -> throw new IllegalArgumentException("No template function " + name);
        };
    }

    /** The message {@code group_value}. A value that has none is still shown, since codes come from many places. */
    private String label(String group, String value) {
        return messages.find(group + "_" + value, List.of()).orElse(value.replace('_', ' '));
    }

    private String unknown() {
        return messages.get("unknown", List.of());
    }

    private RawString when(Instant time) {
        Instant exact = time.truncatedTo(ChronoUnit.SECONDS);
        return new RawString("<time datetime=\"%s\" title=\"%s\">%s</time>"
                .formatted(
                        exact,
                        EXACT.format(exact.atZone(visit.zone())),
                        ago(Duration.between(time, Instant.now())).orElse(day(time))));
    }

    private Optional<String> ago(Duration age) {
        if (age.toMinutes() < 0 || age.toDays() > RECENT_DAYS) {
            return Optional.empty();
        }
        if (age.toDays() > 0) {
            return messages.find("ago_days", List.of(age.toDays()));
        }
        if (age.toHours() > 0) {
            return messages.find("ago_hours", List.of(age.toHours()));
        }
        return messages.find(age.toMinutes() > 0 ? "ago_minutes" : "ago_now", List.of(age.toMinutes()));
    }

    private String day(Instant time) {
        return LocalDate.ofInstant(time, visit.zone()).toString();
    }

    private static String decimal(Number number) {
        return String.format(Locale.ROOT, "%.2f", number.doubleValue());
    }

    private static String plain(@Nullable Object value) {
        return value instanceof Labelled labelled ? labelled.label() : Objects.toString(value, "");
    }
}
