package dev.cairn.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Labelled;
import dev.cairn.store.memory.MemoryRepository;
import java.lang.reflect.Constructor;
import java.lang.reflect.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.ArgumentFactory;
import org.jdbi.v3.core.mapper.ColumnMapper;
import org.jdbi.v3.core.mapper.ColumnMapperFactory;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.RowMapperFactory;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.mapper.reflect.JdbiConstructors;
import org.jspecify.annotations.Nullable;

/**
 * Teaches Jdbi to bind and read Cairn's types. A Visibility is bound as a {@code bigint[]} of space ids, and a ScopeRef
 * or MemoryId as its id. A Scope or labelled enum is bound as text, and a JsonNode as {@code jsonb}. A record can be
 * read from a whole row, or from a column of JSON.
 */
public final class SqlTypes {
    private SqlTypes() {}

    static void register(Jdbi jdbi) {
        VisibilitySql.register(jdbi);
        jdbi.registerArgument((ArgumentFactory) (type, value, config) -> Optional.ofNullable(argument(value)));
        jdbi.registerRowMapper((RowMapperFactory)
                (type, config) -> isCompound(type) ? Optional.of(rows((Class<?>) type)) : Optional.empty());
        jdbi.registerColumnMapper((ColumnMapperFactory) (type, config) -> isCompound(type) || type == JsonNode.class
                ? Optional.of(fromText(json -> Json.read(json, (Class<?>) type)))
                : Optional.empty());
        jdbi.registerRowMapper(Memory.class, MemoryRepository::memory);
        jdbi.registerColumnMapper(Scope.class, fromText(Scope::new));
        jdbi.registerColumnMapper(MemoryId.class, fromText(id -> new MemoryId(Long.parseLong(id))));
        jdbi.registerColumnMapper(
                Instant.class, (row, column, context) -> instant(row.getObject(column, OffsetDateTime.class)));
    }

    /** Returns a mapper that fills a record from the columns with its fields' names. The record need not be public. */
    public static <T> RowMapper<T> rows(Class<T> type) {
        Constructor<T> constructor = JdbiConstructors.findConstructorFor(type);
        constructor.setAccessible(true);
        return ConstructorMapper.of(constructor);
    }

    /** Converts memory ids to a value that binds as {@code bigint[]}. */
    public static long[] ids(Collection<MemoryId> ids) {
        return ids.stream().mapToLong(MemoryId::value).toArray();
    }

    /**
     * Whether the type is a record that is read from a whole row or from JSON. Scope and MemoryId are not, since each
     * wraps one plain value.
     */
    private static boolean isCompound(Type type) {
        return type instanceof Class<?> named && named.isRecord() && named != Scope.class && named != MemoryId.class;
    }

    private static <T> ColumnMapper<T> fromText(Function<String, T> reader) {
        return (row, column, context) ->
                Optional.ofNullable(row.getString(column)).map(reader).orElse(null);
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return Objects.requireNonNull(optionalInstant(row, column), column);
    }

    public static @Nullable Instant optionalInstant(ResultSet row, String column) throws SQLException {
        return instant(row.getObject(column, OffsetDateTime.class));
    }

    private static @Nullable Instant instant(@Nullable OffsetDateTime time) {
        return time == null ? null : time.toInstant();
    }

    public static <E extends Enum<E> & Labelled> E labelled(ResultSet row, String column, Class<E> type)
            throws SQLException {
        return Labelled.find(type, row.getString(column)).orElseThrow();
    }

    public static List<String> strings(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    public static <T> @Nullable T json(ResultSet row, String column, Class<T> type) throws SQLException {
        String json = row.getString(column);
        return json == null ? null : Json.read(json, type);
    }

    /** Reads the columns {@code shelf_id}, {@code space_id} and {@code scope}. */
    public static ScopeRef scopeRef(ResultSet row) throws SQLException {
        return new ScopeRef(row.getLong("shelf_id"), row.getLong("space_id"), new Scope(row.getString("scope")));
    }

    private static @Nullable Argument argument(@Nullable Object value) {
        if (value instanceof Visibility visibility) {
            return VisibilitySql.spaces(visibility);
        }
        if (value instanceof ScopeRef scopeRef) {
            return (position, statement, context) -> statement.setLong(position, scopeRef.id());
        }
        if (value instanceof MemoryId id) {
            return (position, statement, context) -> statement.setLong(position, id.value());
        }
        if (value instanceof Scope scope) {
            return (position, statement, context) -> statement.setString(position, scope.name());
        }
        if (value instanceof Labelled labelled) {
            return (position, statement, context) -> statement.setString(position, labelled.label());
        }
        if (value instanceof Instant time) {
            return (position, statement, context) -> statement.setObject(position, time.atOffset(ZoneOffset.UTC));
        }
        if (value instanceof JsonNode json) {
            return (position, statement, context) -> statement.setObject(position, Json.write(json), Types.OTHER);
        }
        return null;
    }
}
