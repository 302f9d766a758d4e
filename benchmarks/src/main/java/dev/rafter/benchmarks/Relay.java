package dev.rafter.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;

/**
 * Passes connections on to a port on loopback, until it is cut. To a client that is a server that
 * goes away.
 */
final class Relay implements Closeable {
  private final ServerSocket listener = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());
  private final Queue<Closeable> open = new ConcurrentLinkedQueue<>(List.of(listener));

  /** {@code isLast} is asked of each request. Such a request arrives, but gets no answer. */
  Relay(int target, Predicate<String> isLast) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
            open.addAll(List.of(client, server));
            inBackground(() -> forward(client, server, isLast));
            inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
          }
        });
  }

  private static boolean forward(Socket client, Socket server, Predicate<String> isLast)
      throws IOException {
    byte[] request = new byte[1 << 16];
    for (int length; (length = client.getInputStream().read(request)) > 0; ) {
      if (isLast.test(new String(request, 0, length, ISO_8859_1))) {
        client.close();
      }
      server.getOutputStream().write(request, 0, length);
    }
    return true;
  }

  private static void inBackground(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    for (Closeable socket : open) {
      socket.close();
    }
  }
}
