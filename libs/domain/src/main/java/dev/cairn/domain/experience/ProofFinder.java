package dev.cairn.domain.experience;

import dev.cairn.core.archive.ProofQuoteFinder;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import dev.cairn.domain.experience.ExperienceRequests.OutcomeEvidence;
import dev.cairn.domain.experience.ProofRules.SourceKind;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks the proof in a report on an experience: finds the quoted words in the archived conversations of the
 * experience's space, or says why they cannot count.
 */
@Singleton
class ProofFinder {

    private static final Pattern REFERENCE = Pattern.compile("archive:(.+?)(?:#L?(\\d{1,9}))?");

    private record SessionLines(Session session, int first, int last) {}

    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final ReportRepository reports;

    ProofFinder(SessionRepository sessions, TurnRepository archive, ReportRepository reports) {
        this.sessions = sessions;
        this.archive = archive;
        this.reports = reports;
    }

    /**
     * Finds the latest cited turn that contains the quote and is valid proof. Throws with the reason if there is none.
     */
    Proof find(Caller caller, long spaceId, OutcomeEvidence evidence, OutcomeStatement statement, String quote) {

        SourceKind kind = Objects.requireNonNullElse(evidence.sourceKind(), SourceKind.HISTORICAL_RECORD);
        Visibility space = Visibility.of(caller.writable(spaceId));
        List<SessionLines> citedLines = cited(caller, spaceId, evidence, statement);
        if (citedLines.isEmpty()) {
            throw CairnException.invalid(
                    "source_not_found",
                    "The archive of the experience's space has no such session or line. Send the conversation there"
                            + " first, then cite it by task_id or as source_ref archive:<session>#<line>.");
        }
        CairnException refusal = CairnException.invalid(
                "quote_not_found", "The cited source does not hold those words; copy them exactly.");
        for (SessionLines lines : citedLines) {
            List<Long> ids = new ArrayList<>(archive.ids(lines.session().id(), lines.first(), lines.last()));
            Collections.reverse(ids);
            for (List<Turn> page : (Iterable<List<Turn>>) archive.pages(space, ids)::iterator) {
                for (Turn turn : page) {
                    Optional<Proof> proof =
                            ProofQuoteFinder.find(quote, turn).map(span -> new Proof(lines.session(), turn, span));
                    if (proof.isPresent()) {
                        CairnException flaw = ProofRules.findProblem(proof.get(), kind, statement);
                        if (flaw == null) {
                            return proof.get();
                        }
                        refusal = flaw;
                    }
                }
            }
        }
        throw refusal;
    }

    private List<SessionLines> cited(
            Caller caller, long spaceId, OutcomeEvidence evidence, OutcomeStatement statement) {
        Visibility space = Visibility.of(caller.writable(spaceId));
        String reference = evidence.sourceRef();
        if (reference != null && !reference.isBlank()) {
            return referenced(space, reference.strip());
        }
        if (evidence.sourceId() != null) {
            return archive.turns(space, List.of(evidence.sourceId())).values().stream()
                    .flatMap(turn -> sessions
                            .find(space, turn.sessionId())
                            .map(session -> new SessionLines(session, turn.line(), turn.line()))
                            .stream())
                    .toList();
        }
        List<Session> named = statement.taskId().equals(ExperienceRequestParser.CURRENT_TASK)
                        || statement.taskId().startsWith("ws_")
                ? reports.currentSession(spaceId, caller.userId()).stream().toList()
                : sessions.named(space, statement.taskId(), null);
        return named.stream()
                .map(session -> new SessionLines(session, 1, session.turnCount()))
                .toList();
    }

    /**
     * Parses a {@code source_ref}. It names the session either by its archive id or by the id that its sender gave it.
     */
    private List<SessionLines> referenced(Visibility space, String reference) {
        Matcher parts = REFERENCE.matcher(reference);
        if (!parts.matches()) {
            throw CairnException.invalid(
                    "invalid_source_ref", "source_ref must be archive:<session>#<line>; the server opens no files.");
        }
        List<Session> named = new ArrayList<>(sessions.named(space, parts.group(1), null));
        if (parts.group(1).matches("\\d{1,18}")) {
            sessions.find(space, Long.parseLong(parts.group(1))).ifPresent(named::add);
        }
        if (parts.group(2) == null) {
            return named.stream()
                    .map(session -> new SessionLines(session, 1, session.turnCount()))
                    .toList();
        }
        int line = Integer.parseInt(parts.group(2));
        return named.stream()
                .filter(session -> line <= session.turnCount())
                .map(session -> new SessionLines(session, line, line))
                .toList();
    }
}
