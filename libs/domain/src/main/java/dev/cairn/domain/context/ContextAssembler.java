package dev.cairn.domain.context;

import dev.cairn.domain.context.ContextSource.Occasion;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.Retrieval;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Assembles a context from the profile, the state of the work, and search results, which fill the remaining room. */
@Singleton
class ContextAssembler {
    static final int DEFAULT_CHARS = 6000;
    public static final int DEFAULT_HITS = 10;

    /** The most of the budget that any one {@link ContextSource} may take. */
    private static final double SOURCE_SHARE = 0.25;

    private static final String GAP = "\n\n";

    /** This section is always present, even when empty, because callers expect it. */
    private static final String WORKING_MEMORY = "working_memory";

    /** {@code block} joins the sections that are not empty, in order. */
    public record Context(String block, Map<String, String> sections, boolean stale, ContextResult indexed) {}

    private final Retrieval retrieval;
    private final List<ContextSource> sources;

    ContextAssembler(Retrieval retrieval, @All List<ContextSource> sources) {
        this.retrieval = retrieval;
        this.sources = sources;
    }

    public Context read(Occasion occasion, int hits, int maxChars) {
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("profile", "");
        sections.put(WORKING_MEMORY, "");
        int room = maxChars;
        boolean stale = false;
        for (ContextSource source : sources) {
            int share = Math.min((int) (maxChars * SOURCE_SHARE), room - GAP.length());
            ContextSource.Section section = source.read(occasion, share);
            String block = section.block().length() <= share ? section.block() : "";
            sections.put(source.name(), block);
            room -= block.isEmpty() ? 0 : block.length() + GAP.length();
            stale |= section.stale();
        }
        ContextResult indexed = retrieval.context(
                occasion.visibility(), new ContextQuery(occasion.scope(), occasion.query(), hits, room));
        sections.put("profile", indexed.profile());
        sections.put("recall", indexed.recall());
        String block =
                sections.values().stream().filter(text -> !text.isEmpty()).collect(Collectors.joining(GAP));
        return new Context(block, sections, stale, indexed);
    }
}
