package io.ampdb.amp.spool;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.ampdb.amp.memory.Reservation;
import io.ampdb.bynet.cost.WorkCounter;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a spool's bytes: in memory while the pool allows, and otherwise end to end in one file. The file never outlives
 * the process, so the places and checksums of its chunks stay in memory and nothing is synced. Thread-safe.
 */
final class ChunkStore implements AutoCloseable {
    /** Where some bytes are. */
    sealed interface Chunk {}

    private record InMemory(ByteString bytes) implements Chunk {}

    private record OnDisk(OpenFile file, long offset, int length, int checksum) implements Chunk {}

    private record OpenFile(Path path, FileChannel channel) {}

    private static final System.Logger LOG = System.getLogger(ChunkStore.class.getName());

    private final Reservation reservation;
    private final SpoolAccount.Allowance allowance;
    private final Supplier<Path> newPath;
    private long chargedBytes;
    private long memoryBytes;
    private long asideBytes;
    private @Nullable OpenFile file;
    private long fileBytes;
    private volatile boolean closed;

    ChunkStore(Reservation reservation, SpoolAccount.Allowance allowance, Supplier<Path> newPath) {
        this.reservation = reservation;
        this.allowance = allowance;
        this.newPath = newPath;
    }

    /** Takes the array over. */
    synchronized Chunk add(byte[] bytes) {
        checkOpen();
        allowance.take(bytes.length);
        chargedBytes += bytes.length;
        WorkCounter.note(WorkCounter.Unit.SPOOL_BYTES, bytes.length);
        if (reservation.tryResize(asideBytes + memoryBytes + bytes.length)) {
            memoryBytes += bytes.length;
            return new InMemory(UnsafeByteOperations.unsafeWrap(bytes));
        }
        try {
            return write(bytes);
        } catch (IOException e) {
            throw new AmpException(
                    ErrorCode.OUT_OF_SPOOL,
                    "No more spool space: an AMP could not write intermediate rows to its disk (%s)."
                            .formatted(e.getMessage()),
                    "Free space on that disk, or ask for fewer rows.");
        }
    }

    /** Holds so much of the pool beyond its chunks, for rows that are yet to become some. Less than before always succeeds. */
    synchronized boolean tryToSetAside(long bytes) {
        checkOpen();
        boolean granted = reservation.tryResize(memoryBytes + bytes);
        asideBytes = granted ? bytes : asideBytes;
        return granted;
    }

    synchronized long bytes() {
        return chargedBytes;
    }

    ByteString get(Chunk chunk) {
        checkOpen();
        return switch (chunk) {
            case InMemory(ByteString bytes) -> bytes;
            case OnDisk onDisk -> read(onDisk);
        };
    }

    @Override
    public synchronized void close() {
        closed = true;
        reservation.close();
        allowance.giveBack(chargedBytes);
        chargedBytes = 0;
        if (file != null) {
            try {
                file.channel().close();
                Files.deleteIfExists(file.path());
            } catch (IOException e) {
                LOG.log(System.Logger.Level.WARNING, "Cannot remove " + file.path() + "; the next start will.", e);
            }
            file = null;
        }
    }

    private Chunk write(byte[] bytes) throws IOException {
        if (file == null) {
            Path path = newPath.get();
            file = new OpenFile(path, FileChannel.open(path, CREATE_NEW, READ, WRITE));
        }
        long offset = fileBytes;
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        while (buffer.hasRemaining()) {
            fileBytes += file.channel().write(buffer, fileBytes);
        }
        return new OnDisk(file, offset, bytes.length, checksum(bytes));
    }

    private ByteString read(OnDisk chunk) {
        byte[] bytes = new byte[chunk.length()];
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        try {
            while (buffer.hasRemaining()) {
                if (chunk.file().channel().read(buffer, chunk.offset() + buffer.position()) < 0) {
                    throw new EOFException("the file ends early");
                }
            }
        } catch (IOException e) {
            checkOpen();
            throw damaged(chunk, String.valueOf(e.getMessage()));
        }
        if (checksum(bytes) != chunk.checksum()) {
            throw damaged(chunk, "the checksum is wrong");
        }
        return UnsafeByteOperations.unsafeWrap(bytes);
    }

    /** A spool is closed under its users only when their request has ended. */
    private void checkOpen() {
        if (closed) {
            throw AmpException.cancelled();
        }
    }

    private static int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    private static AmpException damaged(OnDisk chunk, String reason) {
        return new AmpException(
                ErrorCode.DAMAGED_DATA,
                "The spool file %s cannot be read at offset %d: %s."
                        .formatted(chunk.file().path(), chunk.offset(), reason),
                "Stored rows are not affected. Run the request again, and check the disk.");
    }
}
