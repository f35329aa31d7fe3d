package dev.cairn.gateway.console;

import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;

/**
 * Redirects the browser after a change, staying in the page's space unless the path names another. A {@code notice}
 * argument is the key of the message to show.
 */
@Singleton
public class Redirects {
    private final ConsoleRequest call;
    private final FlashMessages notices;

    Redirects(ConsoleRequest call, FlashMessages notices) {
        this.call = call;
        this.notices = notices;
    }

    public Response to(String path) {
        return Response.status(call.isHtmx() ? 200 : 303)
                .header(call.isHtmx() ? "HX-Redirect" : "Location", call.withSpace(path))
                .build();
    }

    public Response to(String path, String notice, long... numbers) {
        notices.leave(notice, call.isSignedIn() ? call.space() : null, numbers);
        return to(path);
    }

    /** Redirects to the page that the form was on. */
    public Response back(String notice, long... numbers) {
        return to(call.here(), notice, numbers);
    }

    /**
     * Redirects with a message that is not labelled with a space. Use it when the change was not to the page's space,
     * but to the account or to another space.
     */
    public Response outsideSpace(String path, String notice, long... numbers) {
        notices.leave(notice, null, numbers);
        return to(path);
    }
}
