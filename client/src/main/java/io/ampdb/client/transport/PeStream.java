package io.ampdb.client.transport;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.ampdb.proto.flow.OneCopyMarshaller;
import io.ampdb.proto.flow.Outbox;
import io.ampdb.proto.flow.Sockets;
import io.ampdb.proto.flow.StreamLimits;
import io.ampdb.proto.session.ClientFrame;
import io.ampdb.proto.session.Logoff;
import io.ampdb.proto.session.Ping;
import io.ampdb.proto.session.Request;
import io.ampdb.proto.session.Response;
import io.ampdb.proto.session.ServerFrame;
import io.ampdb.proto.session.SessionsGrpc;
import io.ampdb.proto.tls.TlsFault;
import io.ampdb.proto.tls.Trust;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ClientCall;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoop;
import io.grpc.netty.shaded.io.netty.channel.epoll.Epoll;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The one stream to a PE, open for as long as it has sessions. Sharing it lets the requests of many threads travel in
 * one frame and one system call. Only the event loop writes to it.
 */
final class PeStream extends ClientCall.Listener<ServerFrame> {
    /** A PE that is silent for this long is pinged, and is given up if it stays so for as long again. */
    private static final int SILENCE_SECONDS = 20;

    /** Shorter silences are counted in ticks and not by the clock, so that a program that was paused blames no PE. */
    private static final int TICK_MILLIS = 250;

    private static final EventLoop EVENT_LOOP = NetworkLoop.INSTANCE;

    private static final MethodDescriptor<ClientFrame, ServerFrame> OPEN_METHOD =
            SessionsGrpc.getOpenMethod().toBuilder()
                    .setResponseMarshaller(new OneCopyMarshaller<>(
                            SessionsGrpc.getOpenMethod().getResponseMarshaller(), ServerFrame.parser()))
                    .build();

    /** Its monitor also guards the joining and leaving of sessions. */
    private static final Map<Route, PeStream> OPEN = new HashMap<>();

    private final Map<Integer, Seat> sessions = new ConcurrentHashMap<>();
    private final Outbox<Request> outbox = new Outbox<>(EVENT_LOOP, this::write);
    private final Route route;
    private final ManagedChannel channel;
    private final ClientCall<ClientFrame, ServerFrame> call;
    private int lastSessionNumber;
    private volatile boolean answered;
    private boolean finished;

    /** Why the stream never opened, if TLS is the reason. */
    volatile @Nullable TlsFault tlsFault;

    private final Future<?> ticker;

    /** Ticks since the last frame, counting only from when a session was waiting. */
    private int silentTicks;

    /** Sessions share a stream only if they would verify it alike. Without trust it is plaintext. */
    record Route(
            InetSocketAddress address,
            String peName,
            @Nullable Trust trust) {}

    private PeStream(Route route) {
        this.route = route;
        Trust trust = route.trust;
        ChannelCredentials credentials = trust == null ? InsecureChannelCredentials.create() : trust.credentials();
        this.channel = Sockets.forBulk(
                        NettyChannelBuilder.forAddress(route.address, credentials),
                        Epoll.isAvailable() ? EpollSocketChannel::new : NioSocketChannel::new)
                .eventLoopGroup(EVENT_LOOP)
                .directExecutor()
                .disableRetry()
                .flowControlWindow(StreamLimits.WINDOW_BYTES)
                .maxInboundMessageSize(Integer.MAX_VALUE)
                .keepAliveTime(SILENCE_SECONDS, SECONDS)
                .keepAliveTimeout(SILENCE_SECONDS, SECONDS)
                .build();
        this.call = channel.newCall(OPEN_METHOD, CallOptions.DEFAULT);
        EVENT_LOOP.execute(() -> {
            call.start(this, new Metadata());
            call.request(1);
        });
        this.ticker = EVENT_LOOP.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns a seat that has yet to log on. */
    static Seat join(Route route, Session session) {
        synchronized (OPEN) {
            PeStream stream = OPEN.computeIfAbsent(route, PeStream::new);
            int number = ++stream.lastSessionNumber;
            Seat seat = new Seat(session, stream, number, route.peName);
            stream.sessions.put(number, seat);
            return seat;
        }
    }

    /** Logs a session off, unless that was done already. */
    void leave(int sessionNumber) {
        synchronized (OPEN) {
            if (sessions.remove(sessionNumber) != null) {
                send(Request.newBuilder()
                        .setSession(sessionNumber)
                        .setLogoff(Logoff.getDefaultInstance())
                        .build());
            }
            if (sessions.isEmpty() && OPEN.remove(route, this)) {
                EVENT_LOOP.execute(this::finish);
            }
        }
    }

    void send(Request request) {
        outbox.add(request);
    }

    @Override
    public void onMessage(ServerFrame frame) {
        answered = true;
        silentTicks = 0;
        for (int i = 0; i < frame.getResponsesCount(); i++) {
            Response response = frame.getResponses(i);
            Seat seat = sessions.get(response.getSession());
            if (seat != null) {
                seat.session.receive(seat, response);
            }
        }
        call.request(1);
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        synchronized (OPEN) {
            OPEN.remove(route, this);
        }
        ticker.cancel(false);
        channel.shutdownNow();
        TlsFault fault = answered ? null : TlsFault.of(status, route.trust != null);
        tlsFault = fault;
        String cause = fault == null ? describe(status) : fault.phrase();
        sessions.values().forEach(seat -> seat.session.lose(seat, cause));
    }

    /** A PE that is only busy still answers a ping at once. */
    private void tick() {
        if (silentTicks == 0 && sessions.values().stream().noneMatch(seat -> seat.waiting && seat.patienceTicks > 0)) {
            return;
        }
        if (++silentTicks == 1) {
            send(Request.newBuilder().setPing(Ping.getDefaultInstance()).build());
        }
        sessions.values().forEach(seat -> seat.onSilence(silentTicks));
    }

    private void write(List<Request> requests) {
        if (!finished) {
            call.sendMessage(ClientFrame.newBuilder().addAllRequests(requests).build());
        }
    }

    private void finish() {
        outbox.drain();
        finished = true;
        if (answered) {
            call.halfClose();
        } else {
            call.cancel("no session is left", null);
        }
    }

    private String describe(Status status) {
        Throwable cause = status.getCause();
        String text = cause == null ? status.getDescription() : cause.getMessage();
        if (text != null && text.contains("Connection refused")) {
            return "connection refused";
        }
        if (answered && (status.getCode() == Status.Code.UNAVAILABLE || status.getCode() == Status.Code.CANCELLED)) {
            return "it stopped or the network failed";
        }
        return text == null || text.isBlank()
                ? "it ended the stream"
                : text.lines().findFirst().orElseThrow();
    }
}
