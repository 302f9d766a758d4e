package dev.rafter.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds the jars of functions and loaders that some suites need. */
final class JdkTools {
  private JdkTools() {}

  /** Compiles against the libraries of a peer that has been built. */
  static void jar(Path source, String peer, Path jar) throws IOException {
    String classes = jar + ".classes";
    run(
        "javac",
        "-nowarn",
        "-proc:none",
        "-d",
        classes,
        "-cp",
        Files.readString(Options.ROOT.resolve("peers").resolve(peer).resolve("target/classpath")),
        source.toString());
    run("jar", "cf", jar.toString(), "-C", classes, ".");
  }

  private static void run(String tool, String... arguments) {
    if (ToolProvider.findFirst(tool).orElseThrow().run(System.err, System.err, arguments) != 0) {
      throw new Failure(tool + " failed");
    }
  }
}
