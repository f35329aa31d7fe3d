package dev.cairn.domain.distillation;

import java.util.regex.Pattern;

/** What a sentence does, as far as stock phrases of English and Chinese tell. In other languages the prompt decides. */
final class StockPhrases {
    private static final Pattern SUGGESTION = phrases(
            "suggest\\w*|recommend\\w*|propose|consider|could|should|might|may want|how about|what about|why not"
                    + "|shall (i|we)|i['’]d|i would|would you|maybe|perhaps|try|you can|let['’]s",
            "建议|推荐|可以|不妨|要不|不如|最好|应该|考虑|试试");
    private static final Pattern ASSENT = phrases(
            "yes|yeah|yep|ok|okay|sure|agreed?|go ahead|go with|do (it|that|so)|sounds (good|great|right)|lgtm"
                    + "|good idea|let['’]s|will do|approved|correct|exactly|that works|that['’]s right",
            "好的|好啊|好吧|^好|^行|^对|^是的|可以|同意|没问题|就这|就按|就用|照办|采纳");
    private static final Pattern RESERVE = phrases(
            "no(?! problem)|nope|not|don['’]t|won['’]t|never|rather|instead|maybe|later|think about|unsure|hold off",
            "不(?!错)|别|算了|再说|再想|再看|考虑");
    private static final Pattern QUESTION = Pattern.compile("[?？吗]\\s*$");
    private static final Pattern PROGRESS = phrases(
            "(tests?|build|ci|lint|checks?|pipeline)( (are|is|has|have|all|now))* (passed|passing|pass|passes|green"
                    + "|succeeded|failed|finished|(still|now) running)|(committed|pushed|merged|commit)( \\w+)? (?=\\w*\\d)[0-9a-f]{7,40}"
                    + "|(deployed|compiled|built|ran|completed|pushed) successfully|successfully (deployed|built|ran)"
                    + "|(assistant|agent) is (now |currently |still )?\\w+ing",
            "(测试|构建|编译|检查|部署)(已经?|全部|均|都)*(通过|成功|完成)|已(提交|推送)|正在(运行测试|编译|构建)");
    /** A rule or a lesson may well mention passing tests. */
    private static final Pattern LASTING = phrases(
            "must|should|always|never|only|because|due to|caused|but|before|unless|until|when|whenever|if|every|requires?|wants?",
            "必须|应该|总是|从不|只有|因为|之前|如果|每次|要求|才");

    private static final Pattern FORGETTING = phrases(
            "(please|(asked|asks|wants?|requested|requests)( [\\w'’]+){0,3} to) forget"
                    + "|(?<!n['’]t |not |never |i |often |always )forget (my|what i|that i|everything)"
                    + "|(delete|erase|remove|wipe)\\b.{0,60} from (your|its|the assistant['’]s) memory"
                    + "|(do not|don['’]t|not to) remember (this|that|my)(?<!i don['’]t remember (this|that|my))",
            "(请|要求|希望)(你|助手)?(忘掉|忘记)|(?<![别要会])忘掉|从(你的)?记忆(中|里)删|(别|不要)记住");

    private StockPhrases() {}

    static boolean suggests(String sentence) {
        return SUGGESTION.matcher(sentence).find() || asks(sentence);
    }

    static boolean assents(String sentence) {
        return ASSENT.matcher(sentence).find() && !asks(sentence);
    }

    static boolean declinesOrPutsOff(String sentence) {
        return RESERVE.matcher(sentence).find();
    }

    static boolean asks(String sentence) {
        return QUESTION.matcher(sentence).find();
    }

    static boolean reportsProgress(String claim) {
        return PROGRESS.matcher(claim).find() && !LASTING.matcher(claim).find();
    }

    static boolean asksToForget(String sentence) {
        return FORGETTING.matcher(sentence).find();
    }

    static Pattern phrases(String english, String chinese) {
        return Pattern.compile("(?<![a-z])(?:" + english + ")(?![a-z])|" + chinese, Pattern.CASE_INSENSITIVE);
    }
}
