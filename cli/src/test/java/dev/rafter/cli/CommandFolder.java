package dev.rafter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.rules.TemporaryFolder;

/** Runs the command in this process, in a temporary folder. */
final class CommandFolder extends TemporaryFolder {
  record Outcome(int status, String out, String err) {}

  Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  Outcome rafter(String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    int status = Main.run(new Terminal(path(""), out, new PrintWriter(err), false), args);
    return new Outcome(status, out.toString(UTF_8), err.toString());
  }

  static void assertFails(int status, String message, Outcome outcome) {
    assertEquals(outcome.err(), status, outcome.status());
    assertEquals("", outcome.out());
    assertTrue(outcome.err(), outcome.err().contains(message));
    assertFalse(outcome.err(), outcome.err().contains("\tat "));
  }
}
