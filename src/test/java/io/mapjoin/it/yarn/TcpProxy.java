package io.mapjoin.it.yarn;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** A TCP proxy to a loopback port. A test can disconnect it to simulate a network outage. */
final class TcpProxy implements AutoCloseable {
    private final ServerSocket serverSocket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final List<Socket> openSockets = new ArrayList<>();
    private boolean disconnected;

    TcpProxy(String targetAddress) throws IOException {
        int targetPort = Integer.parseInt(targetAddress.replaceFirst(".*:", ""));
        runInBackground(() -> {
            while (true) {
                forwardConnection(serverSocket.accept(), targetPort);
            }
        });
    }

    String getAddress() {
        return "localhost:" + serverSocket.getLocalPort();
    }

    synchronized void disconnect() {
        disconnected = true;
        openSockets.forEach(IOUtils::closeQuietly);
    }

    synchronized void reconnect() {
        disconnected = false;
    }

    private synchronized void forwardConnection(Socket clientSocket, int targetPort) throws IOException {
        if (disconnected) {
            clientSocket.close();
            return;
        }
        Socket upstreamSocket = new Socket(InetAddress.getLoopbackAddress(), targetPort);
        openSockets.addAll(List.of(clientSocket, upstreamSocket));
        startCopying(clientSocket, upstreamSocket);
        startCopying(upstreamSocket, clientSocket);
    }

    private static void startCopying(Socket source, Socket target) {
        runInBackground(() -> {
            try (source;
                    target) {
                source.getInputStream().transferTo(target.getOutputStream());
            }
        });
    }

    private interface IoRunnable {
        void run() throws IOException;
    }

    private static void runInBackground(IoRunnable task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException e) {
                // Closing the socket is the normal way to terminate this thread.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        serverSocket.close();
        disconnect();
    }
}
