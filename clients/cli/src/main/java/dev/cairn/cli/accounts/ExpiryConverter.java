package dev.cairn.cli.accounts;

import dev.cairn.core.text.Times;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Parses {@code --expires}, which is a duration such as {@code 30d} or a date. */
final class ExpiryConverter implements CommandLine.ITypeConverter<Instant> {
    private static final Pattern SPAN = Pattern.compile("(\\d{1,5})([smhd])");
    private static final Map<String, ChronoUnit> UNITS =
            Map.of("s", ChronoUnit.SECONDS, "m", ChronoUnit.MINUTES, "h", ChronoUnit.HOURS, "d", ChronoUnit.DAYS);

    @Override
    public Instant convert(String text) {
        Matcher span = SPAN.matcher(text.strip());
        return span.matches()
                ? Times.now().plus(Long.parseLong(span.group(1)), UNITS.get(span.group(2)))
                : Times.find(text)
                        .orElseThrow(() -> new CommandLine.TypeConversionException(
                                "give a span such as 90m, 12h or 30d, or a date such as 2030-01-31"));
    }
}
