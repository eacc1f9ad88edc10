package io.ampdb.amp.step;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.ampdb.amp.spool.Spool;
import io.ampdb.amp.spool.SpoolSpace;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.plan.Output.ToSpool;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.hash.Dealer;
import io.ampdb.common.vector.hash.EvenDealer;
import io.ampdb.common.vector.statistics.ValueKeys;
import io.ampdb.proto.transaction.SpoolShare;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts each of a step's rows in the part of a spool that is for the AMP that should get it. */
final class SpoolFiller {
    /** For all AMPs together. */
    private static final int MAX_PASSED_BYTES = 64 << 10;

    final Spool spool;

    private final ToSpool output;
    private final List<SqlType> types;
    private final HashBucketMap map;
    private final int self;
    private final Random dealing;
    private final @Nullable Bands bands;

    SpoolFiller(ToSpool output, List<SqlType> types, HashBucketMap map, Engine engine, SpoolSpace space) {
        this.output = output;
        this.types = types;
        this.map = map;
        this.self = engine.membership.ampNumber();
        this.dealing = engine.dealing;
        boolean isForEveryReader = output.hashColumns().isEmpty() && output.dealing() != ToSpool.Dealing.EVENLY;
        bands = output.dealing() == ToSpool.Dealing.IN_BANDS ? new Bands(map) : null;
        spool = space.create(bands != null ? bands.count() : isForEveryReader ? 1 : map.numberLimit());
    }

    Consumer<Batch> open() {
        if (spool.partitionCount() == 1) {
            return batch -> spool.append(0, batch);
        }
        return output.hot() == null ? dealing() : settingApart(output.hot(), dealing());
    }

    /** Once the spool is finished: all its shares, if the PE can pass them on quicker than the readers could fetch them. */
    List<SpoolShare> copyIfSmall() {
        int ampCount = map.owners().size();
        if (ampCount == 1 || spool.bytes() > MAX_PASSED_BYTES / ampCount) {
            return List.of();
        }
        return IntStream.range(0, bands == null ? spool.partitionCount() : map.numberLimit())
                .mapToObj(share -> spool.read(bands == null ? List.of(share) : bands.ownedBy(share)))
                .map(batches -> SpoolShare.newBuilder()
                        .addAllBatches(ImmutableList.copyOf(batches))
                        .build())
                .toList();
    }

    private Consumer<Batch> dealing() {
        Dealer dealer = new Dealer();
        return switch (output.dealing()) {
            case BY_HASH -> batch -> dealer.byColumns(batch, types, output.hashColumns(), map, spool::append);
            case IN_BANDS -> {
                Bands all = requireNonNull(bands);
                yield batch -> {
                    int[] numbers = dealer.hash(batch, types, output.hashColumns());
                    for (int row = 0; row < batch.rowCount(); row++) {
                        numbers[row] = all.of(numbers[row]);
                    }
                    spool.scatter(batch, numbers);
                };
            }
            case EVENLY -> {
                EvenDealer even = new EvenDealer(
                        map.owners(), dealing.nextInt(map.owners().size()));
                yield batch -> even.deal(batch, spool::append);
            }
            case NULLS_STAY -> {
                int ownSlice = Math.max(0, map.slicesOf(self).nextSetBit(0));
                yield batch ->
                        dealer.byColumnsUnlessNull(batch, types, output.hashColumns(), map, ownSlice, spool::append);
            }
        };
    }

    private Consumer<Batch> settingApart(ToSpool.Hot hot, Consumer<Batch> others) {
        long[] hotKeys = hot.keys().stream().mapToLong(Long::longValue).sorted().toArray();
        // An AMP that owns no slice runs no step that could read its share.
        int keeper = map.owners().contains(self) ? self : map.owners().getFirst();
        List<Integer> receivers = hot.duplicated() ? map.owners() : List.of(keeper);
        List<Vector> chosen = Batch.vectorsFor(types);
        return batch -> {
            Vector values = batch.column(hot.column());
            int[] hotRows = new int[batch.rowCount()];
            int[] otherRows = new int[batch.rowCount()];
            int hotCount = 0;
            for (int row = 0; row < batch.rowCount(); row++) {
                if (!values.isNull(row) && Arrays.binarySearch(hotKeys, ValueKeys.key(values, row, hot.type())) >= 0) {
                    hotRows[hotCount++] = row;
                } else {
                    otherRows[row - hotCount] = row;
                }
            }
            Batch rows = batch.select(hotRows, hotCount, chosen);
            receivers.forEach(amp -> spool.append(amp, rows));
            others.accept(batch.select(otherRows, batch.rowCount() - hotCount, chosen));
        };
    }
}
