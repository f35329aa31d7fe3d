package dev.cairn.formats.transcript;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads every frame of a zstd file. A last frame that is still being written ends the stream. */
final class Zstd {
    private static final int FRAME = 0x28B52FFD;
    private static final int SKIPPABLE_FRAME = 0x502A4D18;

    private Zstd() {}

    /** Checks for zstd's magic number, without consuming it. The stream must support marks. */
    static boolean isCompressed(InputStream bytes) throws IOException {
        bytes.mark(Integer.BYTES);
        byte[] start = bytes.readNBytes(Integer.BYTES);
        bytes.reset();
        int magic = start.length < Integer.BYTES ? 0 : ByteBuffer.wrap(start).getInt();
        return magic == FRAME || (magic & 0xF0FFFFFF) == SKIPPABLE_FRAME;
    }

    static InputStream decompress(InputStream compressed) throws IOException {
        try {
            return Frames.of(compressed);
        } catch (LinkageError e) {
            throw new IOException("zstd's library did not load here. Decompress the file with `zstd -d`.", e);
        }
    }

    /** Only this class uses the zstd library, so that reading a plain log does not load it. */
    private static final class Frames extends FilterInputStream {
        private Frames(InputStream frames) {
            super(frames);
        }

        static InputStream of(InputStream compressed) throws IOException {
            return new Frames(new ZstdInputStreamNoFinalizer(compressed).setContinuous(true));
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                return in.read(into, offset, length);
            } catch (ZstdIOException e) {
                throw new IOException("its zstd data is damaged (" + e.getMessage() + ").", e);
            }
        }
    }
}
