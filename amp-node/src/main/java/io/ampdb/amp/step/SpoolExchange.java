package io.ampdb.amp.step;

import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import io.ampdb.amp.spool.Spool;
import io.ampdb.amp.spool.SpoolReader;
import io.ampdb.bynet.Bynet;
import io.ampdb.bynet.Conversation;
import io.ampdb.bynet.Mailbox;
import io.ampdb.bynet.Messages;
import io.ampdb.bynet.NodeId;
import io.ampdb.bynet.Service;
import io.ampdb.bynet.cost.WorkCounter;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.proto.transaction.FetchSpool;
import io.ampdb.proto.transaction.SpoolHolders;
import io.ampdb.proto.transaction.TransactionKey;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves rows between AMPs. A spool stays with the transaction that made it, and readers fetch their share. Pulling means
 * that no AMP ever holds rows for a transaction that it has not heard of or has already ended.
 */
final class SpoolExchange implements Conversation.Acceptor {
    private static final Logger LOG = LoggerFactory.getLogger(SpoolExchange.class);

    /** Each fetch may have a window of rows waiting in memory. */
    static final int FETCHES_AHEAD = 4;

    /** So much of a spool is sorted within the processor's caches. */
    private static final int PORTION_BYTES = 2 << 20;

    private final int self;
    private final Bynet bynet;
    private final Executor workers;
    private final Map<TransactionKey, Map<Integer, Spool>> kept = new ConcurrentHashMap<>();

    /** An AMP that is alive no longer has its spool, as happens when its own part of the step has failed. */
    static final class Withdrawn extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int holder;

        Withdrawn(int holder) {
            this.holder = holder;
        }
    }

    SpoolExchange(int self, Bynet bynet, Executor workers) {
        this.self = self;
        this.bynet = bynet;
        this.workers = workers;
    }

    void keep(TransactionKey transaction, int number, Spool spool) {
        Spool ofEarlierRound = kept.computeIfAbsent(transaction, _ -> new ConcurrentHashMap<>())
                .put(number, spool);
        if (ofEarlierRound != null) {
            ofEarlierRound.close();
        }
    }

    void drop(TransactionKey transaction) {
        Map<Integer, Spool> spools = kept.remove(transaction);
        if (spools != null) {
            spools.values().forEach(Spool::close);
        }
    }

    BatchSource read(TransactionKey transaction, SpoolHolders holders, List<SqlType> types) {
        return new Reader(fetchOf(transaction, holders).build(), holders, types);
    }

    /** Neighbouring bands are read together as far as they are small. This AMP's own spool tells that best. */
    Iterator<BatchSource> readBands(
            TransactionKey transaction, SpoolHolders holders, Bands bands, List<SqlType> types) {
        FetchSpool.Builder fetch = fetchOf(transaction, holders);
        boolean mayDivide = holders.getAmpsList().contains(self) && holders.getPassedOnCount() == 0;
        long portions = mayDivide ? 1 + spoolOf(fetch.build()).bytes() / PORTION_BYTES : 1;
        List<Integer> own = bands.ownedBy(self);
        return Iterators.transform(
                Iterators.partition(own.iterator(), (int) Math.ceilDiv(own.size(), portions)),
                portion -> new Reader(fetch.clearBands().addAllBands(portion).build(), holders, types));
    }

    private static FetchSpool.Builder fetchOf(TransactionKey transaction, SpoolHolders holders) {
        return FetchSpool.newBuilder()
                .setTransaction(transaction)
                .setSpool(holders.hasStoredAs() ? holders.getStoredAs() : holders.getSpool());
    }

    @Override
    public Conversation.Listener accept(Conversation conversation) {
        return Conversation.Listener.ofMessages(message ->
                workers.execute(() -> serve(conversation, Messages.parse(FetchSpool.parser(), message))));
    }

    private void serve(Conversation conversation, FetchSpool fetch) {
        try (conversation) {
            Iterator<ByteString> batches = shareOf(conversation.peer().number(), fetch);
            while (batches.hasNext() && conversation.awaitCredit()) {
                conversation.send(batches.next());
            }
            conversation.sendLast(ByteString.EMPTY);
        } catch (RuntimeException failure) {
            if (kept.containsKey(fetch.getTransaction())) {
                LOG.warn("A spool could not be sent to {}", conversation.peer(), failure);
            }
        }
    }

    private Iterator<ByteString> shareOf(int reader, FetchSpool fetch) {
        Spool spool = spoolOf(fetch);
        return fetch.getBandsCount() > 0
                ? spool.read(fetch.getBandsList())
                : spool.read(spool.partitionCount() > 1 ? reader : 0);
    }

    private Spool spoolOf(FetchSpool fetch) {
        Spool spool = kept.getOrDefault(fetch.getTransaction(), Map.of()).get(fetch.getSpool());
        if (spool == null) {
            throw AmpException.cancelled();
        }
        return spool;
    }

    /** Reads this AMP's own share and what the PE passed on, and then the next AMPs' in turn, so that readers do not all queue at one. */
    private final class Reader implements BatchSource {
        private final FetchSpool fetch;
        private final BatchSource decoded;
        private final Iterator<Integer> unasked;
        private final Deque<Mailbox> asked = new ArrayDeque<>();

        Reader(FetchSpool fetch, SpoolHolders holders, List<SqlType> types) {
            this.fetch = fetch;
            Iterator<ByteString> local =
                    holders.getAmpsList().contains(self) ? shareOf(self, fetch) : Collections.emptyIterator();
            holders.getPassedOnList().forEach(batch -> WorkCounter.note(WorkCounter.Unit.MESSAGE_BYTES, batch.size()));
            this.unasked = holders.getAmpsList().stream()
                    .filter(amp -> amp != self)
                    .sorted(Comparator.comparing(amp -> amp - self, Integer::compareUnsigned))
                    .iterator();
            Iterator<ByteString> fetched = Stream.generate(this::nextFetched)
                    .takeWhile(Objects::nonNull)
                    .iterator();
            this.decoded = new SpoolReader(
                    Iterators.concat(local, holders.getPassedOnList().iterator(), fetched), types);
        }

        @Override
        public @Nullable Batch next() {
            askAhead();
            Batch batch = decoded.next();
            WorkCounter.note(WorkCounter.Unit.ROWS_READ, batch == null ? 0 : batch.rowCount());
            return batch;
        }

        private @Nullable ByteString nextFetched() {
            for (Mailbox mailbox = asked.peek(); mailbox != null; mailbox = asked.peek()) {
                ByteString message = mailbox.receive();
                if (message == null) {
                    int holder = mailbox.conversation().peer().number();
                    throw mailbox.peerLost() ? AmpException.ampUnavailable(holder) : new Withdrawn(holder);
                }
                if (!message.isEmpty()) {
                    return message;
                }
                asked.remove().close();
                askAhead();
            }
            return null;
        }

        private void askAhead() {
            while (asked.size() < FETCHES_AHEAD && unasked.hasNext()) {
                Mailbox mailbox = Mailbox.open(bynet, NodeId.amp(unasked.next()), Service.SPOOL);
                mailbox.conversation().send(fetch.toByteString());
                asked.add(mailbox);
            }
        }

        @Override
        public void close() {
            asked.forEach(Mailbox::close);
            asked.clear();
        }
    }
}
