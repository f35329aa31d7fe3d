package dev.cairn.evals.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every link within the manual, and every mention of one of its pages elsewhere, leads to a file and a heading. */
class LinksTest {
    private static final String PAGES = "(docs/.*|(clients/[^/]+/)?[A-Z]+)\\.md";
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
    private static final Pattern MENTION = Pattern.compile("(?<![\\w/])(docs/[\\w/-]+\\.md(?:#[\\w-]+)?)");
    private static final Pattern HEADING = Pattern.compile("^#+ (.+)$", Pattern.MULTILINE);

    private final Map<Path, List<String>> anchors = new HashMap<>();

    @Test
    void linksLeadSomewhere() {
        assertThat(broken(PAGES, LINK, Path::getParent)).isEmpty();
    }

    @Test
    void pagesThatCodeAndSettingsMentionExist() {
        String files = ".*/src/main/java/.*|cairn|compose\\.yaml|\\.env\\.example|deploy/(docker/)?[^/]+|" + PAGES;

        assertThat(broken(files, MENTION, file -> Checkout.ROOT)).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() {
        List<String> pages = Checkout.files("docs/.*\\.md").stream()
                .map(page -> "](" + Checkout.ROOT.relativize(page))
                .toList();

        assertThat(Checkout.read(Checkout.ROOT.resolve("README.md"))).contains(pages);
    }

    private List<String> broken(String files, Pattern reference, UnaryOperator<Path> base) {
        assertThat(Checkout.files(files)).isNotEmpty();
        return Checkout.files(files).stream()
                .flatMap(file -> found(reference, file)
                        .filter(target -> !exists(file, base.apply(file), target))
                        .map(target -> Checkout.ROOT.relativize(file) + ": " + target))
                .toList();
    }

    private boolean exists(Path from, Path base, String target) {
        String[] parts = target.split("#", 2);
        Path page = parts[0].isEmpty() ? from : base.resolve(parts[0]);
        return Files.exists(page) && (parts.length == 1 || anchorsOf(page).contains(parts[1]));
    }

    private List<String> anchorsOf(Path page) {
        return anchors.computeIfAbsent(
                page, file -> found(HEADING, file).map(Markdown::anchor).toList());
    }

    /** Code blocks are left out, since a shell comment looks like a heading. */
    private static Stream<String> found(Pattern pattern, Path file) {
        return pattern.matcher(Checkout.read(file).replaceAll("(?ms)^```.*?^```", ""))
                .results()
                .map(match -> match.group(1));
    }
}
