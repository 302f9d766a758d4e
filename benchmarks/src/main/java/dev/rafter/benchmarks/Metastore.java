package dev.rafter.benchmarks;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** A real Hive metastore on loopback, in a process of its own. */
final class Metastore implements AutoCloseable {
  private static final InetAddress HOST = InetAddresses.forString("127.0.0.1");
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Process process;
  private final int port;

  Metastore(Path folder) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, HOST)) {
      port = free.getLocalPort();
    }
    Path log = Files.createDirectories(folder).resolve("log");
    process =
        new ProcessBuilder(
                Options.ROOT.resolve("peers/bin/hive").toString(),
                "--metastore",
                String.valueOf(port))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!isListening()) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        process.destroy();
        throw new Failure("the metastore did not start; see " + log);
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
    }
  }

  private boolean isListening() {
    try (Socket probe = new Socket(HOST, port)) {
      return probe.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  /** The setting that points Hive or Rafter at this metastore. */
  String setting() {
    return settingFor(port);
  }

  static String settingFor(int port) {
    return "hive.metastore.uris=thrift://" + HOST.getHostAddress() + ":" + port;
  }

  int port() {
    return port;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
