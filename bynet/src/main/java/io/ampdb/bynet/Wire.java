package io.ampdb.bynet;

import io.ampdb.proto.bynet.Frame;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/** One side of one channel's gRPC stream, from its handshake until it is dropped. Only for the event loop. */
abstract class Wire {
    private static final int HEARTBEAT_TICKS = 2;

    /** Guessing wrong only costs a few repeated frames, so this is much sooner than giving up on a peer. */
    private static final int SILENT_TICKS = 6;

    /** What all the wires of one channel have carried. */
    static final class Traffic {
        long sentBytes;
        long receivedBytes;
    }

    private final int channel;
    private final Traffic traffic;
    private @Nullable NetworkLink link;
    private boolean established;
    private boolean dropped;
    private int ticksSinceSent;
    private int ticksSinceHeard;

    Wire(int channel, Traffic traffic) {
        this.channel = channel;
        this.traffic = traffic;
    }

    abstract void write(Frame frame);

    abstract void onHandshake(Frame frame);

    /** Frees the stream, telling the peer why if it can. */
    abstract void hangUp(Status reason);

    final int channel() {
        return channel;
    }

    final void attachTo(NetworkLink owner) {
        link = owner;
        owner.attach(this);
    }

    /** The handshake is over. */
    final void establish() {
        established = true;
        ticksSinceHeard = 0;
        if (link != null) {
            link.onEstablished();
        }
    }

    final boolean isEstablished() {
        return established;
    }

    final boolean isSilent() {
        return established && ticksSinceHeard >= SILENT_TICKS;
    }

    final boolean needsHeartbeat() {
        return established && ticksSinceSent >= HEARTBEAT_TICKS;
    }

    final void send(Frame frame) {
        ticksSinceSent = 0;
        traffic.sentBytes += frame.getSerializedSize();
        write(frame);
    }

    final void receive(Frame frame) {
        if (dropped) {
            return;
        }
        ticksSinceHeard = 0;
        traffic.receivedBytes += frame.getSerializedSize();
        if (established && link != null) {
            link.onFrame(this, frame);
        } else {
            onHandshake(frame);
        }
    }

    final void tick() {
        ticksSinceSent++;
        if (++ticksSinceHeard >= NetworkLink.LOSS_TICKS) {
            drop();
        }
    }

    final void drop() {
        drop(Status.UNAVAILABLE);
    }

    final void drop(Status reason) {
        if (!dropped) {
            dropped = true;
            established = false;
            hangUp(reason);
            if (link != null) {
                link.onDropped(this);
            }
        }
    }
}
