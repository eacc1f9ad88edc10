package io.ampdb.pe.compile;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.Holder;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.WireTypes;
import io.ampdb.pe.advise.AdviceRows;
import io.ampdb.pe.analyze.Analyzer;
import io.ampdb.pe.analyze.Parameters;
import io.ampdb.pe.dictionary.SessionList;
import io.ampdb.pe.estimate.Estimates;
import io.ampdb.pe.estimate.Samples;
import io.ampdb.pe.explain.Explanation;
import io.ampdb.pe.grammar.SqlParser;
import io.ampdb.pe.grammar.SqlParser.RequestContext;
import io.ampdb.pe.logical.ColumnUses;
import io.ampdb.pe.logical.LogicalStatement;
import io.ampdb.pe.parse.Shape;
import io.ampdb.pe.parse.SqlError;
import io.ampdb.pe.parse.SqlText;
import io.ampdb.pe.plan.Embedding;
import io.ampdb.pe.plan.RequestPlan;
import io.ampdb.pe.plan.RequestPlan.Implicit;
import io.ampdb.pe.plan.SessionSettings;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.pe.planner.Planner;
import io.ampdb.pe.rights.HeldTables;
import io.ampdb.proto.session.Description;
import io.ampdb.proto.session.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles requests. A plan is found by the request's exact text, or else by its {@link Shape} if it is keyed, or
 * else made: parser, analyzer, rewrites, planner. A query may skip the last two by {@link SharedQueries}. Thread-safe.
 */
public final class Compiler {
    /** A longer list of values is unlikely to come again, and runs better as literals. */
    static final int MAX_LIFTED_LITERALS = 512;

    private record Key<T>(
            T request,
            List<SqlType> parameterTypes,
            SessionSettings settings,
            @Nullable Embedding embedding) {
        /** Sessions share their plans until they have tables of their own. */
        static <T> Key<T> of(
                T request,
                List<SqlType> parameterTypes,
                SessionSettings settings,
                @Nullable Embedding embedding,
                Catalog catalog) {
            boolean shares = HeldTables.of(settings.holder(), catalog).isEmpty();
            return new Key<>(request, parameterTypes, shares ? settings.withHolder(Holder.NONE) : settings, embedding);
        }
    }

    private final PlanCache<Key<String>, RequestPlan> plans = new PlanCache<>();
    private final PlanCache<Key<Shape>, Template> templates = new PlanCache<>();
    private final SharedQueries queries;
    private final Samples samples;

    public Compiler(Samples samples) {
        this.samples = samples;
        this.queries = new SharedQueries(samples);
    }

    /** A compiler without AMPs, which takes every table to be empty. */
    public Compiler() {
        this(new Samples((plan, _) -> new Batch(0, Batch.vectorsFor(plan.types())), System::nanoTime));
    }

    /** A parameter of type {@link SqlType#UNKNOWN} is NULL in every run. */
    public RequestPlan compile(String sql, List<SqlType> parameterTypes, SessionSettings settings, Catalog catalog) {
        return compile(sql, parameterTypes, settings, null, catalog);
    }

    /** With an embedding, the request is a statement of a procedure. */
    public RequestPlan compile(
            String sql,
            List<SqlType> parameterTypes,
            SessionSettings settings,
            @Nullable Embedding embedding,
            Catalog catalog) {
        Key<String> key = Key.of(sql, List.copyOf(parameterTypes), settings, embedding, catalog);
        RequestPlan plan = plans.get(key, catalog, basis -> basis.holds(catalog));
        return plan == null ? new Compilation(key, settings, catalog).run() : plan;
    }

    /** The plan for exactly this text, if it is at hand. Never blocks. */
    public @Nullable RequestPlan cached(
            String sql, List<SqlType> parameterTypes, SessionSettings settings, Catalog catalog) {
        return plans.get(Key.of(sql, parameterTypes, settings, null, catalog), catalog, Samples.Basis::isKnownToHold);
    }

    public Description describe(String sql, SessionSettings settings, Catalog catalog) {
        SqlText text = new SqlText(sql, settings.teradataCompatible());
        Parameters parameters = Parameters.forDescribing(text);
        Analyzer analyzer = new Analyzer(settings, catalog, parameters);
        Description.Builder description = Description.newBuilder();
        RequestContext request = text.parse(SqlParser::request);
        LogicalStatement first = analyzer.analyze(request).getFirst();
        if (request.EXPLAIN() != null) {
            description.addAllColumns(formOf(request).columns());
        } else if (first instanceof LogicalStatement.Ready(StatementPlan.Advise _)) {
            description.addAllColumns(AdviceRows.columns());
        } else if (first instanceof LogicalStatement.Ready(StatementPlan.Answer answer)) {
            description.addAllColumns(answer.columns());
        } else if (first instanceof LogicalStatement.Ready(StatementPlan.Steps steps)) {
            description.addAllColumns(steps.columns());
        } else if (first instanceof LogicalStatement.Ready(StatementPlan.Call call)) {
            description.addAllColumns(call.columns());
        } else if (first instanceof LogicalStatement.Ready(StatementPlan.HelpSession _)) {
            description.addAllColumns(SessionList.helpColumns());
        } else if (first instanceof LogicalStatement.Query query) {
            description.addAllColumns(query.columns());
        }
        for (int parameter = 0; parameter < parameters.sentCount(); parameter++) {
            description.addParameterTypes(WireTypes.toWire(analyzer.suggestedType(parameter)));
        }
        if (request.EXPLAIN() == null && first instanceof LogicalStatement.Ready(StatementPlan.Call call)) {
            call.describeParameters(description);
        }
        return description.build();
    }

    public RequestPlan compileLoad(Load load, SessionSettings settings, Catalog catalog) {
        Parameters parameters = Parameters.forRunning(new SqlText("", false), List.of());
        StatementPlan plan = Planner.plan(
                new Analyzer(settings, catalog, parameters).analyze(load),
                new Estimates(samples, catalog),
                new ColumnUses());
        return new RequestPlan(List.of(plan), parameters.implicit(), List.of(), false);
    }

    /** Loads the parser, Calcite and the kernels, so that the first request does not wait for them. */
    public static void warmUp() {
        WarmUp.run(new Compiler());
    }

    private static Explanation.Form formOf(RequestContext explained) {
        return explained.ROWS() == null ? Explanation.Form.PROSE : Explanation.Form.ROWS;
    }

    /** One request whose text is not in the cache. */
    private final class Compilation {
        private final Key<String> key;
        private final SessionSettings settings;
        private final Catalog catalog;
        private final SqlText text;
        private final Estimates estimates;
        private final ColumnUses columnUses = new ColumnUses();
        private final List<Literal> literals = new ArrayList<>();
        private final @Nullable Key<Shape> shape;

        Compilation(Key<String> key, SessionSettings settings, Catalog catalog) {
            this.settings = settings;
            this.key = key;
            this.catalog = catalog;
            this.estimates = new Estimates(samples, catalog);
            this.text = new SqlText(key.request, key.settings.teradataCompatible());
            int literalCount = text.literalTokens().size();
            this.shape = literalCount == 0 || literalCount > MAX_LIFTED_LITERALS || variableCount() > 0
                    ? null
                    : new Key<>(Shape.of(text, literals), key.parameterTypes, key.settings, key.embedding);
        }

        private int variableCount() {
            return key.embedding == null ? 0 : key.embedding.variables().size();
        }

        RequestPlan run() {
            Template template = shape == null ? null : templates.get(shape, catalog, basis -> basis.holds(catalog));
            RequestPlan bound = template == null ? null : template.bind(text, literals);
            if (template == null || bound == null) {
                return compile(text.parse(SqlParser::request));
            }
            // A prepared statement comes again as it is, while ad hoc ones would only crowd the cache.
            return key.parameterTypes.isEmpty() ? bound : remember(bound, literals.size(), template.bases());
        }

        private RequestPlan compile(RequestContext request) {
            Parameters parameters = Parameters.forRunning(text, key.parameterTypes);
            Analyzer analyzer = new Analyzer(settings, catalog, parameters, key.embedding);
            List<LogicalStatement> statements = analyzer.analyze(request);
            if (request.ANALYZE() != null && analyzer.hidesValues()) {
                throw new SqlError(
                        request,
                        ErrorCode.NO_PRIVILEGE,
                        "EXPLAIN ANALYZE counts the rows of each table, so it needs SELECT access to each.",
                        "Use EXPLAIN alone.");
            }
            if (request.EXPLAIN() != null) {
                StatementPlan explained = request.ANALYZE() == null
                        ? Explanation.of(plan(statements, analyzer), catalog, estimates, formOf(request))
                        : Explanation.measured(plan(statements, analyzer), catalog, estimates, formOf(request));
                return new RequestPlan(
                        List.of(explained),
                        parameters.implicit(),
                        request.ANALYZE() == null ? List.of() : columnUses.found(),
                        analyzer.hidesValues());
            }
            boolean keyed = areKeyed(statements);
            RequestPlan shared = keyed ? null : share(statements, parameters, analyzer);
            if (shared != null) {
                return shared;
            }
            RequestPlan plan = keyed && shape != null ? lift(request, shape) : null;
            if (plan == null) {
                plan = new RequestPlan(
                        plan(statements, analyzer), parameters.implicit(), columnUses.found(), analyzer.hidesValues());
            }
            return (statements.getFirst() instanceof LogicalStatement.Ready(StatementPlan ready)
                                    && !(ready instanceof StatementPlan.Call))
                            || statements.getFirst() instanceof LogicalStatement.CreateFilled
                            || statements.getFirst() instanceof LogicalStatement.Reshape
                    ? plan
                    : remember(plan, analyzer.size(), estimates.bases());
        }

        /** Null unless the request is one query, whose plan may also serve other constants. */
        private @Nullable RequestPlan share(
                List<LogicalStatement> statements, Parameters parameters, Analyzer analyzer) {
            List<Implicit> implicit = new ArrayList<>(parameters.implicit());
            SharedQueries.Bound bound =
                    statements.size() == 1 && statements.getFirst() instanceof LogicalStatement.Query query
                            ? queries.find(query, parameters.sentCount() + implicit.size(), analyzer.size(), catalog)
                            : null;
            if (bound == null) {
                return null;
            }
            bound.constants().forEach(constant -> implicit.add(new Implicit.Lifted(constant)));
            RequestPlan plan = new RequestPlan(
                    List.of(analyzer.withLocking(0, bound.plan().steps())),
                    List.copyOf(implicit),
                    bound.plan().columnUses(),
                    analyzer.hidesValues());
            return remember(plan, analyzer.size(), bound.plan().bases());
        }

        /** Null if the request is keyed only because of the values of its literals. */
        private @Nullable RequestPlan lift(RequestContext request, Key<Shape> shapeKey) {
            Parameters parameters = Parameters.forLifting(text, key.parameterTypes);
            Analyzer analyzer = new Analyzer(settings, catalog, parameters, key.embedding);
            List<LogicalStatement> statements = analyzer.analyze(request);
            if (!areKeyed(statements)) {
                return null;
            }
            Template template = Template.of(
                    plan(statements, analyzer),
                    columnUses.found(),
                    estimates.bases(),
                    parameters,
                    text,
                    analyzer.hidesValues());
            templates.put(shapeKey, catalog, key.request.length() + analyzer.size(), template.bases(), template);
            return Objects.requireNonNull(template.bind(text, literals));
        }

        private RequestPlan remember(RequestPlan plan, int size, List<Samples.Basis> bases) {
            plans.put(key, catalog, key.request.length() + variableCount() + size, bases, plan);
            return plan;
        }

        private static boolean areKeyed(List<LogicalStatement> statements) {
            return statements.stream().allMatch(Planner::isKeyed);
        }

        private List<StatementPlan> plan(List<LogicalStatement> statements, Analyzer analyzer) {
            return IntStream.range(0, statements.size())
                    .mapToObj(i -> analyzer.withLocking(i, Planner.plan(statements.get(i), estimates, columnUses)))
                    .toList();
        }
    }
}
