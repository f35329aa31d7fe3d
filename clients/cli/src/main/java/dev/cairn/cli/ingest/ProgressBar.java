package dev.cairn.cli.ingest;

import dev.cairn.cli.command.PrintingCommand;
import java.io.PrintWriter;

/** Shows progress by redrawing one line on a terminal. Without a terminal it prints a line at every ten percent. */
final class ProgressBar {
    private static final int WIDTH = 30;
    private static final int STEPS = 10;

    private final PrintWriter out;
    private final boolean terminal = PrintingCommand.hasTerminal();
    private final String label;
    private final int total;
    private int done;
    private int drawn;

    ProgressBar(PrintWriter out, String label, int total) {
        this.out = out;

        this.label = label;
        this.total = total;
    }

    void advance() {
        done++;
        if (total < 2) {
            return;
        }
        int filled = (int) ((long) WIDTH * done / total);
        String line = label + " [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + done + "/" + total;
        if (terminal && done < total) {
            out.print("\r" + line);
            out.flush();
            drawn = line.length();
        } else if (STEPS * done / total > STEPS * (done - 1) / total) {
            clear();
            out.println(line);
        }
    }

    /** Erases the bar, so that a message can be printed. The next step draws it again. */
    void clear() {
        if (drawn > 0) {
            out.print("\r" + " ".repeat(drawn) + "\r");
            out.flush();
            drawn = 0;
        }
    }
}
