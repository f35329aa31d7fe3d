package dev.cairn.gateway.console;

import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;

/** Sends the browser on after a change, in the page's space unless the path names another. A notice is a text's key. */
@Singleton
public class Redirects {
    private final PageCall call;
    private final Notices notices;

    Redirects(PageCall call, Notices notices) {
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

    /** To the page that the form was on. */
    public Response back(String notice, long... numbers) {
        return to(call.here(), notice, numbers);
    }

    /** For a change to the account or to another space, whose notice must not name the page's. */
    public Response outsideSpace(String path, String notice, long... numbers) {
        notices.leave(notice, null, numbers);
        return to(path);
    }
}
