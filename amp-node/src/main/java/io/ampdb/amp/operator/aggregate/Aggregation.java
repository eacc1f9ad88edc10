package io.ampdb.amp.operator.aggregate;

import io.ampdb.amp.operator.keys.AscendingRows;
import io.ampdb.amp.operator.keys.SeenKeys;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.BatchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What to group by and what to compute.
 *
 * @param keys the input's key columns, by position
 * @param outputTypes the keys' and then the calls'
 */
public record Aggregation(List<Integer> keys, List<AggregateCall> calls, List<SqlType> outputTypes) {
    /** The operator for a plan node. */
    public static BatchSource of(PlanNode.Aggregate node, BatchSource input, Workspace workspace) {
        Aggregation aggregation = new Aggregation(node.keys(), node.calls(), node.types());
        if (node.input() instanceof PlanNode.InHashOrder ordered) {
            return new StreamingAggregate(
                    new AscendingRows(input, ordered.types().size() - 1), aggregation, workspace);
        }
        if (node.calls().isEmpty() && !node.keys().isEmpty()) {
            BatchSource keys = SeenKeys.withoutRepeats(input, node.keys(), workspace.memory());
            return aggregation.combining().group(keys, node.partial(), workspace);
        }
        return aggregation.group(input, node.partial(), workspace);
    }

    private BatchSource group(BatchSource input, boolean partial, Workspace workspace) {
        return partial && !keys.isEmpty()
                ? new PartialAggregate(input, this, workspace)
                : new FinalAggregate(input, this, workspace, 0);
    }

    List<SqlType> keyTypes() {
        return outputTypes.subList(0, keys.size());
    }

    /** The aggregation that takes this one's output, with a group in several rows, and gives each group once. */
    Aggregation combining() {
        List<AggregateCall> combined = new ArrayList<>();
        for (AggregateCall call : calls) {
            combined.add(new AggregateCall(call.function().combiner(), keys.size() + combined.size(), call.type()));
        }
        return new Aggregation(IntStream.range(0, keys.size()).boxed().toList(), combined, outputTypes);
    }

    List<Accumulator> newAccumulators() {
        return calls.stream().map(Accumulator::of).toList();
    }
}
