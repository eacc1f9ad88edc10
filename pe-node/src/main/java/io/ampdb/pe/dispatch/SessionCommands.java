package io.ampdb.pe.dispatch;

import com.google.common.base.Strings;
import io.ampdb.common.model.QueryBands;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.eval.Constants;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.pe.session.Exchange;
import io.ampdb.proto.transaction.Command;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The statements that act on a session and run no steps. Each returns its activity count. */
record SessionCommands(Dispatcher pe, Exchange exchange, Catalog catalog) {
    private static final Logger LOG = LoggerFactory.getLogger(SessionCommands.class);

    long setQueryBand(StatementPlan.SetQueryBand set, Batch row) {
        String written = Strings.nullToEmpty(
                Constants.fold(set.band(), row, catalog.hashMap()).value());
        QueryBands now = exchange.queryBands();
        String band =
                QueryBands.band(written, !set.updates() ? "" : set.forSession() ? now.session() : now.transaction());
        exchange.changeQueryBands(
                set.forSession() ? new QueryBands(now.transaction(), band) : new QueryBands(band, now.session()));
        return 0;
    }

    /** The AMPs do it, so that it works whichever PE has the session and whatever state that PE is in. */
    long abortSession(int session) {
        try (Coordinator errand = new Coordinator(pe, catalog, pe.newTransaction(0))) {
            List<Participants.Link> amps = errand.everyAmp();
            amps.forEach(amp -> amp.send(Command.newBuilder().setAbortSession(session)));
            long branches = amps.stream()
                    .map(Participants.Link::receiveRegardless)
                    .mapToLong(
                            report -> report == null ? 0 : report.getStepDone().getRowCount())
                    .sum();
            if (branches == 0) {
                throw TransactionErrors.nothingToAbort(session);
            }
            LOG.warn(
                    "User {} has aborted the transaction of session {}.",
                    exchange.settings().user(),
                    session);
            return 0;
        }
    }
}
