package dev.cairn.gateway.api.transfer;

import dev.cairn.core.error.CairnException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A request body that is refused as soon as it passes its limit, whether or not it declared a length. */
final class CappedBody extends FilterInputStream {
    private final long limit;
    private final String setting;
    private long count;

    CappedBody(InputStream body, long limit, String setting) {
        super(body);
        this.limit = limit;
        this.setting = setting;
    }

    static CairnException tooLarge(long limit, String setting) {
        return CairnException.tooLarge(
                "import_too_large",
                "This import may have at most " + limit + " bytes (" + setting + "); send it in parts.");
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        add(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        add(Math.max(0, read));
        return read;
    }

    private void add(int bytes) {
        count += bytes;
        if (count > limit) {
            throw tooLarge(limit, setting);
        }
    }
}
