package dev.cairn.store;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import java.sql.PreparedStatement;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.StatementCustomizer;

/**
 * SQL conditions that restrict a query to the spaces and scopes that the caller may see. The query must bind the
 * caller's {@link Visibility} as {@code :visibility}. If the caller is limited to certain scopes and the SQL has none
 * of these conditions, binding throws, so that other scopes cannot leak.
 */
public final class VisibilitySql {
    /** The name of the parameter that holds the visible scopes. It is bound automatically, from {@code :visibility}. */
    static final String SCOPES = "visibleScopes";

    private VisibilitySql() {}

    /** Returns the condition for a table with {@code space_id} and {@code shelf_id} (the id of a row's scope). */
    public static String rows(String table) {
        return condition(table, "(select scope from shelves bound where bound.id = " + table + ".shelf_id)");
    }

    /** Returns the condition for {@code shelves}, or any other table with {@code space_id} and {@code scope}. */
    public static String scopeRefs(String table) {
        return condition(table, table + ".scope");
    }

    /** Returns the condition for a table with {@code space_id} and {@code session_id}. */
    public static String bySession(String table) {
        return condition(table, scopeOf("sessions", table + ".session_id"));
    }

    /** Returns the condition for a table with {@code space_id} and {@code memory_id}. */
    public static String byMemory(String table) {
        return condition(table, scopeOf("memories", table + ".memory_id"));
    }

    /**
     * Returns the condition for a read of all scopes. It leaves out the {@code user:<id>} scopes of an application's
     * end users, unless the caller's token is limited to particular scopes.
     */
    public static String unnamed(String scopeColumn) {
        return " (not starts_with(%s, '%s') or cardinality(:%s) > 0) ".formatted(scopeColumn, Scope.USER, SCOPES);
    }

    static void register(Jdbi jdbi) {
        jdbi.addCustomizer(new StatementCustomizer() {
            @Override
            public void beforeBinding(PreparedStatement statement, StatementContext context) {
                if (knowsScopes(context.getRawSql())) {
                    context.getBinding().addNamed(SCOPES, scopes());
                }
            }
        });
    }

    static Argument spaces(Visibility visibility) {
        return (position, statement, context) -> {
            context.define(SCOPES, visibility);
            statement.setObject(position, spaceIds(visibility, context.getRawSql()));
        };
    }

    static long[] spaceIds(Visibility visibility, String sql) {
        List<Long> ids =
                knowsScopes(sql) ? visibility.spaces().stream().map(Space::id).toList() : visibility.spaceIds();
        return ids.stream().mapToLong(id -> id).toArray();
    }

    static String[] scopeNames(Visibility visibility) {
        return visibility.scopes().stream().map(Scope::name).toArray(String[]::new);
    }

    private static Argument scopes() {
        return (position, statement, context) ->
                statement.setObject(position, scopeNames((Visibility) context.getAttribute(SCOPES)));
    }

    private static boolean knowsScopes(String sql) {
        return sql.contains(":" + SCOPES);
    }

    private static String scopeOf(String parent, String id) {
        return "(select bound.scope from %s parent join shelves bound on bound.id = parent.shelf_id where parent.id = %s)"
                .formatted(parent, id);
    }

    private static String condition(String table, String scope) {
        return " %1$s.space_id = any(:visibility) and (cardinality(:%2$s) = 0 or %3$s = any(:%2$s)) "
                .formatted(table, SCOPES, scope);
    }
}
