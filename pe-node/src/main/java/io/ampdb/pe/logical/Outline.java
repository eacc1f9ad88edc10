package io.ampdb.pe.logical;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.plan.SortKey;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;

/**
 * A relation as plain data, so that it can key a cache. It holds all that {@link #build} needs, so a plan made from one outline
 * is right for every equal one.
 */
public sealed interface Outline {
    record Table(int id) implements Outline {}

    record Filter(Outline input, Expression condition) implements Outline {}

    record Project(Outline input, List<Expression> columns) implements Outline {}

    record Join(JoinRelType type, Outline left, Outline right, Expression condition) implements Outline {}

    record Aggregate(Outline input, int keyCount, List<Measure> measures) implements Outline {}

    record Sort(Outline input, List<SortKey> keys, long offset, long limit) implements Outline {}

    record UnionAll(List<Outline> branches) implements Outline {}

    default RelNode build(Relations relations, Catalog catalog) {
        return switch (this) {
            case Table(int id) ->
                relations.scan(Objects.requireNonNull(catalog.tables().get(id)));
            case Filter(Outline input, Expression condition) ->
                Relations.filter(input.build(relations, catalog), condition);
            case Project(Outline input, List<Expression> columns) ->
                Relations.project(input.build(relations, catalog), columns);
            case Join(JoinRelType type, Outline left, Outline right, Expression condition) ->
                Relations.join(type, left.build(relations, catalog), right.build(relations, catalog), condition);
            case Aggregate(Outline input, int keyCount, List<Measure> measures) ->
                Relations.aggregate(input.build(relations, catalog), keyCount, measures);
            case Sort(Outline input, List<SortKey> keys, long offset, long limit) ->
                Relations.sort(input.build(relations, catalog), keys, offset, limit);
            case UnionAll(List<Outline> branches) ->
                Relations.unionAll(branches.stream()
                        .map(branch -> branch.build(relations, catalog))
                        .toList());
        };
    }
}
