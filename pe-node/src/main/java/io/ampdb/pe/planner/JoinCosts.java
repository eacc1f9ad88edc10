package io.ampdb.pe.planner;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.pe.estimate.Estimates;
import io.ampdb.pe.logical.LocalGroups;
import io.ampdb.pe.logical.Scalars;
import io.ampdb.pe.planner.JoinGraph.Link;
import io.ampdb.pe.planner.Movement.Move;
import io.ampdb.pe.planner.Movement.Side;
import io.ampdb.pe.planner.Movement.Spread;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableBitSet;

/** Estimates the rows, the placement and the cost of joining a {@link JoinGraph}'s inputs in a given order. */
final class JoinCosts {
    /** The share of the rows that is guessed to pass a condition other than a key. */
    private static final double CONDITION_SHARE = 0.4;

    private static final double MIN_UNMATCHED_SHARE = 0.1;
    private static final double OUTPUT_COST_PER_VALUE = 1;
    private static final double MAX_ROWS = 1e100;

    private final JoinGraph graph;
    private final JoinColumns columns;
    private final Estimates estimates;
    private final Map<Integer, Double> distinctByColumn = new HashMap<>();
    private final Map<Integer, Double> heaviestByColumn = new HashMap<>();

    JoinCosts(JoinGraph graph, Estimates estimates) {
        this.graph = graph;
        this.columns = graph.columns;
        this.estimates = estimates;
    }

    JoinTree single(int number) {
        JoinInput input = graph.inputs.get(number);
        RelNode relation = input.relation();
        double rows = estimates.rows(relation)
                * Math.pow(CONDITION_SHARE, input.filters().size());
        BitSet given = new BitSet();
        graph.outputs.forEach(output -> given.or(Expressions.columnsUsed(output)));
        long width = given.stream()
                .filter(column -> columns.source(column).input() == number)
                .count();
        List<Integer> placedBy = expectedHashColumns(relation).stream()
                .map(position -> columns.column(
                                number,
                                new Column(position, Scalars.types(relation).get(position)))
                        .index())
                .toList();
        return new JoinTree(
                ImmutableBitSet.of(number), null, Math.max(1, rows), (int) width + 1, 0, Spread.ALL_AMPS, placedBy);
    }

    JoinTree join(JoinTree left, JoinTree right, Link link) {
        List<Expression> leftKeys = link.leftKeys();
        List<Expression> rightKeys = link.rightKeys();
        Side leftSide = side(left, leftKeys, left.spread(), placingKeys(left, leftKeys));
        Side rightSide = side(right, rightKeys, right.spread(), placingKeys(right, rightKeys));
        Movement movement = Movement.cheapest(Movement.ways(link.kind(), leftSide, rightSide, estimates.ampCount()));
        double rows = Math.clamp(rows(left, right, link), 1, MAX_ROWS);
        int width = link.kind().givesPairs() ? left.width() + right.width() - 1 : left.width();
        double cost = left.cost()
                + right.cost()
                + movement.cost()
                + OUTPUT_COST_PER_VALUE * (width + 2) * rows / estimates.ampCount();
        List<Integer> placedBy = movement.left() == Move.STAY
                ? left.placedBy()
                : movement.right() == Move.STAY && movement.left() == Move.DUPLICATE
                        ? right.placedBy()
                        : columnsOf(movement.keys(), leftKeys);
        return new JoinTree(
                left.inputs().union(right.inputs()),
                new JoinTree.Top(left, right, link),
                rows,
                width,
                cost,
                movement.spread(leftSide, rightSide),
                placedBy);
    }

    Side side(JoinTree tree, List<Expression> keys, Spread spread, List<Integer> placedBy) {
        List<Double> shares = new ArrayList<>(keys.size());
        for (Expression key : keys) {
            shares.add(
                    key instanceof Column column
                            ? heaviestByColumn.computeIfAbsent(
                                    column.index(),
                                    number -> estimates.heaviestShare(relationOf(number), columnsRead(number)))
                            : 1 / distinct(tree, List.of(key)));
        }
        return new Side(tree.rows(), tree.width(), spread, placedBy, shares);
    }

    /** As {@link Estimates#frequentValues}, in the input that the key comes from. */
    Map<Long, Double> frequentValues(Expression key) {
        return key instanceof Column column && columns.source(column.index()).value() instanceof Column read
                ? estimates.frequentValues(relationOf(column.index()), read.index())
                : Map.of();
    }

    /** How many different values these expressions take together. */
    double distinct(JoinTree tree, List<Expression> keys) {
        double product = 1;
        for (Expression key : keys) {
            BitSet used = Expressions.columnsUsed(key);
            for (int column = used.nextSetBit(0); column >= 0; column = used.nextSetBit(column + 1)) {
                product = Math.min(tree.rows(), product * distinct(tree, column));
            }
        }
        return product;
    }

    /** Joining equal columns leaves no more values than the poorest of them has. */
    private double distinct(JoinTree tree, int column) {
        double least = Double.MAX_VALUE;
        for (int equal : graph.equalTo(column)) {
            if (tree.inputs().get(columns.source(equal).input())) {
                least = Math.min(
                        least,
                        distinctByColumn.computeIfAbsent(
                                equal, number -> estimates.distinct(relationOf(number), columnsRead(number))));
            }
        }
        return least;
    }

    /** Takes the side with fewer keys to have only keys that the other has too. */
    private double rows(JoinTree left, JoinTree right, Link link) {
        double leftKeys = distinct(left, link.leftKeys());
        double rightKeys = distinct(right, link.rightKeys());
        double passing = Math.pow(CONDITION_SHARE, link.residual().size());
        double pairs = left.rows() * right.rows() / Math.max(leftKeys, rightKeys) * passing;
        double matchedShare = Math.min(1, rightKeys / leftKeys) * Math.min(1, passing * right.rows() / rightKeys);
        double rows = switch (link.kind()) {
            case INNER -> pairs;
            case LEFT, RIGHT -> Math.max(pairs, left.rows());
            case FULL -> Math.max(pairs, Math.max(left.rows(), right.rows()));
            case SEMI, RIGHT_SEMI -> left.rows() * matchedShare;
            case ANTI, RIGHT_ANTI -> left.rows() * Math.max(MIN_UNMATCHED_SHARE, 1 - matchedShare);
        };
        return rows * Math.pow(CONDITION_SHARE, link.after().size());
    }

    private List<Integer> placingKeys(JoinTree tree, List<Expression> keys) {
        return columns.findByHash(
                tree.placedBy().stream().<Expression>map(columns::column).toList(), keys, tree.inputs());
    }

    private static List<Integer> columnsOf(List<Integer> positions, List<Expression> keys) {
        List<Integer> found = new ArrayList<>();
        for (int position : positions) {
            if (!(keys.get(position) instanceof Column column)) {
                return List.of();
            }
            found.add(column.index());
        }
        return found;
    }

    private RelNode relationOf(int column) {
        return graph.inputs.get(columns.source(column).input()).relation();
    }

    private List<Integer> columnsRead(int column) {
        return Expressions.columnsUsed(columns.source(column).value()).stream()
                .boxed()
                .toList();
    }

    /** Only guides the order. How rows move is decided from where they really are. */
    private static List<Integer> expectedHashColumns(RelNode relation) {
        Access access = Access.of(relation);
        List<Integer> placing = List.of();
        if (access != null) {
            placing = access.table().primaryIndex();
        } else if (relation instanceof Filter filter) {
            placing = expectedHashColumns(filter.getInput());
        } else if (relation instanceof Project project) {
            placing = expectedHashColumns(project.getInput()).stream()
                    .map(column -> project.getProjects()
                            .indexOf(RexInputRef.of(column, project.getInput().getRowType())))
                    .toList();
        } else if (relation instanceof Aggregate aggregate) {
            List<Integer> keys = aggregate.getGroupSet().toList();
            List<Integer> below = expectedHashColumns(aggregate.getInput());
            boolean stays = aggregate instanceof LocalGroups || (!below.isEmpty() && keys.containsAll(below));
            placing = (stays ? below : keys).stream().map(keys::indexOf).toList();
        }
        return placing.contains(-1) ? List.of() : placing;
    }
}
