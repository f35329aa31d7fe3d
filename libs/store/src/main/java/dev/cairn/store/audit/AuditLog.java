package dev.cairn.store.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records who did what to which row, in the same transaction as the change. It never holds content. */
@Singleton
public class AuditLog {
    private final Database database;

    AuditLog(Database database) {
        this.database = database;
    }

    /**
     * One recorded action.
     *
     * @param space null for an action on the server as a whole, such as adding a user or a token
     * @param user null when Cairn acted by itself, or the user has been deleted
     * @param subject the id of the row that was acted on
     * @param subjectName a readable label for the subject. For a user, space, project, invitation or one of the
     *     reader's own tokens, it is the name, as long as the row exists. For a share it is the scope, for a webhook
     *     the host, and for a job the kind.
     * @param words the start of the memory's text, if the subject is an active memory
     */
    public record Entry(
            long id,
            Instant at,
            @Nullable String space,
            @Nullable Long userId,
            @Nullable String user,
            String action,
            String subject,
            @Nullable String subjectName,
            @JsonIgnore @Nullable String words) {}

    /**
     * Selects the entries to list.
     *
     * @param action a prefix of the entry's action
     * @param words words that must each occur in the entry's action, its description or one of its names
     * @param descriptions maps each action to its description in ordinary words, so that {@code words} can match that
     *     text too
     */
    public record Search(String action, List<String> words, Map<String, String> descriptions) {}

    /**
     * Lists entries, newest first. If a space is named, only its entries are listed. Otherwise the list covers every
     * space that the caller administers, and the server-wide entries, which belong to no space. A server admin sees all
     * server-wide entries; other users see only those by or about their own account.
     */
    public Page<Entry> list(Caller caller, @Nullable String space, Search search, PageRequest page) {
        caller.requireFullRights("read the audit log");
        boolean named = space != null && !space.isBlank();
        Visibility administered = named
                ? Visibility.of(caller.administered(space))
                : new Visibility(caller.spaces().stream()
                        .filter(own -> own.role() == SpaceRole.ADMIN)
                        .toList());
        List<Entry> rows = database.query(sql -> sql.createQuery("""
                        select a.*, s.name as space, u.name as "user", named.*
                        from audit_entries a left join spaces s on s.id = a.space_id left join users u on u.id = a.user_id,
                        lateral (select case when a.subject ~ '^[0-9]{1,18}$' then cast(a.subject as bigint) end as id) subject,
                        lateral (select case split_part(a.action, '.', 1)
                                     when 'user' then (select name from users where id = subject.id)
                                     when 'member' then (select name from users where id = subject.id)
                                     when 'space' then case when a.space_id = subject.id then s.name end
                                     when 'token' then (select name from tokens where id = subject.id and user_id = :user)
                                     when 'share' then (select scope from shelves where id = coalesce(
                                         cast(a.detail as bigint), (select shelf_id from shares where id = subject.id)))
                                     when 'webhook' then case when :admin then coalesce(
                                         a.detail, (select substring(url from '//([^/?#]+)') from webhooks where id = subject.id)) end
                                     when 'job' then a.detail
                                     when 'invitation' then (select name from invitations where id = subject.id)
                                     when 'project' then (select scope from shelves where id = subject.id and space_id = a.space_id)
                                 end as subject_name,
                                 case when a.action ~ '^memory[.]' then (
                                     select left(content, 200) from current_memories
                                     where id = subject.id and space_id = a.space_id and status = 'active') end as words) named
                        where (a.space_id = any(:visibility) or a.space_id is null and :server and (
                                :admin or a.user_id = :user or a.action ~ '^user[.]' and a.subject = cast(:user as text)))
                          and starts_with(a.action, :action) and a.id < :before
                          and not exists (select from unnest(:words) word where 0 = strpos(lower(concat_ws(' ', a.action, a.subject,
                              cast(:descriptions as jsonb) ->> a.action, u.name, named.subject_name, named.words)), word))
                        order by a.id desc limit :limit
                        """)
                .bind("visibility", administered)
                .bind("server", !named)
                .bind("admin", caller.admin())
                .bind("user", caller.userId())
                .bind("action", search.action())
                .bindArray("words", String.class, search.words())
                .bind("descriptions", Json.write(search.descriptions()))
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .mapTo(Entry.class)
                .list());
        return Page.of(rows, page.limit(), Entry::id);
    }

    /**
     * Appends an entry.
     *
     * @param userId null when Cairn acted by itself
     * @param action such as {@code memory.revised}; its first word says what {@code subject} is the id of
     */
    public void record(@Nullable Long spaceId, @Nullable Long userId, String action, Object subject) {
        record(spaceId, userId, action, subject, null);
    }

    /**
     * Appends an entry with a {@code detail} that identifies the subject after it is deleted. Entries are never erased,
     * so the detail must not be text that a user wrote.
     */
    public void record(
            @Nullable Long spaceId, @Nullable Long userId, String action, Object subject, @Nullable Object detail) {
        database.update(
                "insert into audit_entries (space_id, user_id, action, subject, detail) values (?, ?, ?, ?, ?)",
                spaceId,
                userId,
                action,
                subject.toString(),
                detail == null ? null : detail.toString());
    }
}
