package io.ampdb.amp.operator.join;

import static java.util.Objects.requireNonNull;

import io.ampdb.amp.operator.scan.FilterSlot;
import io.ampdb.amp.operator.scan.ScanHints;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.plan.ColumnOrigin;
import io.ampdb.common.model.plan.JoinKey;
import io.ampdb.common.model.plan.JoinMethod;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.eval.Environment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes the join operators of one step, and connects them with the scans that they can spare work. */
public final class Joins {
    private final HashJoin.Setting setting;
    private final IdentityHashMap<SourceNode.Scan, ScanHints> hints = new IdentityHashMap<>(0);

    public Joins(Workspace workspace, Environment environment) {
        setting = new HashJoin.Setting(workspace, environment);
    }

    public ScanHints hintsFor(SourceNode.Scan scan) {
        return hints.computeIfAbsent(scan, _ -> new ScanHints());
    }

    public BatchSource join(PlanNode.Join join, BatchSource left, BatchSource right) {
        JoinSpec spec = JoinSpec.of(join);
        if (join.method() instanceof JoinMethod.Merge) {
            return new MergeJoin(spec, left, right, setting);
        }
        Consumer<JoinTable> listener = _ -> {};
        if (join.method() instanceof JoinMethod.Nested nested) {
            ScanHints inner = hintsFor(requireNonNull(join.left().onlyScan()));
            listener = table -> inner.readOnly(table.rowHashes(nested.rightColumns()));
        }
        Map<JoinKey, List<FilterSlot>> filterSlots = new HashMap<>();
        for (JoinKey key : join.keys()) {
            List<FilterSlot> slots =
                    key.nullsMatch() || join.kind().keepsUnmatchedLeft() ? List.of() : slots(join.left(), key.left());
            if (!slots.isEmpty()) {
                filterSlots.computeIfAbsent(key, _ -> new ArrayList<>()).addAll(slots);
            }
        }
        return new HashJoin(spec, left, right, setting).onWholeTable(listener).filtering(filterSlots);
    }

    public BatchSource filter(PlanNode.JoinFilter filter, BatchSource input, BatchSource keys) {
        return new KeyedScans(input, keys, filter.type(), slots(filter.input(), filter.column()), setting.workspace());
    }

    /** New places, in the scans that a column comes from, for a filter on its values. */
    public List<FilterSlot> slots(PlanNode rows, int column) {
        List<FilterSlot> slots = new ArrayList<>();
        for (ColumnOrigin origin : ColumnOrigin.of(rows, column)) {
            if (origin.node() instanceof SourceNode.Scan scan) {
                slots.add(new FilterSlot(scan.columns().get(origin.column())));
                hintsFor(scan).add(slots.getLast());
            }
        }
        return slots;
    }
}
