package io.ampdb.proto.flow;

import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.ChannelFactory;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandler;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelInboundHandlerAdapter;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.RecvByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.ServerChannel;
import io.grpc.netty.shaded.io.netty.channel.WriteBufferWaterMark;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.grpc.netty.shaded.io.netty.handler.codec.http2.Http2Settings;

/** Lets bulk rows cross a socket in larger pieces than Netty's 64 KB, each of which is a turn through all its layers. */
public final class Sockets {
    private static final int PIECE_BYTES = 512 << 10;
    private static final int FRAME_BYTES = PIECE_BYTES / 2;

    /** With less, an answer that is a little longer than the last few takes a second read. */
    private static final int MIN_READ_BYTES = 4 << 10;

    private static final WriteBufferWaterMark WRITES = new WriteBufferWaterMark(PIECE_BYTES / 2, PIECE_BYTES);
    private static final RecvByteBufAllocator READS =
            new AdaptiveRecvByteBufAllocator(MIN_READ_BYTES, MIN_READ_BYTES, PIECE_BYTES);

    private Sockets() {}

    public static NettyChannelBuilder forBulk(NettyChannelBuilder client, ChannelFactory<Channel> sockets) {
        return client.channelFactory(() -> with(sockets.newChannel(), new LargeFrames()))
                .withOption(ChannelOption.WRITE_BUFFER_WATER_MARK, WRITES)
                .withOption(ChannelOption.RECVBUF_ALLOCATOR, READS);
    }

    public static NettyServerBuilder forBulk(NettyServerBuilder server, ChannelFactory<ServerChannel> listeners) {
        return server.channelFactory(() -> with(listeners.newChannel(), new Accepting()))
                .withChildOption(ChannelOption.WRITE_BUFFER_WATER_MARK, WRITES)
                .withChildOption(ChannelOption.RECVBUF_ALLOCATOR, READS);
    }

    private static <C extends Channel> C with(C channel, ChannelHandler handler) {
        channel.pipeline().addFirst(handler);
        return channel;
    }

    private static final class Accepting extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            context.fireChannelRead(with((Channel) accepted, new LargeFrames()));
        }
    }

    /** Tells the peer that frames may be larger than HTTP/2's 16 KB, once the connection is up. gRPC has no option for it. */
    private static final class LargeFrames extends ChannelInboundHandlerAdapter {
        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            ChannelHandlerContext http = context.pipeline().context(Http2ConnectionHandler.class);
            boolean isUp = http != null && context.channel().isActive();
            if (isUp) {
                var unused = ((Http2ConnectionHandler) http.handler())
                        .encoder()
                        .writeSettings(http, new Http2Settings().maxFrameSize(FRAME_BYTES), http.newPromise());
                context.channel().flush();
            }
            context.fireChannelReadComplete();
            if (isUp) {
                context.pipeline().remove(this);
            }
        }
    }
}
