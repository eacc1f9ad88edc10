package io.ampdb.amp.operator;

import io.ampdb.amp.operator.write.IndexAccess;
import io.ampdb.amp.operator.write.TableAccess;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.catalog.PartitionSet;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.Sieve;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.session.TextChunk;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Everything that operators know of the step that they run in. Only the step's thread calls it. */
public interface StepContext extends Workspace, TableAccess {
    @Override
    Environment environment();

    /** The slices of the hash map that this AMP answers for. */
    BitSet slices();

    /** The step's row hashes as keys of partition 0, ascending and distinct: the only ones to read when it is placed by key, or those dealt to its rows. Otherwise null. */
    long @Nullable [] rowKeys();

    /** The rows that came with a step that is placed by row. */
    Batch sentRows();

    /** Whether they come from {@link #nextRows} instead, as those of a large batch do. */
    default boolean rowsFollow() {
        return false;
    }

    /** Waits for the next chunk of a load that is dealt to this AMP; null at the end. */
    @Nullable
    TextChunk nextChunk();

    /** The same for the next batch of a restore. */
    @Nullable
    ColumnBatch nextRows();

    /** This AMP's share of an earlier step's rows. The caller closes it. */
    BatchSource readSpool(int spool, List<SqlType> types);

    /** This AMP's share of a spool that was dealt in bands: one or more portions, each with greater row hashes than the last. */
    Iterator<BatchSource> readBands(int spool, List<SqlType> types);

    /** The first of the ordinals of an identity column that the PE has set aside for this AMP. */
    long firstIdentity();
    /** Starts the step's second spool, for rows that a load rejects. Each call of the result adds one row of a batch. */
    ObjIntConsumer<Batch> setAside(Sieve sieve, List<SqlType> types);

    IndexAccess indexes();

    /** Deletes this AMP's rows of these partitions without reading them, and returns how many there were. */
    long deletePartitions(int table, PartitionSet partitions);

    /** Gives only the fallback AMPs these rows of the subtable with this index number, whatever the table's FALLBACK. */
    void putFallback(int table, int index, Batch rows);

    /** This AMP's rows of a view of DBC. The caller closes it. */
    BatchSource readView(SystemView view);

    /** An operator that looks beneath the rows, at the store itself. */
    BatchSource examine(PlanNode.Examine node, BatchSource input);
}
