package dev.rafter.transforms.store;

import com.google.common.base.CharMatcher;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;

/** Expands Hadoop's path patterns: {@code *}, {@code ?}, {@code [a-z]} and {@code {a,b}}. */
public final class Globs {
  private static final CharMatcher SPECIAL = CharMatcher.anyOf("*?[{\\");

  private Globs() {}

  /** The files and folders that match. Wildcards do not match hidden names. */
  public static List<StoredFile> match(String pattern) {
    Store store = Store.of(pattern);
    Optional<StoredFile> literal = store.status(pattern);
    if (literal.isPresent() || SPECIAL.matchesNoneOf(pattern)) {
      return literal.stream().toList();
    }
    return alternatives(pattern).flatMap(flat -> expand(store, flat).stream()).distinct().toList();
  }

  /** Whether a path would match, if it existed. */
  public static boolean matches(String pattern, String path) {
    CharMatcher slash = CharMatcher.is('/');
    return alternatives(pattern)
        .anyMatch(
            flat ->
                slash.countIn(flat) == slash.countIn(path) && compile(flat, pattern).matches(path));
  }

  /** Patterns with no slash inside braces. */
  private static Stream<String> alternatives(String pattern) {
    try {
      return GlobExpander.expand(pattern).stream();
    } catch (IOException e) {
      throw RafterException.cannot("expand " + pattern, e);
    }
  }

  private static GlobPattern compile(String part, String pattern) {
    try {
      return new GlobPattern(part);
    } catch (RuntimeException e) {
      // Hadoop's syntax error is of a relocated class.
      throw RafterException.cannot("expand " + pattern, e);
    }
  }

  private static List<StoredFile> expand(Store store, String pattern) {
    if (SPECIAL.matchesNoneOf(pattern)) {
      return store.status(pattern).stream().toList();
    }
    String name = Locations.name(pattern);
    Stream<String> folders =
        expand(store, Locations.parent(pattern)).stream()
            .filter(StoredFile::isFolder)
            .map(StoredFile::path);
    if (SPECIAL.matchesNoneOf(name)) {
      return folders
          .flatMap(folder -> store.status(Locations.child(folder, name)).stream())
          .toList();
    }
    GlobPattern glob = compile(name, pattern);
    return folders
        .flatMap(folder -> store.list(folder).stream())
        .filter(entry -> !Locations.isHidden(entry.name()) && glob.matches(entry.name()))
        .toList();
  }
}
