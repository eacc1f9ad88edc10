package io.ampdb.pe.compile;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.expression.Expression.Parameter;
import io.ampdb.pe.estimate.Assumption;
import io.ampdb.pe.estimate.Estimates;
import io.ampdb.pe.estimate.Samples;
import io.ampdb.pe.logical.ColumnUses;
import io.ampdb.pe.logical.Lifting;
import io.ampdb.pe.logical.LogicalStatement.Query;
import io.ampdb.pe.logical.Outline;
import io.ampdb.pe.logical.Relations;
import io.ampdb.pe.logical.Sharing;
import io.ampdb.pe.plan.ColumnUse;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.pe.planner.Planner;
import io.ampdb.proto.session.ResultColumn;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plans for queries that come again with other constants. Each is right for any constants, and is kept for as long as they
 * leave its estimates about the same. Every request is still analyzed, and so has its own rights checked. Thread-safe.
 */
final class SharedQueries {
    private record Key(Outline rows, List<ResultColumn> columns, int firstParameter) {}

    /** A plan, and what it rests on. */
    record Plan(
            StatementPlan steps, List<ColumnUse> columnUses, List<Samples.Basis> bases, List<Assumption> assumptions) {
        private boolean suits(Estimates estimates) {
            return assumptions.stream().allMatch(assumption -> assumption.holdsFor(estimates));
        }
    }

    /** A plan, and the values of its last parameters for one request. */
    record Bound(Plan plan, List<Literal> constants) {}

    private final PlanCache<Key, Plan> plans = new PlanCache<>();
    private final PlanCache<Integer, Boolean> hashesSeen = new PlanCache<>();
    private final Samples samples;

    SharedQueries(Samples samples) {
        this.samples = samples;
    }

    /**
     * Null if the query is better planned as it stands. So it is the first time, since most never come again.
     *
     * @param firstParameter how many the query has already
     * @param size about how many nodes its plan will have
     */
    @Nullable
    Bound find(Query query, int firstParameter, int size, Catalog catalog) {
        Lifting lifting = new Lifting(firstParameter);
        // An outline does not tell which of its equal parts must give the very same rows, so those have none.
        Outline outline = lifting.outline(Sharing.apply(query.rows()));
        int constantCount = lifting.values().size();
        if (outline == null || constantCount == 0 || constantCount > Compiler.MAX_LIFTED_LITERALS) {
            return null;
        }
        Key key = new Key(outline, query.columns(), firstParameter);
        Plan plan = plans.get(key, catalog, basis -> basis.holds(catalog));
        if (plan == null && isNew(key, catalog)) {
            return null;
        }
        Map<Parameter, Literal> values = lifting.values();
        if (plan == null || !plan.suits(new Estimates(samples, catalog, values))) {
            plan = make(key, new Estimates(samples, catalog, values), catalog);
            plans.put(key, catalog, size, plan.bases, plan);
        }
        return new Bound(plan, List.copyOf(values.values()));
    }

    private boolean isNew(Key key, Catalog catalog) {
        int hash = key.hashCode();
        boolean isNew = hashesSeen.get(hash, catalog, _ -> true) == null;
        if (isNew) {
            hashesSeen.put(hash, catalog, 0, List.of(), true);
        }
        return isNew;
    }

    private static Plan make(Key key, Estimates estimates, Catalog catalog) {
        ColumnUses columnUses = new ColumnUses();
        Query query = new Query(key.rows.build(new Relations(), catalog), key.columns);
        StatementPlan steps = Planner.plan(query, estimates, columnUses);
        return new Plan(steps, columnUses.found(), estimates.bases(), estimates.assumptions());
    }
}
