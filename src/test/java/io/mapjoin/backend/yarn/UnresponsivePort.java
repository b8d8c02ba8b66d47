package io.mapjoin.backend.yarn;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A loopback port that is reserved for the test and has no service behind it. */
public record UnresponsivePort(Closeable socket, String address) implements Closeable {
    /** Creates a port that refuses connections, like a host whose daemon is stopped. */
    public static UnresponsivePort createRefusingPort() throws IOException {
        Socket socket = new Socket();
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        return new UnresponsivePort(socket, "localhost:" + socket.getLocalPort());
    }

    /** Creates a port that accepts connections and never responds. */
    public static UnresponsivePort createTimeoutPort() throws IOException {
        ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        return new UnresponsivePort(socket, "localhost:" + socket.getLocalPort());
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
