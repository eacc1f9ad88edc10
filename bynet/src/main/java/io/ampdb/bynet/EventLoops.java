package io.ampdb.bynet;

import io.ampdb.bynet.tls.NodeCertificate;
import io.ampdb.proto.flow.Sockets;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.InsecureServerCredentials;
import io.grpc.ServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.ChannelFactory;
import io.grpc.netty.shaded.io.netty.channel.EventLoop;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.IoHandlerFactory;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.ServerChannel;
import io.grpc.netty.shaded.io.netty.channel.epoll.Epoll;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollIoHandler;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A node's single network thread, and gRPC builders whose calls run directly on it. The BYNET and the session server
 * share it, so that a point read crosses a PE without changing threads.
 */
public final class EventLoops implements AutoCloseable {
    private final EventLoopGroup group;
    private final ChannelFactory<ServerChannel> listeners;
    private final ChannelFactory<Channel> dialers;
    private @Nullable NodeCertificate certificate;

    private EventLoops(
            IoHandlerFactory handler, ChannelFactory<ServerChannel> listeners, ChannelFactory<Channel> dialers) {
        this.group = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("network", true), handler);
        this.listeners = listeners;
        this.dialers = dialers;
    }

    /** On epoll where there is one, and on NIO elsewhere. */
    public static EventLoops create() {
        return Epoll.isAvailable()
                ? new EventLoops(EpollIoHandler.newFactory(), EpollServerSocketChannel::new, EpollSocketChannel::new)
                : nio();
    }

    static EventLoops nio() {
        return new EventLoops(NioIoHandler.newFactory(), NioServerSocketChannel::new, NioSocketChannel::new);
    }

    /** A task given to it from its own thread runs after all the input of the current turn has been read. */
    public EventLoop loop() {
        return group.next();
    }

    /** From now on, what is built here uses TLS. */
    public void secureWith(@Nullable NodeCertificate nodeCertificate) {
        certificate = nodeCertificate;
    }

    public @Nullable NodeCertificate certificate() {
        return certificate;
    }

    /** With TLS if the node has a certificate. */
    public NettyServerBuilder server(InetSocketAddress address) {
        return server(address, certificate == null ? InsecureServerCredentials.create() : certificate.serving());
    }

    public NettyServerBuilder server(InetSocketAddress address, ServerCredentials credentials) {
        return Sockets.forBulk(NettyServerBuilder.forAddress(address, credentials), listeners)
                .bossEventLoopGroup(group)
                .workerEventLoopGroup(group)
                .directExecutor();
    }

    /** The address is host:port. */
    NettyChannelBuilder client(String address) {
        ChannelCredentials credentials =
                certificate == null ? InsecureChannelCredentials.create() : certificate.dialing();
        return Sockets.forBulk(NettyChannelBuilder.forTarget("dns:///" + address, credentials), dialers)
                .eventLoopGroup(group)
                .directExecutor()
                .proxyDetector(_ -> null)
                .disableServiceConfigLookUp()
                .disableRetry();
    }

    @Override
    public void close() {
        var stopped = group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
        if (!loop().inEventLoop()) {
            stopped.awaitUninterruptibly(5, TimeUnit.SECONDS);
        }
    }
}
