package dev.cairn.cli.transfer;

import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TerminalTextSanitizer;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.files.AtomicFile;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write out all that a space or one scope holds, to import elsewhere or to read.")
public final class ExportCommand extends ApiCommand {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Default: standard output.")
    @Nullable
    String file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The same as FILE.")
    @Nullable
    String output;

    @Option(names = "--space", description = "A team space. Default: your own.")
    @Nullable
    String space;

    @Option(names = "--scope", description = "Only this scope, such as user:42.")
    @Nullable
    String scope;

    @Option(
            names = "--format",
            description = "jsonl, or markdown for reading. Default: markdown for a FILE that ends in .md, else jsonl.")
    @Nullable
    String format;

    private record Written(String file, String format, long bytes) {}

    @Override
    protected ExitCode run(Api api) {
        String target = Objects.requireNonNullElse(output, Objects.requireNonNullElse(file, "-"));
        String wanted = format != null
                ? format.toLowerCase(Locale.ROOT)
                : target.toLowerCase(Locale.ROOT).endsWith(".md") ? "markdown" : "jsonl";
        String path =
                "/export?format=" + Api.escape(wanted) + Api.parameter("space", space) + Api.parameter("scope", scope);
        if (target.equals("-")) {
            download(api, path, wanted, System.out);
            if (System.out.checkError()) {
                throw CairnException.invalid("unwritable_output", "Cannot write the export to standard output.");
            }
            return ExitCode.OK;
        }
        try {
            long bytes = Files.size(AtomicFile.replace(Path.of(target), draft -> {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    download(api, path, wanted, out);
                }
            }));
            return print(new Written(target, wanted, bytes), "Exported to " + target + " (" + bytes + " bytes).");
        } catch (IOException e) {
            String cause = e instanceof NoSuchFileException ? "its folder does not exist" : e.toString();
            throw CairnException.invalid("unwritable_output", "Cannot write " + target + ": " + cause + ".");
        }
    }

    private static void download(Api api, String path, String format, OutputStream out) {
        api.download(path, body -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            BufferedReader lines = new BufferedReader(new InputStreamReader(body, StandardCharsets.UTF_8));
            String last = "";
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                // Control characters are removed from Markdown, since it may be printed on a terminal.
                text.write((format.equals("jsonl") ? line : TerminalTextSanitizer.printable(line)) + "\n");
                last = line;
            }
            text.flush();
            if (format.equals("jsonl") && !last.equals(ExportHeader.END)) {
                throw CairnException.unavailable("export_cut_short", "The export broke off before its end; try again.");
            }
        });
    }
}
