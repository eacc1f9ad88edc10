package io.ampdb.pe.cluster;

import com.google.protobuf.ByteString;
import io.ampdb.bynet.Conversation;
import io.ampdb.bynet.Mailbox;
import io.ampdb.common.model.ModelCodec;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.CatalogState;
import io.ampdb.common.model.catalog.Member;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.node.Latest;
import io.ampdb.pe.catalog.CatalogLog;
import io.ampdb.pe.catalog.Command;
import io.ampdb.pe.catalog.MemberRules;
import io.ampdb.proto.cluster.AmpMessage;
import io.ampdb.proto.cluster.CatalogCopy;
import io.ampdb.proto.cluster.Greeting;
import io.ampdb.proto.cluster.Join;
import io.ampdb.proto.cluster.Offer;
import io.ampdb.proto.cluster.PeMessage;
import io.ampdb.proto.cluster.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The PE's side of the conversation that each AMP keeps with it. cluster.proto gives the order of the messages. */
final class AmpLinks {
    /** How often a waiting link looks whether its AMP is still there. */
    private static final Duration RECHECK = Duration.ofMillis(250);

    /** Longer than the leader waits for an AMP at the cluster's start. */
    private static final Duration REPLACEMENT_PATIENCE = Duration.ofMinutes(1);

    private final CatalogLog log;
    private final Founder founder;
    private final Latest<CatalogState> applied;
    private final Latest<CatalogState> joined;
    private final Roster roster;
    private final Set<Conversation> subscribers = new HashSet<>();

    AmpLinks(
            CatalogLog log, Founder founder, Latest<CatalogState> applied, Latest<CatalogState> joined, Roster roster) {
        this.log = log;
        this.founder = founder;
        this.applied = applied;
        this.joined = joined;
        this.roster = roster;
    }

    boolean converse(Mailbox mailbox) throws IOException {
        AmpMessage first = receive(mailbox);
        if (first == null) {
            return false;
        }
        Conversation conversation = mailbox.conversation();
        greet(mailbox, first.getGreeting());
        AmpMessage join = receive(mailbox);
        if (join == null) {
            return true;
        }
        Member member = ModelCodec.decode(join.getJoin().getMember(), Member.class);
        try (Roster.Presence presence = roster.enter(member.token())) {
            admit(mailbox, member, join.getJoin());
            for (AmpMessage message = receive(mailbox); message != null; message = receive(mailbox)) {
                presence.advance(message.getProgress().getVersion());
            }
        } finally {
            unsubscribe(conversation);
        }
        return true;
    }

    /** Sends the latest catalog to every AMP that has been admitted. */
    synchronized void push() {
        if (!subscribers.isEmpty()) {
            ByteString message = latestCopy();
            subscribers.forEach(subscriber -> subscriber.send(message));
        }
    }

    private void greet(Mailbox mailbox, Greeting greeting) {
        CatalogState copy =
                greeting.getState().isEmpty() ? null : ModelCodec.decode(greeting.getState(), CatalogState.class);
        CatalogState own = awaitCatalog(mailbox, greeting.getNonce(), copy);
        if (own == null) {
            mailbox.close();
            return;
        }
        if (copy != null && MemberRules.isBehind(own, copy)) {
            log.submit(new Command.Adopt(copy));
        }
        Offer offer = Offer.newBuilder()
                .setClusterId(own.catalog().clusterId())
                .setHighestToken(own.catalog().members(Member.Role.AMP).stream()
                        .mapToLong(Member::token)
                        .max()
                        .orElse(0))
                .build();
        mailbox.conversation()
                .send(PeMessage.newBuilder().setOffer(offer).build().toByteString());
    }

    /** Waits until this PE has joined, founding the cluster if there is none. Null if either node goes away first. */
    private @Nullable CatalogState awaitCatalog(Mailbox mailbox, long nonce, @Nullable CatalogState copy) {
        founder.report(nonce, copy);
        try {
            CatalogState own = joined.get();
            while (own == null && !mailbox.hasEnded() && !joined.isClosed()) {
                CatalogState first = applied.get() == null ? founder.choice() : null;
                if (first != null) {
                    log.submit(new Command.Adopt(first));
                }
                own = joined.await(_ -> true, RECHECK);
            }
            return own;
        } finally {
            founder.withdraw(nonce);
        }
    }

    private void admit(Mailbox mailbox, Member member, Join join) {
        Conversation conversation = mailbox.conversation();
        Command command = new Command.JoinAmp(
                member, List.copyOf(join.getEarlierTokensList()), join.getReturning(), join.getOrphaned());
        long deadlineNanos = System.nanoTime() + REPLACEMENT_PATIENCE.toNanos();
        while (mayBeReplacement(member, join) && !mailbox.hasEnded() && System.nanoTime() - deadlineNanos < 0) {
            var _ = joined.await(_ -> false, RECHECK);
        }
        Verdict verdict = log.submit(command);
        while (mayYetBeAdmitted(
                        member, verdict, Objects.requireNonNull(joined.get()).catalog(), roster)
                && !joined.isClosed()
                && !mailbox.hasEnded()
                && System.nanoTime() - deadlineNanos < 0) {
            long version = verdict.getVersion();
            if (joined.await(state -> state.version() > version, RECHECK) != null) {
                verdict = log.submit(command);
            }
        }
        long admitted = verdict.getVersion();
        if (verdict.hasFailure()) {
            conversation.sendLast(PeMessage.newBuilder()
                    .setRefusal(verdict.getFailure())
                    .build()
                    .toByteString());
        } else if (joined.await(state -> state.version() >= admitted, CatalogLog.PATIENCE) == null) {
            throw CatalogLog.outcomeUnknown();
        } else {
            subscribe(conversation);
        }
    }

    /** A blank directory without a number adds an AMP only if none is missing, and one may be about to be marked down. */
    private boolean mayBeReplacement(Member start, Join join) {
        Catalog catalog = Objects.requireNonNull(joined.get()).catalog();
        return start.number() == Member.ANY_NUMBER
                && !joined.isClosed()
                && catalog.missingAmps() == 0
                && catalog.hashMap().ampCount() > 1
                && !catalog.lists(start.token())
                && join.getEarlierTokensList().stream().noneMatch(catalog::lists)
                && catalog.members(Member.Role.AMP).stream()
                        .anyMatch(amp -> catalog.hashMap().isLive(amp.number()) && !roster.isPresent(amp.token()));
    }

    /**
     * Whether the directory would replace that of an AMP that has stopped, but is not marked down yet. A refusal that is older
     * than the catalog is never final: every PE submits the join, and another may have succeeded since.
     */
    static boolean mayYetBeAdmitted(Member start, Verdict verdict, Catalog catalog, Roster roster) {
        Member holder = catalog.member(start.role(), start.number());
        return verdict.getFailure().getCode() == ErrorCode.NODE_UNAVAILABLE.number()
                && (catalog.version() > verdict.getVersion() || holder == null || !roster.isPresent(holder.token()));
    }

    private synchronized void subscribe(Conversation conversation) {
        subscribers.add(conversation);
        conversation.send(latestCopy());
    }

    private synchronized void unsubscribe(Conversation conversation) {
        subscribers.remove(conversation);
    }

    private ByteString latestCopy() {
        CatalogState state = Objects.requireNonNull(joined.get());
        return PeMessage.newBuilder()
                .setCatalog(CatalogCopy.newBuilder().setVersion(state.version()).setState(ModelCodec.encode(state)))
                .build()
                .toByteString();
    }

    private static @Nullable AmpMessage receive(Mailbox mailbox) throws IOException {
        ByteString bytes = mailbox.receive();
        return bytes == null ? null : AmpMessage.parseFrom(bytes);
    }
}
