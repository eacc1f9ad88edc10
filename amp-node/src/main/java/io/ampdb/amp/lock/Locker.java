package io.ampdb.amp.lock;

import io.ampdb.common.model.plan.LockSeverity;
import io.ampdb.proto.transaction.Lock;
import io.ampdb.proto.transaction.TransactionKey;
import java.util.ArrayList;
import java.util.List;

/** One holder of locks on one AMP. Its state is guarded by the {@link LockManager}. */
public final class Locker {
    final TransactionKey transaction;
    final List<Lock> held = new ArrayList<>(2);
    boolean cancelled;
    boolean committingCopy;

    public Locker(TransactionKey transaction) {
        this.transaction = transaction;
    }

    /** The copies that a transaction writes here must not wait for its own EXCLUSIVE lock. */
    boolean blocks(LockSeverity granted, Locker other, LockSeverity wanted) {
        return wanted.conflictsWith(granted) && !transaction.equals(other.transaction);
    }
}
