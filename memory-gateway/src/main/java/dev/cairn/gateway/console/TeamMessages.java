package dev.cairn.gateway.console;

import io.quarkus.qute.i18n.MessageBundle;

/** The texts about teams that take values, as {@code {team:name(values)}}. Their words are in {@code messages/team.properties}. */
@MessageBundle(value = "team", locale = "en")
public interface TeamMessages {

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
