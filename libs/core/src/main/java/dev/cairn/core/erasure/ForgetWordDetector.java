package dev.cairn.core.erasure;

import java.util.regex.Pattern;

/**
 * Detects words such as "forget" and "delete", in several languages. It matches loosely, because it is never the only
 * evidence that a user asked for an erasure.
 */
public final class ForgetWordDetector {
    private static final Pattern ASKING = Pattern.compile(
            "(?<![a-z])(?:(forget|eras|delet|remov|wip|scrub|purg|unlearn|discard|drop|strik|retract|vergiss|vergess"
                    + "|lösch|oubli|effac|supprim|olvid|borr|elimin|esquec|esqueç|apag|dimentic|cancell)\\w*"
                    + "|(not|n['’]t|never|stop|don['’]t)( \\w+){0,3} (remember|keep|stor|sav|record)\\w*|off the record)"
                    + "(?![a-z])|忘|删|刪|抹|清除|清掉|[别不].{0,3}(记|保存)|消し|削除|잊|삭제|지워|[Зз]абуд|[Уу]дал|[Сс]отр",
            Pattern.CASE_INSENSITIVE);

    private ForgetWordDetector() {}

    public static boolean occurIn(String text) {
        return ASKING.matcher(text).find();
    }
}
