package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.capture.CaptureRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Records that a conversation has been in an excluded folder, since its later prompts may be about that work. */
final class ExcludedFolderTracker {
    private ExcludedFolderTracker() {}

    /**
     * Whether the conversation has stayed in allowed folders. An excluded folder is saved and checked against the
     * current rules each time, so removing the rule lets the conversation be captured again.
     */
    static boolean isAllowedBy(CaptureRules rules, CaptureFolder capture, HookInput input) throws IOException {
        String session = input.session();
        if (session == null || !rules.hasPaths()) {
            return rules.allowsAll(input.folders());
        }
        Path mark = capture.mark(session, ".out");
        for (Path folder : input.folders()) {
            if (!rules.allows(folder)) {
                capture.write(mark, folder.toString());
                return false;
            }
        }
        return !Files.exists(mark) || rules.allows(Path.of(Files.readString(mark)));
    }
}
