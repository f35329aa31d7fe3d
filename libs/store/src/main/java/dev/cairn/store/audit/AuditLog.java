package dev.cairn.store.audit;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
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
     * @param space null for what concerns the server, such as a user or a token
     * @param user null when Cairn acted by itself, or the user has been deleted
     * @param subjectName the name of the user or space that {@code subject} is the id of, while it exists
     */
    public record Entry(
            long id,
            Instant at,
            @Nullable String space,
            @Nullable Long userId,
            @Nullable String user,
            String action,
            String subject,
            @Nullable String subjectName) {}

    /**
     * Newest first: the entries of the spaces that the caller administers and, unless a space is named, the server's. Of
     * those an admin gets all, and anyone else what they did or what was done to their account.
     */
    public Page<Entry> list(Caller caller, @Nullable String space, @Nullable String action, PageRequest page) {
        caller.requireFullRights("read the audit log");
        boolean named = space != null && !space.isBlank();
        Visibility administered = named
                ? Visibility.of(caller.administered(space))
                : new Visibility(caller.spaces().stream()
                        .filter(own -> own.role() == SpaceRole.ADMIN)
                        .toList());
        List<Entry> rows = database.query(sql -> sql.createQuery("""
                        select a.*, s.name as space, u.name as user,
                               case when a.action ~ '^(user|member)[.]' then (select name from users where id::text = a.subject)
                                    when a.space_id::text = a.subject and a.action ~ '^space[.]' then s.name end as subject_name
                        from audit_entries a left join spaces s on s.id = a.space_id left join users u on u.id = a.user_id
                        where (a.space_id = any(:visibility) or a.space_id is null and :server and (
                                :admin or a.user_id = :user or a.action ~ '^user[.]' and a.subject = cast(:user as text)))
                          and starts_with(a.action, :action) and a.id < :before
                        order by a.id desc limit :limit
                        """)
                .bind("visibility", administered)
                .bind("server", !named)
                .bind("admin", caller.admin())
                .bind("user", caller.userId())
                .bind("action", action == null ? "" : action.strip())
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
        database.update(
                "insert into audit_entries (space_id, user_id, action, subject) values (?, ?, ?, ?)",
                spaceId,
                userId,
                action,
                subject.toString());
    }
}
