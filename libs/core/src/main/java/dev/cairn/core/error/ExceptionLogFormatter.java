package dev.cairn.core.error;

/** Formats an exception for the log. Libraries' messages are left out, because they may quote user content. */
public final class ExceptionLogFormatter {
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 8;

    private ExceptionLogFormatter() {}

    public static String trace(Throwable failure) {
        if (failure instanceof CairnException known) {
            return known.code() + ": " + known.detail();
        }
        StringBuilder trace = new StringBuilder();
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            trace.append(depth == 0 ? "" : "\ncaused by ")
                    .append(cause.getClass().getName());
            int shown = 0;
            for (StackTraceElement frame : cause.getStackTrace()) {
                if ((shown == 0 || frame.getClassName().startsWith("dev.cairn.")) && shown++ < MAX_FRAMES) {
                    trace.append("\n\tat ").append(frame);
                }
            }
        }
        return trace.toString();
    }
}
