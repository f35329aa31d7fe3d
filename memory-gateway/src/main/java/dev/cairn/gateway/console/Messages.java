package dev.cairn.gateway.console;

import io.quarkus.qute.i18n.MessageBundle;

/**
 * The console's texts that take arguments, used as {@code {msg:name(arguments)}} and written in {@code
 * messages/msg.properties}.
 */
@MessageBundle(locale = "en")
public interface Messages {
    String agoMinutes(long count);

    String agoHours(long count);

    String agoDays(long count);

    String turnOf(int line, String session);

    String redactedKinds(String kinds);

    String overviewMemories(long count);

    String overviewVersions(long count);

    String overviewSessions(long count);

    String overviewTurns(long count);

    String overviewNeedsYouText(long questions, long proposals);

    String overviewOwed(long count);

    String overviewPeak(long count);

    String overviewVerdicts(long right, long wrong);

    String overviewCovered(long percent, long entries);

    String overviewPending(long count);

    String briefBlock(int count);

    String givenCount(int count);

    String givenUnhelpful(long count);

    String searchBlocked(long count);

    String searchHits(int count);

    String searchBlockSize(int characters, int tokens);

    String searchWhy(String score);

    String memoriesVersions(int count);

    String memoriesPartlyText(int done, int refused);

    String memoriesOneNamed(long id);

    String memoriesVersion(int version);

    String memoriesHeldBetween(String from, String to);

    String memoriesHeldFrom(String from);

    String memoriesWouldImport(long added, long known, long queued, long skipped, long replaced, int ended);

    String memoriesImported(long added, long known, long queued, long skipped, long replaced, int ended);

    String memoriesLine(int line);

    String reviewWouldApprove(int count);

    String reviewWouldDiscard(int count);

    String reviewMore(int count);

    String reviewItems(int count);

    String reviewExcept(String words);

    String conversationsTurns(int count);

    String conversationsTurn(int line);

    String conversationsWithheldCount(int count);

    String conversationsDistilled(int done, int turns);

    String conversationsOwed(int count);

    String projectsUnfinished(int count);

    String projectsCheckpointCount(int count);

    String projectsFolder(long id);

    String projectsResumePrompt(String task, String project);

    String projectsRecord(int successes, int failures);

    String projectsMapCaption(int shown, int among);

    String evolveReach(int count);

    String jobsAttempts(int count);

    String settingsLead(String space);

    String settingsVersion(int version);

    String settingsRedactions(int count);

    String settingsRoleOf(String user);

    String settingsLeaveConfirm(String space);

    String settingsAddedBy(String user);

    String settingsInvited(String user);

    String settingsTokenMade(String token);

    String settingsWritesTo(String space);

    String settingsRevokeConfirm(String token);

    String settingsDays(int count);

    String settingsRetentionConfirm(String space);

    String invitationFrom(String user);

    String invitationSignedIn(String user);

    String invitationWelcome(String user);

    String settingsOffered(String space);

    String settingsDeclineConfirm(String space);

    String settingsRemoveConfirm(String user, String space);

    String settingsWithdrawConfirm(String user);

    String settingsUnhookConfirm(String url, String space);

    String jobsDismissConfirm(String space);

    String memoriesPublishedTo(String space);

    String memoriesUnpublishConfirm(String space);

    String memoriesCopyBy(String user);

    String memoriesSharedWith(String space);

    String memoriesOnceShared(String space);

    String sharesStopConfirm(String scope, String space);

    String sharesPreview(String scope, String space);
}
