package io.ampdb.bynet;

import com.google.protobuf.ByteString;
import io.ampdb.proto.bynet.Frame;
import io.ampdb.proto.bynet.Part;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.SequencedMap;

/**
 * The parts that a link has yet to send. Small ones go first. Large messages are cut into pieces, and their
 * conversations take turns, so that a small request never waits for more than what is already in flight.
 */
final class Outbox {
    /**
     * A frame is closed once it has this much, so it stays under twice this size. A megabyte of text and its envelope are one
     * piece, which the receiver need not copy.
     */
    static final int PIECE_BYTES = (1 << 20) + (16 << 10);

    private static final int SMALL_BYTES = 16 << 10;
    private static final int PART_OVERHEAD_BYTES = 32;

    private final Queue<Part> express = new ArrayDeque<>();
    private final SequencedMap<Long, Queue<Part>> bulk = new LinkedHashMap<>();

    void add(Part part) {
        boolean small = part.getMessage().size() <= SMALL_BYTES;
        boolean mayOvertake = bulk.isEmpty() || part.getCreditBytes() > 0 || !bulk.containsKey(part.getConversation());
        if (small && mayOvertake) {
            express.add(part);
        } else {
            cut(part, bulk.computeIfAbsent(part.getConversation(), _ -> new ArrayDeque<>()));
        }
    }

    /** Drops the bulk of a conversation that the peer has ended. */
    void forget(long conversation) {
        if (!bulk.isEmpty()) {
            bulk.remove(conversation);
        }
    }

    boolean hasParts(boolean withBulk) {
        return !express.isEmpty() || (withBulk && !bulk.isEmpty());
    }

    void fill(Frame.Builder frame, boolean withBulk) {
        int bytes = 0;
        while (bytes < PIECE_BYTES && hasParts(withBulk)) {
            Part part = express.isEmpty() ? nextBulk() : express.remove();
            frame.addParts(part);
            bytes += PART_OVERHEAD_BYTES + part.getMessage().size();
        }
    }

    private Part nextBulk() {
        Map.Entry<Long, Queue<Part>> turn = bulk.pollFirstEntry();
        Part part = turn.getValue().remove();
        if (!turn.getValue().isEmpty()) {
            bulk.put(turn.getKey(), turn.getValue());
        }
        return part;
    }

    private static void cut(Part whole, Queue<Part> pieces) {
        ByteString message = whole.getMessage();
        if (message.size() <= PIECE_BYTES) {
            pieces.add(whole);
            return;
        }
        for (int start = 0; start < message.size(); start += PIECE_BYTES) {
            int end = Math.min(start + PIECE_BYTES, message.size());
            pieces.add(whole.toBuilder()
                    .setService(start == 0 ? whole.getService() : 0)
                    .setMessage(message.substring(start, end))
                    .setRemainingBytes(message.size() - end)
                    .setLast(whole.getLast() && end == message.size())
                    .build());
        }
    }
}
