package io.ampdb.amp.lock;

import io.ampdb.common.model.plan.LockSeverity;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Those who hold locks on one thing, each with its strongest. */
final class Holders {
    private final Map<Locker, LockSeverity> severities = HashMap.newHashMap(1);

    /** No lock here is stronger. Hundreds of sessions may share a weak lock, and this spares asking each. */
    private LockSeverity bound = LockSeverity.ACCESS;

    void add(Locker locker, LockSeverity severity) {
        severities.merge(locker, severity, Holders::stronger);
        bound = stronger(bound, severity);
    }

    void remove(Locker locker) {
        severities.remove(locker);
        if (severities.isEmpty()) {
            bound = LockSeverity.ACCESS;
        }
    }

    boolean has(Locker locker, LockSeverity severity) {
        LockSeverity held = severities.get(locker);
        return held != null && held.covers(severity);
    }

    Set<Locker> lockers() {
        return severities.keySet();
    }

    boolean isEmpty() {
        return severities.isEmpty();
    }

    /** Offers each holder that stands in the way to {@code found}, until that returns true. */
    boolean anyBlocks(Locker locker, LockSeverity severity, Predicate<Locker> found) {
        if (severity.conflictsWith(bound)) {
            for (Map.Entry<Locker, LockSeverity> holder : severities.entrySet()) {
                if (holder.getKey().blocks(holder.getValue(), locker, severity) && found.test(holder.getKey())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static LockSeverity stronger(LockSeverity a, LockSeverity b) {
        return a.covers(b) ? a : b;
    }
}
