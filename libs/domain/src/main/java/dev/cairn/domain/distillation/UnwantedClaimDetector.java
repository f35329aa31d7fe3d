package dev.cairn.domain.distillation;

import java.util.regex.Pattern;

/** Detects proposed memories that are only progress reports or requests to forget, in English and Chinese. */
final class UnwantedClaimDetector {
    private static final Pattern PROGRESS = PhrasePattern.of(
            "(tests?|build|ci|lint|checks?|pipeline)( (are|is|has|have|all|now))* (passed|passing|pass|passes|green"
                    + "|succeeded|failed|finished|(still|now) running)|(committed|pushed|merged|commit)( \\w+)? (?=\\w*\\d)[0-9a-f]{7,40}"
                    + "|(deployed|compiled|built|ran|completed|pushed) successfully|successfully (deployed|built|ran)"
                    + "|(assistant|agent) is (now |currently |still )?\\w+ing",
            "(测试|构建|编译|检查|部署)(已经?|全部|均|都)*(通过|成功|完成)|已(提交|推送)|正在(运行测试|编译|构建)");
    /**
     * Matches words that suggest a lasting instruction or lesson. Such a memory is kept even if it mentions passing
     * tests.
     */
    private static final Pattern LASTING = PhrasePattern.of(
            "must|should|always|never|only|because|due to|caused|but|before|unless|until|when|whenever|if|every|requires?|wants?",
            "必须|应该|总是|从不|只有|因为|之前|如果|每次|要求|才");

    private static final Pattern FORGETTING = PhrasePattern.of(
            "(please|(asked|asks|wants?|requested|requests)( [\\w'’]+){0,3} to) forget"
                    + "|(?<!n['’]t |not |never |i |often |always )forget (my|what i|that i|everything)"
                    + "|(delete|erase|remove|wipe)\\b.{0,60} from (your|its|the assistant['’]s) memory"
                    + "|(do not|don['’]t|not to) remember (this|that|my)(?<!i don['’]t remember (this|that|my))",
            "(请|要求|希望)(你|助手)?(忘掉|忘记)|(?<![别要会])忘掉|从(你的)?记忆(中|里)删|(别|不要)记住");

    private UnwantedClaimDetector() {}

    static boolean reportsProgress(String claim) {
        return PROGRESS.matcher(claim).find() && !LASTING.matcher(claim).find();
    }

    static boolean asksToForget(String sentence) {
        return FORGETTING.matcher(sentence).find();
    }
}
