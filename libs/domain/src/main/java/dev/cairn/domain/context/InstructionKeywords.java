package dev.cairn.domain.context;

import java.util.regex.Pattern;

/**
 * Recognizes the words and emoji that mark a user's instruction (a "rule"), such as "never" and "must", in many
 * languages. They are used to classify imported notes and quoted sentences, and never to change their wording.
 */
public final class InstructionKeywords {
    private static final Pattern BAN = words(
            "never|no|not|don['’]?t(?:['’]?s)?|cannot|mustn['’]t|shouldn['’]t|avoid|forbid\\p{L}*|prohibit\\p{L}*|banned|bans|disallowed|off.limits|anti.?patterns?"
                    + "|nie|niemals|nicht|kein\\p{L}{0,2}|verbot\\p{L}*|vermeide\\p{L}*|untersagt|jamais|pas|interdi\\p{L}+|évite\\p{L}*"
                    + "|nunca|não|jamás|prohibid\\p{L}+|proibid\\p{L}+|evit[ae]\\p{L}*|mai|non|vietat\\p{L}|nooit|niet|verboden|nigdy|zakaz\\p{L}*"
                    + "|не|нельзя|никогда|запре[тщ]\\p{L}*|избега\\p{L}+|ніколи|заборон\\p{L}+|asla|yasak\\p{L}*|không|cấm|jangan|dilarang|لا|ممنوع|नहीं|मत",
            "❌|🚫|⛔|禁止|严禁|嚴禁|不要|不得|不准|不可|不能|不允许|切勿|请勿|避免|厳禁|しない|わない|いけない|ならない|ないこと|ないで|금지|지 마|지 않|지 말");

    private static final Pattern DUTY = words(
            "must|shall|should|always|only|required|mandatory|rules?|conventions?|standards|guidelines|constraints|style|polic(?:y|ies)|instructions"
                    + "|immer|stets|nur|muss|müssen|soll\\p{L}*|\\p{L}*regeln|\\p{L}*richtlinien|konventionen|toujours|doi(?:t|vent)|obligatoire|règles"
                    + "|siempre|sempre|debe\\p{L}*|deve\\p{L}*|obligatori\\p{L}|reglas|regras|regole|altijd|moet\\p{L}*|zawsze|zasady"
                    + "|всегда|только|долж\\p{L}+|обязательн\\p{L}+|правила|завжди|luôn|phải|selalu|harus|يجب|دائما|हमेशा",
            "✅|必须|必須|务必|始终|总是|一律|只能|规则|规范|必ず|常に|規約|ルール|指針|ください|반드시|항상|규칙");

    /** Matches an English imperative at the start of a note, or after the note's label. */
    private static final Pattern ORDER = Pattern.compile(
            "(?i)(?:^|[:.] )\\W{0,8}(?:do|use|run|keep|write|follow|add|ask|check|ensure|make|put|place|name|update|document|include"
                    + "|respect|maintain|preserve|read|treat|return|wrap|handle|validate|commit|format|remove|delete|create|please|verify)\\s");

    private static final Pattern PREFERENCE = words(
            "prefer\\p{L}*|favou?r|bevorzug\\p{L}+|préf[éè]r\\p{L}+|prefier\\p{L}+|prefira|предпоч\\p{L}+",
            "优先|推荐|優先|推奨|선호");

    private static final Pattern PERMISSION = words(
            "do|instead|allowed|good|fine|ok|okay|stattdessen|erlaubt|plutôt|autorisé|permitido|можно|вместо|нужно",
            "可以|允许|改用|代わりに");

    /** These words cancel a negation: "do not forget X" asks for X. */
    private static final Pattern OMISSION = words(
            "forget|ignore|skip|omit|neglect|miss|overlook|fail|hesitate|mind|worry|afraid|optional|negotiable",
            "忘|忽略");

    private static final Pattern MERE_NEGATION = Pattern.compile(
            "(?i)\\bno\\b|(?<!(?:do|must|should|may|shall) [*_]{0,2})\\bnot\\b(?![*_]{0,2} (?:to|allowed|permitted))");

    private InstructionKeywords() {}

    public static boolean hasNegativeWord(String text) {
        return BAN.matcher(text).find() && !OMISSION.matcher(text).find();
    }

    /**
     * Whether the text is a prohibition. Stricter than {@link #hasNegativeWord}: "No problem" and "Not a drill" forbid
     * nothing.
     */
    public static boolean isProhibition(String text) {
        return hasNegativeWord(MERE_NEGATION.matcher(text).replaceAll(""));
    }

    public static boolean hasRuleWord(String text) {
        return BAN.matcher(text).find() || DUTY.matcher(text).find();
    }

    /** Whether the text forbids or requires something. Stricter than {@link #hasRuleWord}. */
    public static boolean isRule(String text) {
        return isProhibition(text) || DUTY.matcher(text).find();
    }

    public static boolean mayStateRule(String text) {
        return hasRuleWord(text)
                || hasCommand(text + " ")
                || statesPreference(text)
                || PERMISSION.matcher(text).find();
    }

    public static boolean hasCommand(String text) {
        return ORDER.matcher(text).find();
    }

    public static boolean statesPreference(String text) {
        return PREFERENCE.matcher(text).find();
    }

    /** Builds a pattern from whole words, and from emoji or words of scripts without spaces, which match anywhere. */
    private static Pattern words(String whole, String anywhere) {
        return Pattern.compile("(?iu)(?<![\\p{L}\\p{M}/.-])(?:" + whole + ")(?![\\p{L}\\p{M}/-])|" + anywhere);
    }
}
