package io.ampdb.bynet;

import static io.ampdb.bynet.BynetSettings.CHANNEL_COUNT;

import io.ampdb.proto.bynet.Frame;
import io.ampdb.proto.bynet.Part;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A link over two channels. Its frames are numbered in one sequence and may take either channel: the receiver puts them
 * back in order and drops repeats, and the sender keeps each until it is acknowledged. So when a channel breaks or goes
 * silent, its frames are simply sent again on the other.
 *
 * <p>The link ends when it has no connection left, or has heard nothing for {@link #LOSS_TICKS}. Silence is counted in
 * this node's own ticks and not by the clock, so that a node that was paused does not blame its peers.
 */
class NetworkLink extends Link {
    static final int LOSS_TICKS = 40;

    /** For a PE that has others to stand in. Its clients move on by then, and its locks would only be in their way. */
    private static final int SPARE_PE_LOSS_TICKS = 12;

    /** Bulk waits while this much is unacknowledged, which bounds what a small message can find ahead of it. */
    private static final int IN_FLIGHT_BYTES = 4 << 20;

    /** Less than this is acknowledged only by frames that are sent anyway. */
    private static final int ACKNOWLEDGE_BYTES = IN_FLIGHT_BYTES / 4;

    /** Channels take turns in runs, so that a reader that is behind finds many frames in one system call. */
    private static final int RUN_FRAMES = 64;

    private record Unacknowledged(Frame frame, Wire wire) {}

    private final Switchboard switchboard;
    private final boolean answers;
    private final @Nullable Wire[] wires = new Wire[CHANNEL_COUNT];
    private final Outbox outbox = new Outbox();
    private final Runnable flush = this::flush;
    private boolean flushPending;
    private int silentTicks;
    private boolean wasEstablished;

    private final Queue<Unacknowledged> unacknowledged = new ArrayDeque<>();
    private long sent;
    private long inFlightBytes;
    private int channelsSilentToPeer;
    private int currentChannel;
    private int runFrames;
    private int runBytes;

    private final Map<Long, Frame> early = new HashMap<>();
    private long received;
    private long bytesToAcknowledge;

    /** The start of the peer that this link belongs to. */
    long peerToken;

    NetworkLink(Switchboard switchboard, NodeId peer, long peerToken, Conversation.@Nullable Acceptor acceptor) {
        super(switchboard, peer, acceptor);
        this.switchboard = switchboard;
        this.answers = acceptor != null;
        this.peerToken = peerToken;
    }

    @Override
    final void transmit(Part part) {
        outbox.add(part);
        flushSoon();
    }

    @Override
    final void disconnect() {
        for (Wire wire : wires) {
            if (wire != null) {
                wire.drop();
            }
        }
        unacknowledged.clear();
        early.clear();
    }

    /** Makes the wire its channel's, in place of any other. It carries frames once it is established. */
    final void attach(Wire wire) {
        Wire replaced = wires[wire.channel()];
        wires[wire.channel()] = wire;
        if (replaced != null) {
            replaced.drop();
        }
    }

    final boolean hasWire(int channel) {
        return wires[channel] != null;
    }

    final void onEstablished() {
        wasEstablished = true;
        silentTicks = 0;
        resendStranded();
        flushSoon();
    }

    @SuppressWarnings("ReferenceEquality") // A replaced wire must not take its successor with it.
    final void onDropped(Wire wire) {
        if (isEnded() || wires[wire.channel()] != wire) {
            return;
        }
        wires[wire.channel()] = null;
        if (hasWire(other(wire.channel()))) {
            resendStranded();
        } else {
            end();
        }
    }

    final void onFrame(Wire wire, Frame frame) {
        silentTicks = 0;
        if (answers && frame.getPartsCount() > 0) {
            // TCP's acknowledgement then rides on the answer, and needs no packet of its own.
            turnTo(wire.channel());
        }
        channelsSilentToPeer = frame.getSilentChannels();
        while (!unacknowledged.isEmpty() && unacknowledged.element().frame.getSequence() <= frame.getAcknowledged()) {
            inFlightBytes -= unacknowledged.remove().frame.getSerializedSize();
        }
        if (frame.getSequence() == received + 1) {
            for (Frame next = frame; next != null; next = early.isEmpty() ? null : early.remove(received + 1)) {
                deliverParts(next);
            }
        } else if (frame.getSequence() > received) {
            early.put(frame.getSequence(), frame);
        }
        if (bytesToAcknowledge >= ACKNOWLEDGE_BYTES || outbox.hasParts(mayCarryBulk())) {
            flushSoon();
        }
    }

    void tick() {
        if (++silentTicks >= LOSS_TICKS) {
            end();
            return;
        }
        for (Wire wire : wires) {
            if (wire != null) {
                wire.tick();
            }
        }
        resendStranded();
        for (Wire wire : wires) {
            if (wire != null && wire.needsHeartbeat()) {
                send(wire, Frame.newBuilder());
            }
        }
    }

    /** In a cluster of several PEs, after each tick. */
    final void endIfSilentPe() {
        if (wasEstablished && silentTicks >= SPARE_PE_LOSS_TICKS && leadsToPe()) {
            end();
        }
    }

    final ChannelStatus.State state(int channel) {
        Wire wire = wires[channel];
        if (wire == null || !wire.isEstablished()) {
            return ChannelStatus.State.DOWN;
        }
        boolean silent = wire.isSilent() || (channelsSilentToPeer & (1 << channel)) != 0;
        return silent ? ChannelStatus.State.SILENT : ChannelStatus.State.UP;
    }

    /** Nothing is under way, so ending the link would lose nothing. */
    final boolean isIdle() {
        return !hasConversations() && unacknowledged.isEmpty() && !outbox.hasParts(true);
    }

    private void deliverParts(Frame frame) {
        received++;
        bytesToAcknowledge += frame.getSerializedSize();
        for (int i = 0; i < frame.getPartsCount(); i++) {
            Part part = frame.getParts(i);
            if (part.getLast()) {
                outbox.forget(part.getConversation());
            }
            deliver(part);
        }
    }

    private void flushSoon() {
        if (!flushPending) {
            flushPending = true;
            switchboard.atEndOfTurn(flush);
        }
    }

    private void flush() {
        flushPending = false;
        Wire wire;
        while ((wire = bestWire()) != null
                && (outbox.hasParts(mayCarryBulk()) || bytesToAcknowledge >= ACKNOWLEDGE_BYTES)) {
            Frame.Builder builder = Frame.newBuilder();
            outbox.fill(builder, mayCarryBulk());
            if (builder.getPartsCount() == 0) {
                send(wire, builder);
            } else {
                track(wire, send(wire, builder.setSequence(++sent)));
            }
        }
    }

    private void track(Wire wire, Frame frame) {
        unacknowledged.add(new Unacknowledged(frame, wire));
        inFlightBytes += frame.getSerializedSize();
        runBytes += frame.getSerializedSize();
        if (++runFrames >= RUN_FRAMES || runBytes >= Outbox.PIECE_BYTES) {
            turnTo(other(currentChannel));
        }
    }

    private void turnTo(int channel) {
        if (channel != currentChannel) {
            currentChannel = channel;
            runFrames = 0;
            runBytes = 0;
        }
    }

    /** Moves the frames that wait on a dropped or silent wire to a better one. */
    private void resendStranded() {
        Wire best = bestWire();
        if (best == null) {
            return;
        }
        boolean bestIsUp = state(best.channel()) == ChannelStatus.State.UP;
        for (int count = unacknowledged.size(); count > 0; count--) {
            Unacknowledged entry = unacknowledged.remove();
            if (!entry.wire.isEstablished() || (bestIsUp && state(entry.wire.channel()) != ChannelStatus.State.UP)) {
                send(best, entry.frame.toBuilder());
                entry = new Unacknowledged(entry.frame, best);
            }
            unacknowledged.add(entry);
        }
    }

    private Frame send(Wire wire, Frame.Builder builder) {
        int silentChannels = 0;
        for (Wire each : wires) {
            if (each != null && each.isSilent()) {
                silentChannels |= 1 << each.channel();
            }
        }
        Frame frame = builder.setAcknowledged(received)
                .setSilentChannels(silentChannels)
                .build();
        bytesToAcknowledge = 0;
        wire.send(frame);
        return frame;
    }

    private @Nullable Wire bestWire() {
        int channel = currentChannel;
        if (state(other(channel)).compareTo(state(channel)) < 0) {
            channel = other(channel);
        }
        return state(channel) == ChannelStatus.State.DOWN ? null : wires[channel];
    }

    private boolean mayCarryBulk() {
        return inFlightBytes < IN_FLIGHT_BYTES;
    }

    private static int other(int channel) {
        return 1 - channel;
    }
}
