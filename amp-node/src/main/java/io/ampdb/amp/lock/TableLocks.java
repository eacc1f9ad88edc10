package io.ampdb.amp.lock;

import com.google.common.collect.Sets;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.plan.LockSeverity;
import io.ampdb.proto.transaction.Lock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who holds and who awaits locks on one table. Guarded by the {@link LockManager}. */
final class TableLocks {
    private static final LockSeverity[] SEVERITIES = LockSeverity.values();

    private final Holders onTable = new Holders();
    private final Map<Integer, Holders> onRowHash = new HashMap<>();

    /** Lets a table lock be checked against each holder of row hashes once, however many it holds. */
    private final Holders strongestOnRows = new Holders();

    private final List<OnSlices> onSlices = new ArrayList<>(0);

    /** In order of arrival. */
    final List<Request> queue = new ArrayList<>();

    private record OnSlices(Locker locker, LockSeverity severity, BitSet slices) {}

    /** A request for a lock. All its row hashes are granted together. */
    static final class Request {
        final Locker locker;
        final Lock lock;
        final CompletableFuture<@Nullable Void> granted = new CompletableFuture<>();
        private @Nullable Set<Integer> rowHashes;

        Request(Locker locker, Lock lock) {
            this.locker = locker;
            this.lock = lock;
        }

        private boolean overlaps(Lock other) {
            if (lock.hasSlices() || other.hasSlices()) {
                return lock.hasSlices() ? touches(other, slicesOf(lock)) : touches(lock, slicesOf(other));
            }
            if (lock.getRowHashesCount() == 0 || other.getRowHashesCount() == 0) {
                return true;
            }
            if (rowHashes == null) {
                rowHashes = new HashSet<>(lock.getRowHashesList());
            }
            return other.getRowHashesList().stream().anyMatch(rowHashes::contains);
        }
    }

    static LockSeverity severityOf(Lock lock) {
        return SEVERITIES[lock.getSeverity()];
    }

    boolean holdsTable(Locker locker, LockSeverity severity) {
        return onTable.has(locker, severity);
    }

    boolean isBlocked(Locker locker, Lock lock) {
        return anyBlocker(locker, lock, _ -> true);
    }

    Set<Locker> blockers(Request request) {
        Set<Locker> blockers = new HashSet<>();
        anyBlocker(request.locker, request.lock, blocker -> {
            blockers.add(blocker);
            return false;
        });
        return blockers;
    }

    void grant(Locker locker, Lock lock) {
        LockSeverity severity = severityOf(lock);
        locker.held.add(lock);
        if (lock.hasSlices()) {
            onSlices.add(new OnSlices(locker, severity, slicesOf(lock)));
            return;
        }
        (lock.getRowHashesCount() == 0 ? onTable : strongestOnRows).add(locker, severity);
        for (int i = 0; i < lock.getRowHashesCount(); i++) {
            onRowHash.computeIfAbsent(lock.getRowHashes(i), _ -> new Holders()).add(locker, severity);
        }
    }

    void release(Locker locker, Lock lock) {
        if (lock.hasSlices()) {
            onSlices.removeIf(held -> held.locker == locker);
            return;
        }
        (lock.getRowHashesCount() == 0 ? onTable : strongestOnRows).remove(locker);
        for (int i = 0; i < lock.getRowHashesCount(); i++) {
            onRowHash.computeIfPresent(lock.getRowHashes(i), (_, holders) -> {
                holders.remove(locker);
                return holders.isEmpty() ? null : holders;
            });
        }
    }

    void grantWaiting() {
        for (int i = 0; i < queue.size(); ) {
            Request request = queue.get(i);
            if (isBlocked(request.locker, request.lock)) {
                i++;
            } else {
                queue.remove(i);
                grant(request.locker, request.lock);
                request.granted.complete(null);
            }
        }
    }

    Set<Locker> holders() {
        Set<Locker> holders = new HashSet<>(Sets.union(onTable.lockers(), strongestOnRows.lockers()));
        onSlices.forEach(held -> holders.add(held.locker));
        return holders;
    }

    boolean isIdle() {
        return onTable.isEmpty() && strongestOnRows.isEmpty() && onSlices.isEmpty() && queue.isEmpty();
    }

    /** Offers each locker that stands in the way to {@code found}, until that returns true. */
    private boolean anyBlocker(Locker locker, Lock lock, Predicate<Locker> found) {
        LockSeverity severity = severityOf(lock);
        if (onTable.anyBlocks(locker, severity, found)
                || (lock.getRowHashesCount() == 0 && anyConflictWithRows(locker, lock, found))) {
            return true;
        }
        for (int i = 0; i < onSlices.size(); i++) {
            OnSlices held = onSlices.get(i);
            if (touches(lock, held.slices)
                    && held.locker.blocks(held.severity, locker, severity)
                    && found.test(held.locker)) {
                return true;
            }
        }
        for (int i = 0; i < lock.getRowHashesCount(); i++) {
            Holders holders = onRowHash.get(lock.getRowHashes(i));
            if (holders != null && holders.anyBlocks(locker, severity, found)) {
                return true;
            }
        }
        // A holder goes ahead of the queue, which may well be waiting for it.
        if (queue.isEmpty()
                || onTable.lockers().contains(locker)
                || strongestOnRows.lockers().contains(locker)) {
            return false;
        }
        for (Request earlier : queue) {
            if (earlier.locker == locker) {
                break;
            }
            if (severity.conflictsWith(severityOf(earlier.lock))
                    && earlier.overlaps(lock)
                    && found.test(earlier.locker)) {
                return true;
            }
        }
        return false;
    }

    /** For a lock on the table, or on slices of it. */
    private boolean anyConflictWithRows(Locker locker, Lock lock, Predicate<Locker> found) {
        if (!lock.hasSlices()) {
            return strongestOnRows.anyBlocks(locker, severityOf(lock), found);
        }
        BitSet slices = slicesOf(lock);
        return onRowHash.entrySet().stream()
                .anyMatch(row -> slices.get(HashBucketMap.sliceOf(row.getKey()))
                        && row.getValue().anyBlocks(locker, severityOf(lock), found));
    }

    private static boolean touches(Lock lock, BitSet slices) {
        if (lock.hasSlices()) {
            return slices.intersects(slicesOf(lock));
        }
        return lock.getRowHashesCount() == 0
                || lock.getRowHashesList().stream().anyMatch(hash -> slices.get(HashBucketMap.sliceOf(hash)));
    }

    private static BitSet slicesOf(Lock lock) {
        return BitSet.valueOf(lock.getSlices().asReadOnlyByteBuffer());
    }
}
