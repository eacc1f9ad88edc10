package io.ampdb.amp.operator;

import static io.ampdb.amp.operator.Plans.TABLE;
import static io.ampdb.amp.operator.Plans.arithmetic;
import static io.ampdb.amp.operator.Plans.condition;
import static io.ampdb.amp.operator.Plans.integer;
import static io.ampdb.amp.operator.Plans.integerColumn;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.ampdb.common.model.catalog.Identity;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.catalog.Traits;
import io.ampdb.common.model.dictionary.AmpView;
import io.ampdb.common.model.dictionary.ExaminationColumns;
import io.ampdb.common.model.dictionary.ViewColumn;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.model.plan.Examination;
import io.ampdb.common.model.plan.JoinKey;
import io.ampdb.common.model.plan.JoinKind;
import io.ampdb.common.model.plan.JoinMethod;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SampleSizes;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.WindowCall;
import io.ampdb.common.model.plan.WindowFrame;
import io.ampdb.common.model.plan.WindowSpec;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.statistics.ColumnSketch;
import io.ampdb.proto.session.TextChunk;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** An example of every kind of plan node, by its name. */
final class Examples {
    private static final List<SqlType> TYPES = List.of(SqlType.INTEGER, SqlType.INTEGER);

    /** All rows share one row hash here, so that writes take their longest way. */
    private static final TableDefinition SET_TABLE = Plans.table(TableDefinition.Kind.SET, false, TYPES);

    private static final List<String> TABLE_READERS = List.of(
            "InHashOrder",
            "JoinFilter",
            "Scan",
            "Dump",
            "Update",
            "OncePerRow",
            "Merge",
            "Delete",
            "TableSize",
            "Sample",
            "Examine");
    private static final List<List<Integer>> SKETCHED = List.of(List.of(1), List.of(0, 1));

    private Examples() {}

    /** Readies the step for a plan over this many rows. Its checks for cancellation count from here. */
    static Example of(String node, TestStep step, int count) {
        Example example = example(node, step, count);
        step.checks = 0;
        return example;
    }

    /** Sketches have a fixed size and cannot spill, so Summarize gets the least pool whose half holds them. */
    static long tinyBytes(String node) {
        return node.equals("Summarize") ? 2L * ColumnSketch.MAX_BYTES * SKETCHED.size() : TestStep.TINY_BYTES;
    }

    private static Example example(String node, TestStep step, int count) {
        List<List<String>> rows =
                IntStream.range(0, count).mapToObj(i -> Rows.row(1, i)).toList();
        PlanNode input = step.input(TYPES, rows);
        step.create(SET_TABLE);
        if (TABLE_READERS.contains(node)) {
            step.insert(rows, false);
        }
        List<Expression> swapped = List.of(integerColumn(1), integerColumn(0));
        return switch (node) {
            case "Scan" -> new Example(Plans.scan(SET_TABLE, isEven(3)), count / 2);
            case "Join" ->
                new Example(
                        new PlanNode.Join(
                                JoinKind.FULL,
                                new JoinMethod.Hash(),
                                input,
                                step.input(TYPES, rows),
                                List.of(new JoinKey(1, 1, SqlType.INTEGER, false)),
                                isEven(3),
                                List.of(1, 3)),
                        count * 3 / 2);
            case "JoinFilter" ->
                new Example(
                        new PlanNode.JoinFilter(
                                Plans.scan(SET_TABLE, null),
                                2,
                                step.input(List.of(SqlType.INTEGER), List.of(Rows.row(1))),
                                SqlType.INTEGER),
                        count);
            case "InHashOrder" ->
                new Example(
                        new PlanNode.InHashOrder(new PlanNode.Project(
                                Plans.scan(SET_TABLE, null),
                                List.of(integerColumn(3), new Expression.Column(0, SqlType.BIGINT)))),
                        count);
            case "Union" -> new Example(new PlanNode.Union(List.of(input, step.input(TYPES, rows))), 2 * count);
            case "OneRow" -> Example.alwaysGiving(1, new SourceNode.OneRow());
            case "TableSize" -> Example.alwaysGiving(1, new SourceNode.TableSize(TABLE));
            // A share of 1 is the one whose count of rows is not left to chance.
            case "Sample" ->
                new Example(
                        new SourceNode.Sample(TABLE, Plans.scan(SET_TABLE, null).columns(), 1, 1000), count);
            // Beyond 800 values the sketch of ranks drops some by chance, so that no two runs would agree.
            case "Summarize" -> Example.alwaysGiving(1 + SKETCHED.size(), new PlanNode.Summarize(input, SKETCHED, 0.1));
            case "ReadView" -> new Example(readView(step, count), count);
            case "Examine" -> new Example(listCommittedRows(step), count);
            case "ReadIndex" -> IndexExamples.read(step, count);
            case "ProbeIndex" -> IndexExamples.probe(step, count);
            case "FetchRows" -> IndexExamples.fetch(step, count);
            case "BuildIndexes" -> IndexExamples.build(step, count);
            case "CopyToFallback" -> IndexExamples.copy(step, count);
            case "ApplyEntries" -> IndexExamples.apply(step, count);
            case "SentRows" -> {
                step.sentRows = Rows.batch(TYPES, rows);
                yield new Example(new SourceNode.SentRows(TYPES), count);
            }
            case "ParseText" -> new Example(parseText(step, count), count);
            case "RestoredRows" -> {
                Lists.partition(rows, 100)
                        .forEach(part -> step.restored.add(ColumnBatches.encode(Rows.batch(TYPES, part))));
                yield new Example(new SourceNode.RestoredRows(TABLE, TYPES), count);
            }
            case "Dump" ->
                new Example(
                        new PlanNode.Project(
                                new SourceNode.Dump(List.of(TABLE, TABLE)),
                                List.of(integerColumn(0), integerColumn(2))),
                        2 * count);
            case "ReadSpool" -> new Example(input, count);
            case "Filter" -> new Example(new PlanNode.Filter(input, isEven(1)), count / 2);
            case "Project" -> new Example(new PlanNode.Project(input, swapped), count);
            case "Repeat" ->
                new Example(
                        new PlanNode.Repeat(new PlanNode.Project(
                                input, List.of(swapped.getFirst(), new Expression.Literal("3", SqlType.BIGINT)))),
                        3 * count);
            case "Expand" ->
                new Example(new PlanNode.Expand(input, List.of(swapped, swapped.reversed()), 1), 2 * count);
            case "Aggregate" -> {
                AggregateCall call = new AggregateCall(AggregateCall.Function.COUNT_ROWS, 0, SqlType.BIGINT);
                yield new Example(new PlanNode.Aggregate(input, List.of(1), List.of(call), false), count);
            }
            case "Sort" ->
                new Example(new PlanNode.Sort(input, List.of(new SortKey(1, true, true)), Long.MAX_VALUE), count);
            case "Window" -> {
                WindowSpec spec = new WindowSpec(List.of(0), List.of(new SortKey(1, true, true)));
                WindowCall last = new WindowCall.Pick(1, -1, true, WindowFrame.WHOLE, SqlType.INTEGER);
                yield new Example(new PlanNode.Window(input, spec, List.of(last), false), count);
            }
            // The rows come in the window's reverse order, so that none can be dropped.
            case "Contenders" ->
                new Example(
                        new PlanNode.Contenders(
                                input, new WindowSpec(List.of(0), List.of(new SortKey(1, true, true))), 3),
                        count);
            // Every row is in stratum 1, and the other stratum has none.
            case "Tally" ->
                new Example(new PlanNode.Project(new PlanNode.Tally(input, 0, 2), List.of(integerColumn(1))), 1);
            case "Draw" -> {
                SampleSizes.Stratum all = new SampleSizes.Stratum(List.of(BigDecimal.ONE), true);
                PlanNode tallies = new PlanNode.Tally(step.input(TYPES, rows), 0, 2);
                yield new Example(
                        new PlanNode.Draw(input, tallies, 0, new SampleSizes(List.of(all, all), false, true)), count);
            }
            case "Limit" -> new Example(new PlanNode.Limit(input, 1500, 2000), 2000);
            case "Insert" -> new Example(new WriteNode.Insert(input, TABLE, false), count);
            case "Update" ->
                new Example(
                        Plans.update(SET_TABLE, null, 1, arithmetic(ScalarFunction.ADD, integerColumn(3), integer(1))),
                        count);
            case "OncePerRow" ->
                new Example(
                        new PlanNode.OncePerRow(
                                new PlanNode.Union(
                                        List.of(Plans.scan(SET_TABLE, null), Plans.scan(SET_TABLE, isEven(3)))),
                                TABLE,
                                false),
                        count);
            case "Refuse" ->
                new Example(
                        new PlanNode.Union(List.of(
                                new PlanNode.Refuse(
                                        new PlanNode.Filter(input, condition(ScalarFunction.IS_NULL, integerColumn(1))),
                                        ErrorCode.CHECK_VIOLATED,
                                        "",
                                        List.of(),
                                        ""),
                                new PlanNode.Project(step.input(TYPES, rows), List.of()))),
                        count);
            case "Identify" -> {
                Identity identity =
                        new Identity(SET_TABLE.columns().getFirst().id(), true, 1, 1, 1, count + 1, false, 0);
                step.create(SET_TABLE.with(Traits.NONE.withIdentity(identity)));
                yield new Example(
                        new PlanNode.Identify(
                                new PlanNode.Project(input, List.of(new Expression.Literal(null, SqlType.INTEGER))),
                                TABLE,
                                0),
                        count);
            }
            case "Merge" -> new Example(merge(), count / 2 + count);
            case "Delete" -> new Example(new WriteNode.Delete(Plans.scan(SET_TABLE, isEven(3)), TABLE), count / 2);
            default -> throw new AssertionError("Add an example of " + node);
        };
    }

    static Expression isEven(int column) {
        return condition(
                ScalarFunction.EQUAL, arithmetic(ScalarFunction.MODULO, integerColumn(column), integer(2)), integer(0));
    }

    private static PlanNode readView(TestStep step, int count) {
        AmpView view = AmpView.TABLE_SIZE;
        step.viewRows = IntStream.range(0, count)
                .mapToObj(i -> Rows.row(0, "db", "t" + i, i, i))
                .toList();
        return new SourceNode.ReadView(view.viewName());
    }

    private static PlanNode listCommittedRows(TestStep step) {
        step.commit();
        return new PlanNode.Examine(
                step.input(TYPES, List.of()),
                Examination.ROWS,
                TABLE,
                SecondaryIndex.BASE_ROWS,
                ViewColumn.typesOf(ExaminationColumns.rows(SET_TABLE)));
    }

    private static PlanNode parseText(TestStep step, int count) {
        for (String text : List.of("", "a\n".repeat(count / 2), "", "b\n".repeat(count / 2))) {
            step.chunks.add(TextChunk.newBuilder()
                    .setFirstLine(1)
                    .setText(ByteString.copyFromUtf8(text))
                    .build());
        }
        return new SourceNode.ParseText(
                ',',
                List.of(new SourceNode.ParseText.Field("letter", SourceNode.ParseText.Notation.PLAIN, false)),
                List.of(new Expression.Column(0, SqlType.varchar(SqlType.MAX_STRING_LENGTH))),
                false,
                null);
    }

    /** Negates the even values, and adds a new row for every stored one. */
    private static PlanNode merge() {
        Expression none = new Expression.Literal(null, SqlType.BIGINT);
        WriteNode.Update negated = (WriteNode.Update) Plans.update(
                SET_TABLE, isEven(3), 1, arithmetic(ScalarFunction.SUBTRACT, integer(0), integerColumn(3)));
        PlanNode added =
                new PlanNode.Project(Plans.scan(SET_TABLE, null), List.of(none, none, integer(2), integerColumn(3)));
        return new WriteNode.Merge(new PlanNode.Union(List.of(negated.input(), added)), TABLE, false, List.of(1), null);
    }
}
