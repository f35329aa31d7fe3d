package dev.cairn.gateway.api.transfer;

import dev.cairn.core.error.CairnException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/**
 * Wraps the body of an import request. It throws as soon as the body exceeds its size limit, and reserves memory for
 * the bytes that the code reading it holds at one time.
 */
final class ImportBody extends FilterInputStream {
    private final long limit;
    private final String setting;
    private final boolean readByLine;
    private final LongConsumer reserve;
    private long total;
    private long inMemory;

    /**
     * Wraps the body.
     *
     * @param setting the name of the setting behind {@code limit}, for the error message
     * @param readByLine true if only one line is held in memory at a time, as for an export; false if the whole body
     *     is, as for Markdown notes
     * @param reserve is called with the number of bytes held, and throws if the server has no room for them
     */
    ImportBody(InputStream body, long limit, String setting, boolean readByLine, LongConsumer reserve) {
        super(body);
        this.limit = limit;
        this.setting = setting;
        this.readByLine = readByLine;
        this.reserve = reserve;
    }

    static CairnException tooLarge(long limit, String setting) {
        return CairnException.tooLarge(
                "import_too_large",
                "This import may have at most " + limit + " bytes (" + setting + "); send it in parts.");
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        long peak = inMemory;
        for (int index = offset; index < offset + read; index++) {
            inMemory = readByLine && buffer[index] == '\n' ? 0 : inMemory + 1;
            peak = Math.max(peak, inMemory);
        }
        reserve.accept(peak);
        total += Math.max(0, read);
        if (total > limit) {
            throw tooLarge(limit, setting);
        }
        return read;
    }
}
