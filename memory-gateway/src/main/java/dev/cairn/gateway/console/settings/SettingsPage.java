package dev.cairn.gateway.console.settings;

import dev.cairn.core.identity.Space;
import dev.cairn.core.text.Page;
import dev.cairn.domain.conversations.RetentionService;
import dev.cairn.domain.identity.AuditService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.Texts;
import dev.cairn.gateway.security.Roles;
import dev.cairn.gateway.security.ServerAddress;
import dev.cairn.store.audit.AuditLog;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestQuery;

/** The smaller tabs of Settings: how to connect an agent, retention, and the audit log. */
@Path("/settings")
@RolesAllowed(Roles.PERSON)
public class SettingsPage extends ConsolePage {
    private final ServerAddress address;
    private final RetentionService retention;
    private final AuditService audit;

    SettingsPage(ServerAddress address, RetentionService retention, AuditService audit) {
        this.address = address;
        this.retention = retention;
        this.audit = audit;
    }

    @CheckedTemplate(basePath = "settings")
    static class Templates {
        static native TemplateInstance connect(String url);

        static native TemplateInstance retention(RetentionService.ArchiveState archive);

        static native TemplateInstance audit(Page<AuditLog.Entry> page);
    }

    @GET
    @Path("connect")
    public TemplateInstance connect() {
        return Templates.connect(address.forLinks(call.request()));
    }

    @GET
    @Path("retention")
    public TemplateInstance retention() {
        return Templates.retention(retention.state(call.visibility()));
    }

    @POST
    @Path("retention")
    @Transactional
    public Response saveRetention(@RestForm("days") @DefaultValue("0") Integer days) {
        retention.keep(call.caller(), call.spaceName(), days);
        return redirects.back("settings_saved");
    }

    /**
     * Shows the space's audit log. In the personal space, it shows the entries of every space that the user
     * administers, and the server-wide entries, which belong to no space.
     */
    @GET
    @Path("audit")
    public TemplateInstance audit(@RestQuery @DefaultValue("") String q) {
        String space = call.spaceName().equals(Space.PERSONAL) ? null : call.spaceName();
        return Templates.audit(audit.search(call.caller(), space, q, Texts.inAllLanguages("audit_"), call.paging()));
    }
}
