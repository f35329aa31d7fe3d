package dev.cairn.cli.hook;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.capture.CaptureRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Remembers that a conversation has worked in a folder that the capture rules exclude. Hooks then ignore its later
 * events too, since its later prompts may be about that work.
 */
final class ExcludedFolderTracker {
    private ExcludedFolderTracker() {}

    /**
     * Whether the conversation has stayed in allowed folders. If it is in an excluded folder now, that folder is saved
     * in a file. Later calls check the saved folder against the current rules, so removing the exclusion lets the
     * conversation be captured again.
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
