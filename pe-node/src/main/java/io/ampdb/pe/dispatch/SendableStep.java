package io.ampdb.pe.dispatch;

import com.google.protobuf.ByteString;
import io.ampdb.common.model.ModelCodec;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step encoded once, under an ID by which AMPs remember it. */
final class SendableStep {
    final long id;
    final ByteString plan;

    /** The views of DBC that it reads. */
    final List<SystemView> views;

    /** The spools that it reads. */
    final Set<Integer> spools;

    /** The operator that fills an identity column, if it has one. */
    final PlanNode.@Nullable Identify identify;

    private final Set<Integer> sentTo = ConcurrentHashMap.newKeySet();

    SendableStep(long id, Step step) {
        this.id = id;
        this.plan = ModelCodec.encode(step);
        List<PlanNode> nodes = new ArrayList<>(List.of(step.root()));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).inputs());
        }
        this.spools = among(nodes, SourceNode.ReadSpool.class)
                .map(SourceNode.ReadSpool::spool)
                .collect(Collectors.toSet());
        this.views = among(nodes, SourceNode.ReadView.class)
                .map(SourceNode.ReadView::view)
                .distinct()
                .toList();
        this.identify = among(nodes, PlanNode.Identify.class).findAny().orElse(null);
    }

    /** True the first time for each AMP. One that has since forgotten the plan asks for it. */
    boolean isNewTo(int amp) {
        return !sentTo.contains(amp) && sentTo.add(amp);
    }

    private static <T> Stream<T> among(List<PlanNode> nodes, Class<T> kind) {
        return nodes.stream().filter(kind::isInstance).map(kind::cast);
    }
}
