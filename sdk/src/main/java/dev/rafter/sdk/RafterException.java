package dev.rafter.sdk;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.io.EOFException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure whose message is all that a user needs: it is shown without a stack trace. */
public class RafterException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What a script has that Rafter lacks, or lacks that its user must give. */
  public enum Lack {
    SUPPORT,
    PARAMETER,
    TABLE,
    DATABASE,
    /** A jar or a file of functions. */
    CODE,
    FILE
  }

  /** Something that is lacking, by its name. */
  public record Lacking(Lack kind, String name) implements Serializable {}

  private @Nullable Lacking lacking;

  public RafterException(String message) {
    super(message);
  }

  public RafterException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public static RafterException lacking(Lack kind, String name, String message) {
    RafterException failure = new RafterException(message);
    failure.lacking = new Lacking(kind, name);
    return failure;
  }

  /** Empty for a plain mistake or fault. */
  public Optional<Lacking> lacking() {
    return lacking == null && getCause() instanceof RafterException cause
        ? cause.lacking()
        : Optional.ofNullable(lacking);
  }

  public static RafterException unsupported(String construct) {
    return unsupported(construct, "");
  }

  /** {@code hint} continues the message. */
  public static RafterException unsupported(String construct, String hint) {
    return lacking(Lack.SUPPORT, construct, construct + " is not supported" + hint);
  }

  /** Wraps a failure of input or output. {@code action} reads like "read /data/file". */
  public static RafterException cannot(String action, Throwable cause) {
    Throwable root = Throwables.getRootCause(cause);
    String reason;
    if (root instanceof NoSuchFileException) {
      reason = "no such file or folder";
    } else if (root instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (root instanceof FileSystemException refusal && refusal.getReason() != null) {
      reason = refusal.getReason();
    } else if (root instanceof EOFException) {
      reason = "the data ends too early";
    } else {
      reason = requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }
    RafterException failure = new RafterException("cannot " + action + ": " + reason, cause);
    if (root instanceof NoSuchFileException absent) {
      failure.lacking = new Lacking(Lack.FILE, String.valueOf(absent.getFile()));
    }
    return failure;
  }

  /**
   * A runner sends a worker's failure to a driver that cannot load the classes of a script's jars.
   * It would drop the whole failure for one such cause.
   */
  private Object writeReplace() {
    Throwable cause = getCause();
    if (cause == null
        || Throwables.getCausalChain(cause).stream()
            .map(link -> link.getClass().getClassLoader())
            .allMatch(loader -> loader == null || loader == getClass().getClassLoader())) {
      return this;
    }
    RafterException sent =
        new RafterException(
            String.valueOf(getMessage()), new Throwable(Throwables.getStackTraceAsString(cause)));
    sent.setStackTrace(getStackTrace());
    sent.lacking = lacking().orElse(null);
    return sent;
  }
}
