package dev.cairn.search.surface;

import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.Term;
import java.util.Set;
import java.util.stream.Collectors;

/** Extracts the terms that show the subject of a user's rule ("never use npm") or of a request. */
final class SubjectKeywords {
    /** These words occur in any rule or request, so they say nothing about its subject. */
    private static final Set<String> FRAMING =
            terms("user team use prefer want like decide must never always need make add get let please new now "
                    + "just help instead rather avoid allow 用户 使用 希望 喜欢 决定 必须 不能 不要 不用 帮我 给我 一个 一下 统一 禁止 偏好");

    private SubjectKeywords() {}

    static Set<String> of(String text) {
        return terms(text).stream().filter(term -> !FRAMING.contains(term)).collect(Collectors.toSet());
    }

    private static Set<String> terms(String text) {
        return Analyser.terms(text).stream()
                .filter(term -> term.form() != Term.Form.CHARACTER && term.form() != Term.Form.COMPOUND)
                .map(Term::text)
                .filter(term -> term.length() > 1)
                .collect(Collectors.toSet());
    }
}
