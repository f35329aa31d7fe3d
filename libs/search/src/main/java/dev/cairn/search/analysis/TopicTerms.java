package dev.cairn.search.analysis;

import java.util.Set;
import java.util.TreeSet;

/**
 * The terms that show a short text's topic. They are used to compare two texts directly, without the index.
 *
 * @param identifiers the terms in {@code all} that are error codes, versions or names from code
 */
public record TopicTerms(Set<String> all, Set<String> identifiers) {

    /** Words that occur in nearly any text about software, and so say nothing about its topic. */
    private static final Set<String> COMMONPLACE =
            Set.copyOf(Analyser.terms("""
            fix fixed fixing error errors problem issue bug fail fails failed failure broken wrong solve solution work
            works working use using used make get got run running try need want help please way thing new keep still
            code project task continue resume last time
            问题 错误 报错 失败 解决 修复 使用 如何 怎么 怎样 方法 办法 可以 需要 项目 任务 继续 上次 时候 出现
            """).stream().map(Term::text).toList());

    public static TopicTerms of(String text) {
        Set<String> all = new TreeSet<>();
        Set<String> identifiers = new TreeSet<>();
        for (Term term : Analyser.terms(text)) {
            if (term.form() != Term.Form.CHARACTER && !COMMONPLACE.contains(term.text())) {
                all.add(term.text());
            }
            if (term.form() == Term.Form.IDENTIFIER) {
                identifiers.add(term.text());
            }
        }
        identifiers.retainAll(all);
        return new TopicTerms(all, identifiers);
    }
}
