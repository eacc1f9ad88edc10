package io.ampdb.pe.dispatch;

import static java.util.Objects.requireNonNull;

import io.ampdb.common.model.TransactionId;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.CatalogChange;
import io.ampdb.common.model.catalog.Drafts;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.pe.dispatch.Participants.Link;
import io.ampdb.pe.plan.TableLock;
import io.ampdb.pe.session.OpenWork;
import io.ampdb.proto.transaction.Command;
import io.ampdb.proto.transaction.Decide;
import io.ampdb.proto.transaction.Finish;
import io.ampdb.proto.transaction.Prepare;
import io.ampdb.proto.transaction.Report;
import io.ampdb.proto.transaction.RequestId;
import io.ampdb.proto.transaction.RequestOutcome;
import io.ampdb.proto.transaction.RunStep;
import io.ampdb.proto.transaction.TransactionKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as the PE drives it. The PE only carries the messages of a commit: an AMP or the catalog decides, so a PE
 * that dies at any point leaves nothing stuck.
 */
final class Coordinator implements OpenWork {
    static final Finish ROLLBACK = Finish.getDefaultInstance();

    /** The one that the request under way was planned with. */
    Catalog catalog;

    final TransactionLocks locks = new TransactionLocks(this);
    final Participants links;

    /** DDL takes effect only at the commit, which may come long after a REVOKE. */
    Runnable ddlRightsCheck = () -> {};

    private final Dispatcher pe;
    private final TransactionKey key;
    private final List<TableDrafts> drafts = new ArrayList<>(0);
    private int statements;
    private boolean skippedGatekeepers;
    private boolean over;
    private boolean onlyReads;

    /** The AMPs that the requests so far have used, and the epoch of the latest of those. */
    private List<Link> held = List.of();

    private long heldInEpoch;

    private boolean mayWriteUncopied;
    private @Nullable CatalogChange ddl;
    private @Nullable CatalogChange ddlBeforeRequest;

    /** The number of the request under way, or 0 in a transaction that is one request. */
    private int requestNumber;

    Coordinator(Dispatcher pe, Catalog catalog, TransactionKey key) {
        this.pe = pe;
        this.catalog = catalog;
        this.key = key;
        this.links = new Participants(pe.bynet, key);
    }

    static RunStep.Builder newStep(Catalog catalog) {
        return RunStep.newBuilder()
                .setCatalogVersion(catalog.version())
                .setEpoch(catalog.hashMap().epoch());
    }

    RunStep.Builder newStep() {
        return newStep(catalog).setRequest(requestNumber).setOnlyReads(onlyReads);
    }

    Link gatekeeperOf(int table) {
        List<Integer> amps = liveOwners(catalog.hashMap());
        return links.to(amps.get(table % amps.size()));
    }

    List<Link> everyAmp() {
        return liveOwners(catalog.hashMap()).stream().map(links::to).toList();
    }

    /** If none is live it gives those that are down, so that the request fails naming one. */
    static List<Integer> liveOwners(HashBucketMap map) {
        List<Integer> live = map.owners().stream().filter(map::isLive).toList();
        return live.isEmpty() ? map.owners() : live;
    }

    /** The link for a step. An owner is down only if no other AMP could take its slices. */
    Link ownerLink(int amp) {
        if (!catalog.hashMap().isLive(amp)) {
            throw new AmpException(
                    ErrorCode.ROWS_UNAVAILABLE,
                    "The request needs rows on AMP %d, which is down, and no other AMP that is up has a current copy."
                            .formatted(amp),
                    "Nothing of it was applied. See \"ampdb status\"; \"ampdb up\" starts the nodes that are not running.");
        }
        return links.to(amp);
    }

    /** Notes what a statement is about to lock. */
    void noteLocks(List<TableLock> taken) {
        mayWriteUncopied |= Outcomes.writesUncopied(taken, catalog);
    }

    /** Begins one of several requests, on the calling thread. Returns what cancels that request and no later one. */
    Runnable beginRequest(Catalog plannedWith) {
        catalog = plannedWith;
        ddlBeforeRequest = ddl;
        return links.beginRequest(++requestNumber);
    }

    /** The request under way has succeeded, unless this throws. */
    void endRequest() {
        links.endRequest();
        held = links.all();
        heldInEpoch = catalog.hashMap().epoch();
    }

    /** Whether an AMP has lost slices, and with them the locks of earlier requests. Only a failure does that. */
    boolean hasLostLocks(HashBucketMap map) {
        return held.stream().anyMatch(link -> map.standing(link.amp).tenure() > heldInEpoch);
    }

    /** For a request that is the whole transaction, and writes nothing. */
    void noteOnlyReads() {
        onlyReads = true;
    }

    /** No AMP gives slices away while it has a transaction. So once all have this one, no later step is found stale. */
    void keepSlicesInPlace(Predicate<Integer> skipped) {
        ask(
                liveOwners(catalog.hashMap()).stream()
                        .filter(skipped.negate())
                        .map(links::to)
                        .toList(),
                Command.newBuilder().setRunStep(newStep()));
    }

    /** Takes back the writes of the request under way. Returns false if the transaction cannot go on. */
    boolean undoRequest() {
        ddl = ddlBeforeRequest;
        return links.undo(requestNumber);
    }

    /** Between requests. Unlike {@link #close}, it returns once the locks are free. */
    void rollBack() {
        links.adopt();
        finish(links.all(), ROLLBACK);
        close();
    }

    int nextStatement() {
        return statements++;
    }

    /** Saves the round to the gatekeepers for a request that will give up, and come again, if any lock is taken. */
    void skipGatekeepers() {
        skippedGatekeepers = true;
    }

    boolean hasSkippedGatekeepers() {
        return skippedGatekeepers;
    }

    /** Takes DDL's locks. The change is made at the commit, and nothing else may come before that. */
    void changeCatalog(List<TableLock> ddlLocks, CatalogChange change) {
        ddlLocks.forEach(locks::lockEveryAmp);
        ddl = change;
    }

    /** Gives new tables IDs and headers on every AMP. They go with the transaction, unless the commit names them. */
    List<TableDefinition> draft(List<TableDefinition> tables, Function<List<TableDefinition>, CatalogChange> drafting) {
        TableDrafts draft = TableDrafts.of(pe, tables, drafting);
        drafts.add(draft);
        catalog = Drafts.with(catalog, draft.tables(), pe.catalog.current().version());
        return draft.tables();
    }

    boolean hasDdl() {
        return ddl != null;
    }

    boolean hasWritten() {
        return hasDdl() || links.all().stream().anyMatch(link -> link.writtenSlice != null);
    }

    /** Its catalog entry decides the transaction, whose locks last until each AMP has installed that entry. */
    private void commitDdl(CatalogChange change, RequestId request) {
        List<Link> locked = links.all();
        prepare(locked, Prepare.getDefaultInstance());
        try {
            pe.catalog.commit(
                    new TransactionId(key.getOrigin(), key.getNumber()),
                    change,
                    RepeatedRequest.catalogIdOf(request),
                    catalog.hashMap().epoch());
        } catch (AmpException refusal) {
            if (refusal.code() != ErrorCode.OUTCOME_UNKNOWN) {
                finish(locked, ROLLBACK);
            }
            throw refusal;
        }
        pe.catalog.awaitInstalled();
        finish(
                locked,
                Finish.newBuilder()
                        .setCommit(true)
                        .setCatalogVersion(pe.catalog.current().version())
                        .build());
        over = true;
    }

    /** Says that the last step has left nothing to commit or to confirm. */
    void endedByStep() {
        over = true;
    }

    /** Commits with the outcome of the transaction's last request. */
    void commit(Execution last) {
        if (over) {
            return;
        }
        if (ddl != null) {
            commitDdl(ddl, RepeatedRequest.idOf(last.exchange));
            return;
        }
        List<Link> all = links.all();
        List<Link> writers =
                all.stream().filter(link -> link.writtenSlice != null).toList();
        Finish commit = Finish.newBuilder().setCommit(true).build();
        if (writers.isEmpty()) {
            // An AMP that can still answer has held its locks without a break.
            ask(all, Command.newBuilder().setFinish(commit));
            return;
        }
        RequestOutcome outcome = last.outcome();
        Link decider = writers.getFirst();
        List<Link> others = all.stream().filter(link -> link != decider).toList();
        prepare(
                writers.size() > 1 ? all : others,
                Prepare.newBuilder()
                        .setDecidingSlice(requireNonNull(decider.writtenSlice))
                        .build());
        decider.send(Command.newBuilder()
                .setDecide(Decide.newBuilder().setOutcome(outcome).setOthersPrepared(writers.size() > 1)));
        try {
            settle(decider.amp, decider.receiveRegardless(), outcome);
        } catch (AmpException failure) {
            if (failure.code() != ErrorCode.OUTCOME_UNKNOWN) {
                finish(others, ROLLBACK);
            }
            throw failure;
        }
        finish(others, commit);
    }

    /** Returns what was committed, given the decider's report or the lack of one, and otherwise throws. */
    RequestOutcome settle(int decider, @Nullable Report report, RequestOutcome asked) {
        if (report != null && !report.hasFailure()) {
            return asked;
        }
        if (report != null && report.getFailure().getCode() != ErrorCode.OUTCOME_UNKNOWN.number()) {
            throw AmpException.from(report.getFailure());
        }
        RequestOutcome committed = Outcomes.before(
                pe,
                asked.getRequest().toBuilder()
                        .setRun(asked.getRequest().getRun() + 1)
                        .build(),
                amp -> amp == decider && mayWriteUncopied);
        if (committed == null) {
            throw AmpException.ampUnavailable(decider);
        }
        return committed;
    }

    @Override
    public void close() {
        links.close();
        // The caller may be a network thread, which must not wait for the catalog.
        drafts.forEach(draft -> Thread.startVirtualThread(draft::dropUnlessNamed));
    }

    private void prepare(List<Link> amps, Prepare decider) {
        links.beginCommit();
        try {
            ask(amps, Command.newBuilder().setPrepare(decider));
        } catch (AmpException refusal) {
            finish(links.all(), ROLLBACK);
            throw refusal;
        }
    }

    static void ask(List<Link> amps, Command.Builder command) {
        amps.forEach(link -> link.send(command.clone()));
        amps.forEach(Link::receive);
    }

    /** The fate is sealed whoever answers, but waiting lets the session's next request see it without queueing. */
    private static void finish(List<Link> amps, Finish fate) {
        amps.forEach(link -> link.send(Command.newBuilder().setFinish(fate)));
        amps.forEach(Link::receiveRegardless);
    }
}
