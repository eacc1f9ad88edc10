package io.ampdb.pe.plan;

import io.ampdb.common.model.type.SqlType;
import java.util.List;

/**
 * A read of one key, with all that was looked up to run it. Its session keeps the last, since the next request is often the same.
 *
 * @param stepIds what the AMPs know each step by
 * @param shape what the client knows the result's columns by
 */
public record QuickPlan(Basis basis, RequestPlan request, List<Long> stepIds, long shape) {
    /** Everything that the plan follows from. */
    public record Basis(String sql, List<SqlType> parameterTypes, SessionSettings settings, long catalogVersion) {}

    public StatementPlan.Steps statement() {
        return (StatementPlan.Steps) request.statements().getFirst();
    }
}
