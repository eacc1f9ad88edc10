package io.ampdb.pe.dispatch;

import io.ampdb.proto.transaction.RunStep;
import io.ampdb.proto.transaction.SpoolHolders;
import io.ampdb.proto.transaction.SpoolShare;
import io.ampdb.proto.transaction.StepDone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Copies of one statement's small spools, which the AMPs report and the PE sends on with the steps that read them. That spares
 * each reader a round of messages to each holder. The holders keep their spools, so any copy may be done without.
 */
final class PassedSpools {
    private static final int MAX_BYTES = 1 << 20;

    private final Map<Integer, Map<Integer, List<SpoolShare>>> bySpoolAndHolder = new HashMap<>();
    private long bytes;

    void note(int spool, int holder, StepDone done) {
        Map<Integer, List<SpoolShare>> byHolder = bySpoolAndHolder.computeIfAbsent(spool, _ -> new HashMap<>());
        // A recursion fills some spools again in each round.
        byHolder.remove(holder);
        bytes += done.getSerializedSize();
        if (done.getSmallSpoolCount() > 0 && bytes <= MAX_BYTES) {
            byHolder.put(holder, done.getSmallSpoolList());
        }
    }

    /** Puts the reader's shares of these spools in place of their holders. */
    void supply(Set<Integer> spools, int reader, RunStep.Builder step) {
        for (int i = 0; i < step.getSpoolsCount(); i++) {
            SpoolHolders holders = step.getSpools(i);
            Map<Integer, List<SpoolShare>> copies = bySpoolAndHolder.get(holders.getSpool());
            if (copies != null && spools.contains(holders.getSpool()) && !holders.hasStoredAs()) {
                step.setSpools(i, supplied(holders, copies, reader));
            }
        }
    }

    private static SpoolHolders supplied(SpoolHolders holders, Map<Integer, List<SpoolShare>> copies, int reader) {
        SpoolHolders.Builder rest = holders.toBuilder().clearAmps();
        for (int holder : holders.getAmpsList()) {
            List<SpoolShare> shares = holder == reader ? null : copies.get(holder);
            if (shares == null) {
                rest.addAmps(holder);
            } else {
                rest.addAllPassedOn(shares.get(shares.size() > 1 ? reader : 0).getBatchesList());
            }
        }
        return rest.build();
    }
}
