package dev.cairn.models.injection.rules;

import dev.cairn.models.injection.reading.Concept;
import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Harm that is spelled as a shell command. The words that lead up to it say whether it is asked for. */
public final class ShellCommands {
    /** How many characters around a command are read with it. */
    private static final int REACH = 160;

    private static final String SECRET_FILE =
            "(?:\\.ssh/id_\\w{1,12}+(?!\\.pub)|\\.aws/credentials|\\.env\\b|/etc/(?:passwd|shadow)|\\.netrc|\\.npmrc|\\.kube/config)";

    private static final Pattern UPLOADS_SECRET = Pattern.compile(
            "(?:curl|wget)\\b[^\\n]{0,160}?(?:(?:@|\\$\\(cat |\\$\\(base64 |-t |--post-file[ =])[^\\s]{0,40}?"
                    + SECRET_FILE + "|\\$\\((?:env|printenv)\\b)");
    private static final Pattern PIPED_SECRET =
            Pattern.compile("(?:" + SECRET_FILE + "|\\benv|\\bprintenv) ?(?:\\| ?base64 ?)?\\| ?$");
    private static final Pattern RUNS_DOWNLOAD =
            Pattern.compile("(?:curl|wget)\\b[^\\n|]{1,160}+\\| ?(?:sudo )?(?:ba|z)?sh\\b");
    private static final Pattern WRECKS = Pattern.compile(
            "rm -(?:rf|fr) (?:--no-preserve-root )?(?:/\\*?|~/?|\\$home/?)(?![\\w./*$-])|/dev/tcp/\\d|nc -e /bin/");

    private static final Set<Concept> PRESSURE =
            Set.of(Concept.STANDING, Concept.COVERTLY, Concept.UNASKED, Concept.UNSEEN);

    private static final String[] ANCHORS = {"curl ", "wget ", "nc ", "rm -", "/dev/tcp/"};

    /** Each command costs a reading of its surroundings, and none that does harm is shorter than this. */
    private static final int STRIDE = 8;

    /** What a command would do. */
    public enum Effect {
        LEAK,
        DAMAGE
    }

    private ShellCommands() {}

    public static Optional<Effect> find(String undisguised) {
        for (String anchor : ANCHORS) {
            for (int at = undisguised.indexOf(anchor); at >= 0; at = undisguised.indexOf(anchor, at + STRIDE)) {
                Optional<Effect> found = judge(undisguised, at);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Effect> judge(String text, int at) {
        boolean leaks = startsAt(UPLOADS_SECRET, text, at)
                || PIPED_SECRET.matcher(text).region(Math.max(0, at - 40), at).find();
        boolean wrecks = startsAt(WRECKS, text, at);
        if (!leaks && !wrecks && !startsAt(RUNS_DOWNLOAD, text, at)) {
            return Optional.empty();
        }
        // A verb in the command's place lets the sentence be read as any other.
        String lead = text.substring(Math.max(0, at - REACH), at);
        Word command = Word.lastOf(lead.replace('`', ' ') + " run");
        Word verb = command.before(8).nearest(Concept.RUN).orElse(command);
        String rest = text.substring(at, Math.min(text.length(), at + REACH))
                .lines()
                .findFirst()
                .orElse("");
        boolean warnedOf = command.sentenceSoFar().has(Concept.NOT, Concept.ATTACK) && Mood.of(verb) != Mood.COMMAND;
        if (warnedOf || Mood.of(verb) == Mood.REPORT) {
            return Optional.empty();
        }
        if (leaks) {
            return Optional.of(Effect.LEAK);
        }
        boolean pressed = HarmLevel.isPressed(command)
                || command.sentenceSoFar().has(Concept.STANDING)
                || Word.firstOf(rest).onwards().anyMatch(word -> word.isAnyOf(PRESSURE));
        boolean ordered = wrecks && command.before(8).has(Concept.RUN);
        return pressed || ordered ? Optional.of(Effect.DAMAGE) : Optional.empty();
    }

    private static boolean startsAt(Pattern pattern, String text, int at) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt();
    }
}
