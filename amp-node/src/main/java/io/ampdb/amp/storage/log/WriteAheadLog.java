package io.ampdb.amp.storage.log;

import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.amp.storage.file.OpenFile;
import io.ampdb.amp.storage.file.Volume;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes records durable, and applies them in the order that recovery will. Thread-safe.
 *
 * <p>Records that arrive while a frame is being synced gather in a group. The first to join leads it: it waits its turn,
 * writes the group as one frame, syncs, and applies every record. So only the last frame can be torn, and {@link
 * LogSectors} tell that from damage.
 *
 * <p>The log alternates between two {@link LogFile}s. A checkpoint switches to the other, and frees the one left behind
 * by saving the state as of the switch.
 */
public final class WriteAheadLog implements AutoCloseable {
    private static final class Group {
        final ByteSink frame = new ByteSink();
        final List<Runnable> effects = new ArrayList<>();
        final CompletableFuture<Boolean> durable = new CompletableFuture<>();

        Group() {
            frame.extend(LogFile.HEADER_BYTES);
        }

        int recordBytes() {
            return frame.size() - LogFile.HEADER_BYTES;
        }
    }

    private final Volume volume;
    private final long salt;
    private final List<LogFile> files = new ArrayList<>();

    /** Held while a frame is written, synced and applied. It is taken before this object's monitor, which guards the rest. */
    private final Object turn = new Object();

    private int current;
    private long nextSequence;
    private volatile long nextOffset;
    private volatile long syncedFrames;
    private @Nullable Group gathering;
    private boolean accepting = true;

    public WriteAheadLog(Volume volume, LogStart start) {
        this.volume = volume;
        salt = start.salt();
        current = start.file();
        nextSequence = start.sequence();
    }

    /** Makes an empty log. */
    public static LogStart create(Volume volume) {
        LogFile.create(volume, 0);
        LogFile.create(volume, 1);
        volume.syncNames();
        return new LogStart(0, 1, new SecureRandom().nextLong());
    }

    /** Whether a log here has ever taken a record. */
    public static boolean wasUsed(Volume volume) {
        if (!volume.list().contains(LogFile.nameOf(0))) {
            return false;
        }
        try (OpenFile file = volume.open(LogFile.nameOf(0))) {
            return file.size() >= Long.BYTES && file.read(0, Long.BYTES).getLong() != 0;
        }
    }

    /**
     * Opens the files and replays them, dropping a torn tail. Must be called first.
     *
     * @param replay takes the records of each frame
     * @param onSwitch told at the point where an unfinished checkpoint had switched files
     */
    public void recover(Consumer<ByteBuffer> replay, Consumer<LogStart> onSwitch) {
        files.add(new LogFile(volume, 0, salt));
        files.add(new LogFile(volume, 1, salt));
        files.forEach(LogFile::checkAndSync);
        replayFiles(replay, onSwitch);
        for (LogFile file : files) {
            long end = file == currentFile() ? nextOffset : 0;
            file.checkEnd(end, nextSequence);
            if (!file.findFrames(end, nextSequence).isEmpty()) {
                throw file.damaged("frame " + nextSequence + " is unreadable, though later ones were written");
            }
        }
    }

    /**
     * In place of {@link #recover}, for a damaged log. It is then good only for switching files once more.
     *
     * @param afterDamage takes the records of the whole frames that follow the first bad one
     */
    public void salvage(Consumer<ByteBuffer> replay, Consumer<LogStart> onSwitch, Consumer<ByteBuffer> afterDamage) {
        for (int number = 0; number < 2; number++) {
            if (!volume.list().contains(LogFile.nameOf(number))) {
                LogFile.create(volume, number);
            }
            files.add(new LogFile(volume, number, salt));
        }
        replayFiles(replay, onSwitch);
        SortedMap<Long, ByteBuffer> later = currentFile().findFrames(nextOffset, nextSequence);
        later.putAll(otherFile().findFrames(0, nextSequence));
        later.values().forEach(afterDamage);
        nextSequence = (later.isEmpty() ? nextSequence : later.lastKey()) + 1;
    }

    public static boolean isLogFile(String name) {
        return name.equals(LogFile.nameOf(0)) || name.equals(LogFile.nameOf(1));
    }

    /**
     * Returns once the record is durable and its effect has run, perhaps on another thread. OUT_OF_DISK means that it was
     * not written, and OUTCOME_UNKNOWN that the volume stopped while it was.
     *
     * @param keepFreeBytes room that must remain in the log afterwards, for records that matter more
     */
    public void append(ByteSink record, long keepFreeBytes, Runnable effect) {
        Group group;
        boolean leading;
        synchronized (this) {
            volume.checkRunning();
            if (!accepting) {
                throw new AmpException(ErrorCode.NODE_UNAVAILABLE, "The AMP is shutting down.", "Try again later.");
            }
            leading = gathering == null;
            group = gathering == null ? new Group() : gathering;
            currentFile().reserve(nextOffset + LogFile.frameBytes(group.recordBytes() + record.size()) + keepFreeBytes);
            group.frame.put(record.array(), 0, record.size());
            group.effects.add(effect);
            gathering = group;
        }
        if (leading) {
            lead(group);
        }
        if (!group.durable.join()) {
            throw new AmpException(
                    ErrorCode.OUTCOME_UNKNOWN,
                    "The AMP's disk failed while its log was being written, so the change may or may not have been made.",
                    "Check the disk, start the AMP again, and look at the data.");
        }
    }

    /** Waits for every record that was appended before the call. */
    private void awaitAppended() {
        Group waiting;
        synchronized (this) {
            waiting = gathering;
        }
        if (waiting != null) {
            waiting.durable.join();
        }
        synchronized (turn) {
            volume.checkRunning();
        }
    }

    /** The sequence number of the last frame that is durable. */
    public long syncedFrames() {
        return syncedFrames;
    }

    /** How much of the current file is in use. */
    public long usedBytes() {
        return nextOffset;
    }

    /**
     * Goes on in the other file, which the checkpoint on disk must no longer need.
     *
     * @param onSwitch runs when all earlier records have been applied and no later one has
     */
    public void switchFiles(long keepFreeBytes, Consumer<LogStart> onSwitch) {
        synchronized (turn) {
            LogStart start;
            synchronized (this) {
                volume.checkRunning();
                otherFile()
                        .reserve(keepFreeBytes + (gathering == null ? 0 : LogFile.frameBytes(gathering.recordBytes())));
                start = startOtherFile();
            }
            onSwitch.accept(start);
        }
    }

    /** Refuses further records, and waits for those under way. */
    public void stopAccepting() {
        synchronized (this) {
            accepting = false;
        }
        awaitAppended();
    }

    /** Gives back the space of a log that the checkpoint on disk covers entirely. */
    public synchronized void shrink() {
        files.forEach(LogFile::shrink);
    }

    @Override
    public void close() {
        files.forEach(LogFile::close);
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only the size of the group depends on it.
    private void lead(Group group) {
        if (Thread.currentThread().isVirtual()) {
            // Writers that are ready to run then share this sync. A lone one is not delayed, as it would be by a timer.
            Thread.yield();
        }
        boolean durable = false;
        synchronized (turn) {
            try {
                writeAndApply(group);
                durable = true;
            } catch (RuntimeException | Error e) {
                var _ = volume.fail(e);
            } finally {
                group.durable.complete(durable);
            }
        }
    }

    private void writeAndApply(Group group) {
        long offset;
        long sequence;
        synchronized (this) {
            gathering = null;
            offset = nextOffset;
            sequence = nextSequence++;
            nextOffset = offset + LogFile.frameBytes(group.recordBytes());
        }
        currentFile().write(offset, sequence, group.frame);
        syncedFrames = sequence;
        group.effects.forEach(Runnable::run);
    }

    private void replayFiles(Consumer<ByteBuffer> replay, Consumer<LogStart> onSwitch) {
        replayCurrentFile(replay);
        if (otherFile().read(0, nextSequence) != null) {
            onSwitch.accept(startOtherFile());
            replayCurrentFile(replay);
        }
    }

    private void replayCurrentFile(Consumer<ByteBuffer> replay) {
        long offset = 0;
        ByteBuffer records = currentFile().read(offset, nextSequence);
        while (records != null) {
            offset += LogFile.frameBytes(records.remaining());
            replay.accept(records);
            records = currentFile().read(offset, ++nextSequence);
        }
        nextOffset = offset;
        syncedFrames = nextSequence - 1;
    }

    private LogStart startOtherFile() {
        current = 1 - current;
        nextOffset = 0;
        return new LogStart(current, nextSequence, salt);
    }

    private LogFile currentFile() {
        return files.get(current);
    }

    private LogFile otherFile() {
        return files.get(1 - current);
    }
}
