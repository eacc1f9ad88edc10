package io.ampdb.bynet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** The numbers are those of RFC 9113. */
class EventLoopsTest {
    private static final byte[] PREFACE_AND_NO_SETTINGS =
            "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0".getBytes(US_ASCII);
    private static final int SETTINGS = 4;
    private static final int MAX_FRAME_SIZE = 5;

    @Test
    void aServerAsksForLargerFramesThanTheDefault() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (EventLoops loops = EventLoops.create()) {
            Server server = loops.server(new InetSocketAddress(loopback, 0), InsecureServerCredentials.create())
                    .build()
                    .start();
            try (Socket socket = new Socket(loopback, server.getPort())) {
                socket.setSoTimeout(30_000);
                socket.getOutputStream().write(PREFACE_AND_NO_SETTINGS);

                assertThat(awaitSetting(new DataInputStream(socket.getInputStream()), MAX_FRAME_SIZE))
                        .isGreaterThan(16 << 10);
            } finally {
                server.shutdownNow();
            }
        }
    }

    private static int awaitSetting(DataInputStream frames, int wanted) throws IOException {
        while (true) {
            int lengthAndType = frames.readInt();
            frames.skipNBytes(5);
            ByteBuffer payload = ByteBuffer.wrap(frames.readNBytes(lengthAndType >>> 8));
            while ((lengthAndType & 0xFF) == SETTINGS && payload.hasRemaining()) {
                int setting = payload.getShort();
                int value = payload.getInt();
                if (setting == wanted) {
                    return value;
                }
            }
        }
    }
}
