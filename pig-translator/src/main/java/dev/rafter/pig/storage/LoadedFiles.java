package dev.rafter.pig.storage;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.pig.script.Command;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.source.FileSource;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.operator.Tuning;
import dev.rafter.transforms.store.Globs;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.LoadFunc;

/**
 * The files of a LOAD. They are listed only when a job reads them, as an earlier job may write
 * them.
 */
public record LoadedFiles(
    String name, List<Field> fields, List<String> patterns, FormatReader reader, Place place)
    implements Source {
  private static final CharMatcher GLOB = CharMatcher.anyOf("*?[{\\");

  /** The paths of a LOAD, which commas separate. */
  static List<String> patternsOf(Command load, Session session) {
    return Arrays.stream(LoadFunc.getPathStrings(load.subject())).map(session::resolve).toList();
  }

  /** The deepest path that holds all that a pattern may match. */
  public static String rootOf(String pattern) {
    int glob = GLOB.indexIn(pattern);
    return glob < 0 ? pattern : Locations.parent(pattern.substring(0, glob));
  }

  /** Fails if nothing matches. */
  @CanIgnoreReturnValue
  public static List<StoredFile> match(String pattern, Place place) {
    List<StoredFile> found = place.within(() -> Globs.match(pattern));
    if (found.isEmpty()) {
      String folder = Locations.parent(pattern);
      List<String> siblings =
          GLOB.matchesAnyOf(pattern)
                  || !Store.of(folder).status(folder).map(StoredFile::isFolder).orElse(false)
              ? List.of()
              : Store.of(folder).list(folder).stream().map(StoredFile::name).toList();
      throw place.lacking(
          RafterException.Lack.FILE,
          pattern,
          "the input "
              + pattern
              + " does not exist"
              + Suggestions.didYouMean(Locations.name(pattern), siblings));
    }
    return found;
  }

  LoadedFiles named(String alias) {
    return new LoadedFiles(alias, fields, patterns, reader, place);
  }

  static List<StoredFile> files(List<String> patterns, Place place) {
    return patterns.stream()
        .flatMap(pattern -> match(pattern, place).stream())
        .flatMap(entry -> Store.of(entry.path()).dataFiles(entry.path()).stream())
        .toList();
  }

  @Override
  public List<String> locations() {
    return patterns.stream().map(LoadedFiles::rootOf).toList();
  }

  @Override
  public Source narrow(List<RexNode> conditions) {
    return new FileSource(name, fields, files(patterns, place), reader).narrow(conditions);
  }

  @Override
  public SourceSize size() {
    return narrow(List.of()).size();
  }

  @Override
  public Flow flow(List<Integer> columns, List<Scan.KeyFilter> keyFilters, Tuning tuning) {
    return narrow(List.of()).flow(columns, keyFilters, tuning);
  }
}
