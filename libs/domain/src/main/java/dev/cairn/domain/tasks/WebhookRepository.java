package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores webhooks. For each webhook and task, it also stores the last revision that the webhook accepted. */
@Singleton
class WebhookRepository implements PanacheRepository<WebhookEntity> {

    private final Database database;
    private final WebhookSettings settings;

    WebhookRepository(Database database, WebhookSettings settings) {
        this.settings = settings;
        this.database = database;
    }

    /**
     * A task's current {@code revision}, and the last one that a webhook accepted, which is 0 if it has accepted none.
     */
    public record DeliveryProgress(String task, int revision, int delivered) {

        public boolean isPending() {
            return delivered < revision;
        }
    }

    @Transactional
    public Webhook add(long spaceId, @Nullable Scope scope, String url, String secret, long ownerId) {
        WebhookEntity row = new WebhookEntity(spaceId, scope, url, secret, ownerId);
        persistAndFlush(row);
        return row.webhook();
    }

    @Transactional
    public List<Webhook> all(Visibility visibility) {
        return list("spaceId in ?1 order by id", visibility.spaceIds()).stream()
                .map(WebhookEntity::webhook)
                .toList();
    }

    public Optional<Webhook> find(Visibility visibility, long id) {
        return all(visibility).stream().filter(webhook -> webhook.id() == id).findFirst();
    }

    /**
     * Lists the webhooks that receive the project's task changes. The list is empty if {@code CAIRN_WEBHOOKS_HOSTS}
     * allows no host, which turns webhooks off.
     */
    public List<Webhook> covering(Project project) {
        if (settings.allowedHosts().isEmpty()) {
            return List.of();
        }
        return all(Visibility.ofSpace(project.spaceId())).stream()
                .filter(webhook -> webhook.scope() == null || webhook.scope().equals(project.scope()))
                .toList();
    }

    @Transactional
    public void remove(Webhook webhook) {
        delete("id", webhook.id());
    }

    /**
     * Lists the webhook's delivery progress for each of the project's tasks, oldest first, or only for {@code taskId}.
     */
    public List<DeliveryProgress> progress(Webhook webhook, Project project, @Nullable String taskId) {
        return database.list(DeliveryProgress.class, """
                select t.id as task, t.revision, coalesce(r.revision, 0) as delivered
                from tasks t left join webhook_receipts r on r.task_id = t.id and r.webhook_id = ?
                where t.shelf_id = ? and t.id = coalesce(?, t.id) order by t.seq
                """, webhook.id(), project.scopeRef(), taskId);
    }

    /** Records that the webhook accepted the revision, unless the webhook or the task has been deleted meanwhile. */
    public void markDelivered(WebhookDelivery delivery) {
        database.update("""
                insert into webhook_receipts as r (webhook_id, task_id, revision)
                select w.id, t.id, ? from webhooks w, tasks t where w.id = ? and t.id = ?
                on conflict (webhook_id, task_id) do update set revision = greatest(r.revision, excluded.revision)
                """, delivery.revision(), delivery.webhook(), delivery.task());
    }

    /** Retries the webhook's failed delivery now, without its delay, because later deliveries are queued behind it. */
    public void retryNow(Webhook webhook) {
        database.update("""
                update jobs set due_at = now(), relayed = false
                where order_key = ? and finished_at is null and status = 'retrying'
                """, WebhookDelivery.orderKey(webhook.id()));
    }

    /** Lists the latest deliveries that have failed or are waiting for another attempt. */
    public List<WebhookService.FailedDelivery> failures(Webhook webhook, int limit) {
        return database.list(
                WebhookService.FailedDelivery.class,
                """
                select substring(h.scope from '^repo:(.*)') as project, t.id as task, j.status, j.error as cause,
                    j.attempts, j.created_at as at
                from jobs j join tasks t on t.id = j.input ->> 'task' join shelves h on h.id = t.shelf_id
                where j.user_id in (select user_id from memberships where space_id = ?) and j.order_key = ?
                    and j.status in ('failed', 'retrying') and j.error is not null
                order by j.seq desc limit ?
                """,
                webhook.spaceId(),
                WebhookDelivery.orderKey(webhook.id()),
                limit);
    }

    /** Returns the error of the webhook's latest delivery attempt, if it failed. */
    public Optional<Job.Cause> lastFailure(Webhook webhook) {
        return database.find(String.class, """
                        select error from jobs
                        where user_id in (select user_id from memberships where space_id = ?) and order_key = ?
                            and (finished_at is not null or error is not null)
                        order by seq desc limit 1
                        """, webhook.spaceId(), WebhookDelivery.orderKey(webhook.id()))
                .map(json -> Json.read(json, Job.Cause.class));
    }
}
