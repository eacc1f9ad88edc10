package io.ampdb.pe.dispatch;

import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.plan.Output;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.Sieve;
import io.ampdb.common.model.plan.Step;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.pe.dispatch.Router.Target;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.transaction.Command;
import io.ampdb.proto.transaction.Decide;
import io.ampdb.proto.transaction.Report;
import io.ampdb.proto.transaction.RequestOutcome;
import io.ampdb.proto.transaction.RunStep;
import io.ampdb.proto.transaction.SpoolHolders;
import io.ampdb.proto.transaction.StepDone;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of one statement: sends its steps in turn, or some with {@link Overlap}, each to the AMPs that it is placed on. */
final class StatementRun {
    private final Execution request;
    private final Coordinator transaction;
    private final StatementPlan.Steps plan;
    private final Router router;
    private final RunStep.Builder common;
    private final BitSet activeAmps;
    private final Recursions recursions;
    private final PassedSpools passed = new PassedSpools();
    /** What the AMPs said of the latest step, in the order of its targets. */
    private List<StepDone> lastDone = List.of();

    private @Nullable Observer observer;
    private StepStreams.@Nullable Feed feed;

    /** Takes a statement's rows in place of the client, and what the AMPs report of each step. */
    interface Observer {
        void takeRows(ColumnBatch rows);

        /** Whether it passes the rows on, and so waits for the client. */
        default boolean keepsClientsPace() {
            return false;
        }

        default void takeReports(Step step, List<Integer> amps, List<StepDone> reports) {}
    }

    /** Adds the AMPs that run a step to {@code activeAmps}. */
    StatementRun(Execution request, StatementPlan.Steps plan, Batch parameters, Batch clientRows, BitSet activeAmps) {
        this.request = request;
        this.transaction = request.transaction;
        this.plan = plan;
        this.router = new Router(
                transaction.catalog, request.pe, parameters, clientRows, new Environment(request::checkCancelled));
        this.common = transaction
                .newStep()
                .setStatement(transaction.nextStatement())
                .setLocksAtOnce(transaction.hasSkippedGatekeepers())
                .setUser(request.exchange.settings().user())
                .setParameters(ColumnBatches.encode(parameters));
        this.activeAmps = activeAmps;
        this.recursions = new Recursions(
                plan.steps(), common, transaction.catalog.settings().recursionLimit());
        transaction.noteLocks(plan.locks());
    }

    /**
     * Returns the activity count.
     *
     * @param alone the statement is all of its transaction, which a single step on a single AMP may therefore end
     */
    long run(boolean alone) {
        List<Target> targets = List.of();
        long rowCount = 0;
        for (int i = 0; i < plan.steps().size(); i++) {
            Step step = plan.steps().get(i);
            List<Step> stretch = observer == null ? Overlap.stretchFrom(i, plan) : List.of();
            if (stretch.size() > 1) {
                targets = runOverlapped(stretch);
                i += stretch.size() - 1;
                continue;
            }
            if (step.output() instanceof Output.ToSpool output && output.rounds() != null) {
                targets = runRounds(step, output.rounds(), targets);
                continue;
            }
            if (step.placement() instanceof Placement.ByOwners owners
                    && WriteNode.ApplyEntries.isPassedOn(owners.spools().getFirst())) {
                applyEntries(step, owners, targets);
                continue;
            }
            targets = route(i == 0 && feed != null ? new Placement.AllAmps() : step.placement(), targets);
            KeyReport.give(request, step, router.inserted);
            boolean oneRound = alone
                    && plan.steps().size() == 1
                    && targets.size() == 1
                    && transaction.links.all().isEmpty();
            if (oneRound && StepLocks.writes(plan)) {
                return writeInOneRound(step, targets.getFirst());
            }
            if (alone && i == plan.steps().size() - 1 && StepLocks.locksAllInFirstStep(plan)) {
                return runLastStep(step, targets);
            }
            common.setEnd(oneRound);
            long counted = runStep(step, targets, i == 0 ? feed : null);
            rowCount = step.root() instanceof PlanNode.Refuse ? rowCount : counted;
            if (oneRound) {
                transaction.endedByStep();
            }
            Sieve sieve = feed == null ? null : Sieve.in(step.root());
            if (sieve != null && storeRejects(sieve, plan.steps().get(++i), targets) > sieve.limit()) {
                return 0;
            }
        }
        return rowCount;
    }

    private List<Target> route(Placement placement, List<Target> previous) {
        List<Target> targets = router.route(placement, previous);
        targets.forEach(target -> activeAmps.set(target.amp()));
        return targets;
    }

    /** Returns their targets, which are all AMPs. */
    private List<Target> runOverlapped(List<Step> steps) {
        List<Target> targets = route(new Placement.AllAmps(), List.of());
        Overlap.run(steps, step -> request.pe.sendable(step).spools, step -> {
            List<StepReports> amps = startStep(step, targets, false);
            return () -> finishStep(step, targets, amps, null);
        });
        return targets;
    }

    /** Returns how many there were. They are no part of the activity count. */
    private long storeRejects(Sieve sieve, Step step, List<Target> targets) {
        common.addSpoolsBuilder()
                .setSpool(sieve.spool())
                .addAllAmps(targets.stream().map(Target::amp).toList());
        return runStep(step, targets, null);
    }

    /**
     * Every lock was taken before this step, so any answer from an AMP now shows that it has held them without a break. The
     * AMPs that have no part in the step are asked for one meanwhile, and the request needs no round to end it.
     */
    private long runLastStep(Step step, List<Target> targets) {
        List<Participants.Link> idle = transaction.links.all().stream()
                .filter(link -> targets.stream().noneMatch(target -> target.amp() == link.amp))
                .toList();
        RunStep.Builder nothing = transaction.newStep().setStatement(common.getStatement());
        idle.forEach(link -> link.send(Command.newBuilder().setRunStep(nothing)));
        long rowCount = runStep(step, targets, null);
        idle.forEach(Participants.Link::receive);
        transaction.endedByStep();
        return rowCount;
    }

    /** Returns the targets of the last step that ran. */
    private List<Target> runRounds(Step last, Output.Rounds rounds, List<Target> previous) {
        List<Target> targets = new ArrayList<>(previous);
        recursions.run(last, rounds, step -> {
            List<Target> next = route(step.placement(), targets);
            targets.clear();
            targets.addAll(next);
            return runStep(step, next, null);
        });
        return targets;
    }

    /** The step is left out if the writes changed no entry of a unique index, or no key that a foreign key concerns. */
    private void applyEntries(Step step, Placement.ByOwners placement, List<Target> previous) {
        List<Integer> hashes = router.owners.rowHashes(placement);
        if (hashes == null || !hashes.isEmpty()) {
            List<Target> targets = route(placement, previous);
            router.owners.addHolders(placement, common);
            runStep(step, targets, null);
        }
    }

    /** Runs it, with the AMPs counting its costs, for an observer. Returns the activity count. */
    long runFor(Observer taker) {
        observer = taker;
        common.setMeasure(true);
        return run(false);
    }

    /** Runs it with a first step that takes the client's input, on all AMPs. Returns the activity count. */
    long runFed(StepStreams.Feed input) {
        feed = input;
        return run(false);
    }

    private long runStep(Step step, List<Target> targets, StepStreams.@Nullable Feed input) {
        return finishStep(step, targets, startStep(step, targets, targets.size() == 1 && input == null), input);
    }

    private List<StepReports> startStep(Step step, List<Target> targets, boolean mayOmitPlan) {
        // Measuring is nothing beside a step on all AMPs, but a keyed request would feel it.
        if (step.placement() instanceof Placement.AllAmps) {
            common.setMeasure(true);
        }
        List<StepReports> amps = new ArrayList<>(targets.size());
        PlanNode.Identify identify = request.pe.sendable(step).identify;
        long ordinal = identify == null
                ? 0
                : request.pe.identities.take(
                        identify.table(),
                        lastDone.stream().mapToLong(StepDone::getRowCount).sum());
        for (Target target : targets) {
            common.setFirstIdentity(ordinal);
            ordinal += identify == null ? 0 : lastDone.get(amps.size()).getRowCount();
            amps.add(start(step, target, mayOmitPlan));
        }
        return amps;
    }

    private long finishStep(Step step, List<Target> targets, List<StepReports> amps, StepStreams.@Nullable Feed input) {
        StepStreams streams = new StepStreams(request, amps);
        if (input != null) {
            streams.deal(input);
        }
        long sentRows = step.output() instanceof Output.ToClient output ? streams.sendRows(step, output, observer) : -1;
        List<StepDone> done = amps.stream().map(StepReports::awaitDone).toList();
        lastDone = done;
        if (common.getMeasure()) {
            done.forEach(amp -> request.noteCosts(amp.getCosts()));
        }
        if (observer != null) {
            observer.takeReports(step, targets.stream().map(Target::amp).toList(), done);
        }
        if (step.placement() instanceof Placement.AllAmps) {
            StepReports.checkEachSliceOnce(done);
        }
        int spool = Output.spoolOf(step.output());
        if (spool >= 0) {
            noteHolders(spool, targets, done);
        }
        for (int i = 0; i < done.size(); i++) {
            router.owners.note(targets.get(i).amp(), done.get(i).getSpooledHashesList());
        }
        return sentRows >= 0
                ? sentRows
                : done.stream().mapToLong(StepDone::getRowCount).sum();
    }

    private StepReports start(Step step, Target target, boolean mayOmitPlan) {
        RunStep.Builder aimed = StepLocks.aimed(common.clone(), plan.locks(), step.placement(), target);
        transaction.locks.noteRowLocks(
                StepLocks.keyedTable(step.placement()), target.rowHashes().size());
        SendableStep sendable = request.pe.sendable(step);
        ViewSteps.supply(sendable, request, aimed);
        passed.supply(sendable.spools, target.amp(), aimed);
        return new StepReports(transaction.ownerLink(target.amp()), sendable, aimed, mayOmitPlan);
    }

    /** The AMP locks, writes and commits by itself. Only a cancel that is already here can stop it. */
    private long writeInOneRound(Step step, Target target) {
        if (transaction.catalog.hashMap().isLive(target.amp()) && !request.pe.ampIsInTouch.test(target.amp())) {
            // Once the step is sent, silence would leave its outcome unknown.
            throw AmpException.ampUnavailable(target.amp());
        }
        RequestOutcome asked = request.outcomeToCount(plan.kind());
        common.setDecide(Decide.newBuilder().setOutcome(asked));
        transaction.links.beginCommit();
        StepReports amp = start(step, target, true);
        request.exchange.onCancel(amp.link::askToStop);
        Report report = amp.link.receiveRegardless();
        while (report != null && report.getPlanUnknown()) {
            amp.accept(report);
            report = amp.link.receiveRegardless();
        }
        RequestOutcome committed = transaction.settle(target.amp(), report, asked);
        transaction.endedByStep();
        return report != null && report.hasStepDone()
                ? report.getStepDone().getRowCount()
                : committed.getStatements(0).getActivityCounts(0);
    }

    private void noteHolders(int spool, List<Target> targets, List<StepDone> done) {
        SpoolHolders.Builder holders = common.addSpoolsBuilder().setSpool(spool);
        for (int i = 0; i < targets.size(); i++) {
            passed.note(spool, targets.get(i).amp(), done.get(i));
            if (done.get(i).getRowCount() > 0) {
                holders.addAmps(targets.get(i).amp());
            }
        }
    }
}
