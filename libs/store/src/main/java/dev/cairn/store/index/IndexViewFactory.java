package dev.cairn.store.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.index.IndexView.ScopeIndex;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Creates a caller's {@link IndexView}. It reads the visible scopes, their statistics and the active model in one round
 * trip.
 */
@Singleton
public class IndexViewFactory {
    /**
     * Only this many of a scope's most frequent speakers are recognised in a query. The other names match as ordinary
     * words.
     */
    private static final int MAX_SPEAKERS = 200;

    private static final String SELECT = """
            select h.id, h.space_id, h.scope, s.passages, s.memories, s.total_length,
                   s.words_only + coalesce((select vectors from vector_statistics where shelf_id = h.id and model_id = m.id), 0),
                   %s, %s, p.kind = 'public',
                   array(select speaker from speaker_statistics where shelf_id = h.id order by entries desc limit %d),
                   m.id, m.name, m.dimension, p.erasure_counter,
                   coalesce((select true from memories where space_id = p.id and status = 'deleted' limit 1),
                            (select true from forget_requests where space_id = p.id limit 1))
            from spaces p join shelves h on h.space_id = p.id
            cross join lateral (select * from shelf_statistics where shelf_id = h.id offset 0) s
            left join embedding_models m on m.active
            where p.id = any (:visibility) and %s and s.passages + s.memories > 0
            """.formatted(
                    HnswIndexManager.exists("m.id", "h.id", false),
                    HnswIndexManager.exists("m.id", "h.id", true),
                    MAX_SPEAKERS,
                    VisibilitySql.scopeRefs("h"));

    private record ViewRow(ScopeIndex part, Optional<EmbeddingModel> model) {}

    private final Database database;
    private final ArchiveCipher cipher;

    IndexViewFactory(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    public IndexView ofEveryScope(Visibility visibility) {
        return open(visibility, "and" + VisibilitySql.unnamed("h.scope"), query -> query);
    }

    public IndexView ofScopes(Visibility visibility, Collection<Scope> scopes) {
        List<String> names = scopes.stream().map(Scope::name).toList();
        return open(visibility, "and h.scope = any (:scopes)", query -> query.bindArray("scopes", String.class, names));
    }

    public IndexView ofScope(Visibility visibility, ScopeRef scopeRef) {
        return open(visibility, "and h.id = :shelf", query -> query.bind("shelf", scopeRef.id()));
    }

    /**
     * Lists the caller's visible scopes, whether indexed yet or not. The {@code user:} scopes of an application's end
     * users are left out, unless the token is limited to them.
     */
    public List<Scope> knownScopes(Visibility visibility) {
        return database.query(handle -> handle.createQuery("select distinct scope from shelves h where"
                        + VisibilitySql.scopeRefs("h") + "and" + VisibilitySql.unnamed("h.scope") + "order by scope")
                .bind("visibility", visibility)
                .mapTo(Scope.class)
                .list());
    }

    private IndexView open(Visibility visibility, String condition, UnaryOperator<DirectQuery> bindings) {
        List<ViewRow> rows = ForcedIndexPlan.list(
                database,
                SELECT + condition + " order by h.id",
                query -> bindings.apply(query).bind("visibility", visibility),
                this::read);
        return new IndexView(
                rows.stream().map(ViewRow::part).toList(),
                rows.stream().findFirst().flatMap(ViewRow::model));
    }

    private ViewRow read(ResultSet row) throws SQLException {
        ScopeIndex part = new ScopeIndex(
                new ScopeRef(row.getLong(1), row.getLong(2), new Scope(row.getString(3))),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getBoolean(8),
                row.getBoolean(9),
                row.getBoolean(10),
                row.getLong(15),
                row.getBoolean(16),
                Stream.of((String[]) row.getArray(11).getArray())
                        .map(cipher::revealSpeaker)
                        .collect(Collectors.toUnmodifiableSet()));
        return new ViewRow(
                part,
                row.getObject(12) == null
                        ? Optional.empty()
                        : Optional.of(new EmbeddingModel(row.getInt(12), row.getString(13), row.getInt(14))));
    }
}
