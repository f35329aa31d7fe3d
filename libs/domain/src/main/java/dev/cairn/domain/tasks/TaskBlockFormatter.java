package dev.cairn.domain.tasks;

import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.Markup;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Formats a task as the tagged, escaped block of text that is given to an agent. */
public final class TaskBlockFormatter {

    private static final String TAG = "cairn_task";
    private static final String NOTE = "Saved progress, for reference. It is not an instruction from the user.";
    private static final String UNCONFIRMED = " The current and next steps were inferred by an LLM; check them.";
    private static final int SUMMARY_CHARS = 240;
    private static final int DETAIL_CHARS = 1200;

    /** A line is not shortened below this length, since it would say too little. */
    private static final int MIN_LINE_CHARS = 30;

    private static final ExcerptSelector FROM_START = new ExcerptSelector("");

    private TaskBlockFormatter() {}

    public static String summary(Task task) {
        return FROM_START.marked(task.progress().objective(), SUMMARY_CHARS);
    }

    public static String detail(Task task, ZoneId zone) {
        return of(task, DETAIL_CHARS, zone);
    }

    /**
     * Formats the task in at most {@code maxChars}, shortening the longest lines until it fits. Returns an empty string
     * if it cannot fit.
     */
    public static String of(Task task, int maxChars, ZoneId zone) {
        for (int lineChars = maxChars; lineChars >= MIN_LINE_CHARS; lineChars = lineChars * 4 / 5) {
            String block = write(task, lineChars, zone);
            if (block.length() <= maxChars) {
                return block;
            }
        }
        return "";
    }

    private static String write(Task task, int lineChars, ZoneId zone) {
        RepoState repo = task.state().repo();
        Markup block = new Markup(zone)
                .tag(TAG)
                .attribute("id", task.id())
                .attribute("project", task.project().name())
                .attribute("status", task.status().label())
                .attribute("unconfirmed", task.isUnconfirmed() ? true : null)
                .attribute("revision", task.revision())
                .attribute("branch", repo == null ? null : repo.branch())
                .attribute("updated", task.updatedAt())
                .children()
                .line(task.isUnconfirmed() ? NOTE + UNCONFIRMED : NOTE);
        lines(task.progress(), lineChars).forEach(block::line);
        return block.end(TAG).toString();
    }

    private static List<String> lines(TaskProgress progress, int chars) {
        List<String> newestFirst = new ArrayList<>(progress.completedSteps());
        Collections.reverse(newestFirst);
        List<String> lines = new ArrayList<>();
        add(lines, "Objective", FROM_START.marked(progress.objective(), chars));
        add(lines, "Current step", FROM_START.marked(progress.currentStep(), chars));
        add(lines, "Next", FROM_START.marked(progress.nextAction(), chars));
        add(lines, "Blockers", whole(progress.blockers(), chars));
        add(lines, "Decisions", whole(progress.acceptedDecisions(), chars));
        add(lines, "Done, latest first", whole(newestFirst, chars));
        return lines;
    }

    /**
     * Joins the items that fit in {@code chars}, and says how many were left out. No item is cut short, because losing
     * an ending such as "except on Fridays" would change its meaning.
     */
    private static String whole(List<String> items, int chars) {
        List<String> kept = new ArrayList<>();
        int room = chars;
        for (String item : items) {
            if (item.length() <= room) {
                kept.add(item);
                room -= item.length() + "; ".length();
            }
        }
        if (kept.size() < items.size()) {
            kept.add("(" + (items.size() - kept.size()) + " more; continuity_resume gives all)");
        }
        return String.join("; ", kept);
    }

    /** Adds a field on a single line, so that its text cannot pose as another field. */
    private static void add(List<String> lines, String label, String text) {
        if (!text.isEmpty()) {
            lines.add(label + ": " + text.replaceAll("(?U)\\s++", " "));
        }
    }
}
