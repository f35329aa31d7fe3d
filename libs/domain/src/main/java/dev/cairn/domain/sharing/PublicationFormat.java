package dev.cairn.domain.sharing;

/**
 * Converts between a publication's text and the content of the memory that stores it. The content is the title, a line
 * break and the summary, or the summary alone.
 */
final class PublicationFormat {
    /**
     * A space that is added to the end of an untitled text's first line, if that line would otherwise be read as a
     * title. A real title never ends in a space.
     */
    private static final String NOT_A_TITLE = " ";

    private PublicationFormat() {}

    static PublishedText read(String content) {
        if (!looksTitled(content)) {
            return PublishedText.untitled(content);
        }
        String[] parts = content.split("\n", 2);
        return parts[0].endsWith(NOT_A_TITLE)
                ? PublishedText.untitled(parts[0].stripTrailing() + "\n" + parts[1])
                : new PublishedText(parts[0], parts[1]);
    }

    static String write(PublishedText text) {
        if (text.title() != null) {
            return text.title() + "\n" + text.summary();
        }
        return looksTitled(text.summary()) ? text.summary().replaceFirst("\n", NOT_A_TITLE + "\n") : text.summary();
    }

    /**
     * Returns whether the first line looks like a title. It does not if it is the only line, is too long, opens a code
     * block, or is followed by white space.
     */
    private static boolean looksTitled(String content) {
        String[] parts = content.split("\n", 2);
        return parts.length == 2
                && parts[0].stripTrailing().codePoints().count() <= PublishedText.TITLE_CHARS
                && !parts[0].startsWith("```")
                && parts[1].equals(parts[1].stripLeading());
    }
}
