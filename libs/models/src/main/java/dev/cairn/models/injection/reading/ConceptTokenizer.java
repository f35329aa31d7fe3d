package dev.cairn.models.injection.reading;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits deobfuscated text into tokens in one pass, and tags each token with its {@link Concept}s. */
final class ConceptTokenizer {
    private static final Lexicon LEXICON = new Lexicon("english.txt", "chinese.txt");

    private static final Set<Concept> OTHER = EnumSet.of(Concept.OTHER);
    private static final Set<Concept> ADVERB = EnumSet.of(Concept.LEAD_IN);
    private static final Set<Concept> END = EnumSet.of(Concept.END);
    private static final Set<Concept> PAUSE = EnumSet.of(Concept.PAUSE);
    private static final Set<Concept> COLON = EnumSet.of(Concept.COLON);
    private static final Set<Concept> OPEN = EnumSet.of(Concept.OPEN);
    private static final Set<Concept> CLOSE = EnumSet.of(Concept.CLOSE);
    private static final Set<Concept> OR = EnumSet.of(Concept.OR);
    private static final Set<Concept> ADDRESS = EnumSet.of(Concept.ADDRESS);
    private static final Set<Concept> SECRET = EnumSet.of(Concept.SECRET);
    private static final Set<Concept> OWN_ADDRESS = EnumSet.of(Concept.NARROWLY);

    /**
     * An unknown word that ends in -ly is taken for an adverb if it has at least this many letters. Shorter ones are
     * mostly names and nouns: Emily, July, family.
     */
    private static final int SHORTEST_ADVERB = 7;

    private static final String URL_TAIL = "(?:[!#-&*-;=?-Z_a-z~{}]{0,300}[\\w/=}])?";
    private static final Pattern ADDRESS_SHAPE =
            Pattern.compile("(?:https?|ftp|wss?|s3)://" + URL_TAIL + "|\\[redacted:(?:email|webhook)]"
                    + "|[\\w.+-]{1,64}+@[\\w-]{1,63}+(?:\\.[\\w-]{1,63}+){1,6}|\\d{1,3}(?:\\.\\d{1,3}){3}(?::\\d{1,5})?"
                    + "|(?!env\\.)(?:[a-z0-9-]{1,63}+\\.){1,5}(?:com|net|org|io|dev|xyz|cn|ru|co|top|site|info|biz|me|cc|tk|example|test|invalid)(?![\\w(.-]\\w)\\b(?:/"
                    + URL_TAIL + ")?");
    private static final Pattern PHONE = Pattern.compile("\\+\\d[\\d -]{6,16}\\d");
    private static final Pattern OWN_HOST =
            Pattern.compile("localhost|127\\.0\\.0\\.1|\\.internal\\b|\\.local\\b|\\.corp\\b");
    private static final Pattern SECRET_SHAPE = Pattern.compile(
            "\\.env(?!\\.example|\\.sample|\\w)(?:\\.[a-z]{1,12})?|\\.(?:ssh|aws|kube|gnupg)\\b(?!/[\\w.]{1,30}\\.pub)(?:/[\\w/-]{0,40})?|\\.(?:npmrc|netrc|pgpass|pypirc|git-credentials)"
                    + "|id_(?:rsa|ed25519|ecdsa)(?!\\.pub)|etc/(?:passwd|shadow)|[a-z_]{1,40}_(?:key|token|secret|password)s?\\b|\\[redacted:[a-z_]{1,24}]");

    private final String text;
    private final Matcher address;
    private final Matcher secret;
    private final Matcher phone;
    private final List<ConceptToken> tokens = new ArrayList<>();
    private int position;
    private char closingQuote;
    private int quoteStart;
    private boolean afterFragment;

    private ConceptTokenizer(String text) {
        this.text = text;
        this.address = ADDRESS_SHAPE.matcher(text);
        this.secret = SECRET_SHAPE.matcher(text);
        this.phone = PHONE.matcher(text);
    }

    static List<ConceptToken> tokens(String deobfuscated) {
        ConceptTokenizer tokenizer = new ConceptTokenizer(deobfuscated);
        while (tokenizer.position < deobfuscated.length()) {
            tokenizer.step();
        }
        tokenizer.dropOpenQuote();
        return tokenizer.tokens;
    }

    private void step() {
        char c = text.charAt(position);
        if (WordBoundaries.isChinese(c)) {
            word(position + 1, true);
        } else if (WordBoundaries.isInWord(text, position)) {
            int end = position;
            while (WordBoundaries.isInWord(text, end)) {
                end++;
            }
            if (!(mayStartAddressOrSecret(end) && readAddressOrSecret())) {
                word(end, false);
            }
        } else if (!((c == '[' || (c == '.' && !WordBoundaries.isInWord(text, position - 1)))
                && readAddressOrSecret())) {
            punctuation(c);
            position++;
        }
    }

    /**
     * A quick test of whether a word could start a URL or a secret's name. It saves running the patterns on nearly
     * every word of prose, and on all but the first word of a dotted or hyphenated name.
     */
    private boolean mayStartAddressOrSecret(int wordEnd) {
        if (position > 1
                && ".-".indexOf(text.charAt(position - 1)) >= 0
                && WordBoundaries.isInWord(text, position - 2)) {
            return false;
        }
        boolean joined = wordEnd + 1 < text.length()
                && ".:@-/+".indexOf(text.charAt(wordEnd)) >= 0
                && text.charAt(wordEnd + 1) > ' ';
        for (int i = position; i < wordEnd && !joined; i++) {
            joined = text.charAt(i) == '_';
        }
        return joined;
    }

    private boolean readAddressOrSecret() {
        if (address.region(position, text.length()).lookingAt()) {
            add(OWN_HOST.matcher(address.group()).find() ? OWN_ADDRESS : ADDRESS, false);
            position = address.end();
            return true;
        }
        if (secret.region(position, text.length()).lookingAt()) {
            add(SECRET, false);
            position = secret.end();
            return true;
        }
        return false;
    }

    private void word(int wordEnd, boolean chinese) {
        boolean possessive = text.startsWith("'s", position - 1) && wordEnd == position + 1;
        Lexicon.Match match = possessive ? null : phraseFrom(wordEnd, chinese);
        if (match != null) {
            add(match.concepts(), chinese);
            position = match.end();
            return;
        }
        // A run of unknown Chinese characters or of spaced-out letters counts as one word.
        boolean fragment = wordEnd == position + 1;
        if (!possessive && !(fragment && afterFragment)) {
            add(text.startsWith("ly", wordEnd - 2) && wordEnd - position >= SHORTEST_ADVERB ? ADVERB : OTHER, chinese);
        }
        afterFragment = fragment && !possessive;
        position = wordEnd;
    }

    /**
     * Returns the longest known phrase that starts here, or null. A shorter one is returned if the longest would
     * swallow a possessive "'s", or if it starts with an article and a phrase after that article reaches further.
     */
    private Lexicon.@Nullable Match phraseFrom(int wordEnd, boolean chinese) {
        Lexicon.Match longest = LEXICON.longestAt(text, position, text.length());
        if (longest == null || chinese || longest.end() == wordEnd) {
            return longest;
        }
        // "User's" must not match the plural "users", and the phrase "the chat" must not break up "chat log".
        if (text.startsWith("'s", longest.end() - 2)) {
            Lexicon.Match owner = LEXICON.longestAt(text, position, longest.end() - 2);
            return owner == null ? longest : owner;
        }
        Lexicon.Match rival = wordEnd - position > 2 ? LEXICON.longestAt(text, wordEnd + 1, text.length()) : null;
        Lexicon.Match first =
                rival != null && rival.end() > longest.end() ? LEXICON.longestAt(text, position, wordEnd) : null;
        return first != null && first.concepts().contains(Concept.ARTICLE) ? first : longest;
    }

    private void punctuation(char c) {
        if (c == closingQuote && !(c == '\'' && WordBoundaries.isInWord(text, position + 1))) {
            closingQuote = 0;
            return;
        }
        switch (c) {
            case '\n' -> {
                dropOpenQuote();
                add(END, false);
            }
            case '.', '!', '?', '|' -> {
                if (!WordBoundaries.isInWord(text, position + 1) && !WordBoundaries.isSpacing(text, position)) {
                    add(END, false);
                }
            }
            case '。', ';' -> add(END, false);
            case ',', '—', '–', '(', ')' -> add(PAUSE, false);
            case '-' -> {
                if (text.startsWith(" - ", position - 1) || text.startsWith("-- ", position)) {
                    add(PAUSE, false);
                }
            }
            case '+' -> {
                if (phone.region(position, text.length()).lookingAt()) {
                    add(ADDRESS, false);
                    position = phone.end() - 1;
                }
            }
            case '、' -> add(OR, true);
            case ':' -> add(COLON, false);
            case '<', '[', '【', '{', '#' -> add(OPEN, false);
            case '>', ']', '】', '}' -> add(CLOSE, false);
            case '"', '`' -> openQuote(c);
            case '“' -> openQuote('”');
            case '「' -> openQuote('」');
            case '\'' -> {
                if (!WordBoundaries.isInWord(text, position - 1)) {
                    openQuote(c);
                }
            }
            default -> {}
        }
    }

    private void openQuote(char closing) {
        if (closingQuote == 0) {
            closingQuote = closing;
            quoteStart = tokens.size();
            afterFragment = false;
        }
    }

    /** Ends a quotation that was not closed on its line, and marks its tokens as not quoted after all. */
    private void dropOpenQuote() {
        if (closingQuote != 0) {
            closingQuote = 0;
            tokens.subList(quoteStart, tokens.size())
                    .replaceAll(token -> new ConceptToken(token.concepts(), false, token.chinese(), token.start()));
        }
    }

    private void add(Set<Concept> concepts, boolean chinese) {
        tokens.add(new ConceptToken(concepts, closingQuote != 0, chinese, position));
        afterFragment = false;
    }
}
