package io.ampdb.pe.dispatch;

import io.ampdb.common.model.plan.Output;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.Step;
import io.ampdb.pe.plan.StatementPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;

/**
 * Sends each of a query's spooling steps as soon as the spools that it reads are complete. An AMP runs them in the order in which
 * they come, and so has its next one at hand instead of waiting for the PE and the other AMPs.
 */
final class Overlap {
    private record Started(int spool, Runnable finish) {}

    private Overlap() {}

    /** The steps from this position on that depend on each other only through their spools. The last step is never one. */
    static List<Step> stretchFrom(int position, StatementPlan.Steps plan) {
        List<Step> steps = plan.steps();
        int end = position;
        while (end < steps.size() - 1
                && steps.get(end).placement() instanceof Placement.AllAmps
                && steps.get(end).output() instanceof Output.ToSpool output
                && output.rounds() == null
                && !StepLocks.writes(plan)) {
            end++;
        }
        return steps.subList(position, end);
    }

    /** @param starter sends a step, and returns what waits for its end. Those are run in the order in which they were given. */
    static void run(List<Step> steps, Function<Step, Set<Integer>> spoolsRead, Function<Step, Runnable> starter) {
        List<Step> unstarted = new ArrayList<>(steps);
        Set<Integer> incomplete = new HashSet<>();
        steps.forEach(step -> incomplete.add(Output.spoolOf(step.output())));
        Queue<Started> started = new ArrayDeque<>();
        while (!incomplete.isEmpty()) {
            for (Iterator<Step> candidates = unstarted.iterator(); candidates.hasNext(); ) {
                Step step = candidates.next();
                if (Collections.disjoint(incomplete, spoolsRead.apply(step))) {
                    candidates.remove();
                    started.add(new Started(Output.spoolOf(step.output()), starter.apply(step)));
                }
            }
            Started oldest = started.remove();
            oldest.finish.run();
            incomplete.remove(oldest.spool);
        }
    }
}
