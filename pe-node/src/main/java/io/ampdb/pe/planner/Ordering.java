package io.ampdb.pe.planner;

import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.pe.logical.Relations;
import java.util.List;
import org.apache.calcite.rel.core.Sort;

/** An order, and the stretch of it that is wanted. The limit is {@link Long#MAX_VALUE} for all the rest. */
record Ordering(List<SortKey> keys, long offset, long limit) {
    static final Ordering NONE = new Ordering(List.of(), 0, Long.MAX_VALUE);

    static Ordering of(Sort sort) {
        return new Ordering(Relations.sortKeys(sort), Relations.offset(sort), Relations.limit(sort));
    }

    boolean keepsAll() {
        return offset == 0 && limit == Long.MAX_VALUE;
    }

    /** Orders each AMP's rows, and keeps as many as could fall within the stretch. */
    Fragment onEachAmp(Fragment rows) {
        long end = limit == Long.MAX_VALUE ? limit : offset + limit;
        if (!keys.isEmpty()) {
            return rows.then(new PlanNode.Sort(rows.node(), keys, end));
        }
        return end == Long.MAX_VALUE ? rows : rows.then(new PlanNode.Limit(rows.node(), 0, end));
    }
}
