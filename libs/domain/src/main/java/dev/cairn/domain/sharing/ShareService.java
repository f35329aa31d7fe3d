package dev.cairn.domain.sharing;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.sharing.Share;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.SharedCopyRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Previews, starts, lists and stops the caller's shares. A share keeps copying the memories of one scope of the
 * caller's personal space to a team.
 */
@Singleton
public class ShareService {
    public record ShareRequest(
            @Nullable String scope, @Nullable String to) {}

    /** The fields of a memory that the team could read if its scope were shared. */
    public record Offered(
            MemoryId id,
            String key,
            Kind kind,
            String content,
            @Nullable String detail,
            List<String> tags) {}

    /** A share as the API shows it. {@code copies} is the number of its active copies. */
    public record ShareView(long id, Scope scope, String to, long copies, Instant createdAt) {}

    public record Stopped(long id, int withdrawn) {}

    private final ScopeRepository scopes;
    private final ShareRepository shares;
    private final SharedCopyRepository copies;
    private final ShareCopier shareCopier;
    private final JobService jobs;
    private final AuditLog audit;

    ShareService(
            ScopeRepository scopes,
            ShareRepository shares,
            SharedCopyRepository copies,
            ShareCopier shareCopier,
            JobService jobs,
            AuditLog audit) {
        this.scopes = scopes;
        this.shares = shares;
        this.copies = copies;
        this.shareCopier = shareCopier;
        this.jobs = jobs;
        this.audit = audit;
    }

    /** Lists the memories that a share would copy, oldest first. Even a short or empty page may have a next page. */
    public Page<Offered> preview(Caller caller, ShareRequest request, PageRequest page) {
        Scope scope = Scope.parse(request.scope());
        team(caller, request.to(), scope);
        Optional<ScopeRef> source = scopes.find(caller.personalSpaceId(), scope);
        List<Memory> rows = source.map(scopeRef -> shares.memoriesToSync(scopeRef, page.after(), page.limit() + 1))
                .orElse(List.of());
        return Page.of(rows, page.limit(), memory -> memory.id().value())
                .map(found -> found.stream()
                        .filter(memory -> memory.status() == MemoryStatus.ACTIVE
                                && Share.KINDS.contains(memory.claim().kind()))
                        .map(memory -> new Offered(
                                memory.id(),
                                memory.key(),
                                memory.claim().kind(),
                                memory.content(),
                                memory.claim().detail(),
                                memory.claim().tags()))
                        .toList());
    }

    @Transactional
    public Job start(Caller caller, ShareRequest request) {
        Scope scope = Scope.parse(request.scope());
        Space team = team(caller, request.to(), scope);
        caller.requirePerson("share a whole scope");
        Space own = caller.writable(Space.PERSONAL, scope);
        Share share = shares.open(scopes.open(own.id(), scope), team.id(), caller.userId())
                .orElseThrow(() -> FieldChecks.notFound("space"));
        audit.record(
                team.id(),
                caller.userId(),
                "share.started",
                share.id(),
                share.source().id());
        return jobs.enqueue(caller, own, new ShareRepository.Input(share.id(), null).work());
    }

    public List<ShareView> list(Caller caller) {
        return own(caller).stream()
                .map(share -> new ShareView(
                        share.id(),
                        share.source().scope(),
                        caller.visibility().space(share.targetSpaceId()).name(),
                        copies.of(share).stream()
                                .filter(copy -> copy.memory().status() == MemoryStatus.ACTIVE)
                                .count(),
                        share.createdAt()))
                .toList();
    }

    /** Stops a share. The team keeps its copies unless {@code withdraw} is set. */
    @Transactional
    public Stopped stop(Caller caller, long id, boolean withdraw) {
        Share share = own(caller).stream()
                .filter(each -> each.id() == id)
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("share"));
        caller.writable(share.targetSpaceId());
        caller.requirePerson("stop a share");
        shares.end(share);
        audit.record(
                share.targetSpaceId(),
                caller.userId(),
                "share.stopped",
                share.id(),
                share.source().id());
        return new Stopped(id, withdraw ? shareCopier.withdrawAll(share) : 0);
    }

    private List<Share> own(Caller caller) {
        return shares.of(Visibility.of(caller.member(Space.PERSONAL)));
    }

    private static Space team(Caller caller, @Nullable String to, Scope scope) {
        String name = AccountNames.fold(FieldChecks.required("to", to));
        if (name.equals(Space.PERSONAL) || name.equals(Space.PUBLIC.name())) {
            throw CairnException.invalid(
                    "invalid_space", "to must name a team space. Memories reach public one at a time, by publishing.");
        }
        return caller.writable(name, scope);
    }
}
