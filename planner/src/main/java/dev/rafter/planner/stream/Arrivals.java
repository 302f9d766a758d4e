package dev.rafter.planner.stream;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.operator.Tuning;
import dev.rafter.transforms.scan.ScanFile;
import dev.rafter.transforms.store.StoredFile;
import dev.rafter.transforms.store.Topic;
import dev.rafter.transforms.stream.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds what is new in a stream's inputs, and cuts it into pieces. */
final class Arrivals {
  private final List<GrowingSource> inputs;
  private final Progress progress;
  private final StreamSettings settings;
  private final Tuning tuning;

  /** New files that may still be being written, and when they were seen. */
  private Set<StoredFile> sighted = Set.of();

  private boolean leftSome;
  private final Stopwatch sinceSighted = Stopwatch.createStarted();

  private record Found(int input, ScanFile file, long start) {}

  Arrivals(List<GrowingSource> inputs, Progress progress, StreamSettings settings, Tuning tuning) {
    this.inputs = inputs;
    this.progress = progress;
    this.settings = settings;
    this.tuning = tuning;
  }

  /** The pieces that an earlier run had not finished with. */
  List<Piece> unfinished() {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      int input = i;
      String name = inputs.get(i).name();
      Map<String, ScanFile> files = inputs.get(i).files();
      progress.pieces.forEach(
          (id, entry) -> {
            if (entry.input().equals(name)) {
              ScanFile file = files.get(entry.path());
              if (file == null) {
                throw new RafterException(
                    "cannot resume: "
                        + entry.path()
                        + " is gone, and not all its rows were committed");
              }
              checkUnchanged(
                  file.file(),
                  requireNonNull(progress.input(name).taken.get(entry.path())),
                  entry.start());
              pieces.add(new Piece(id, input, file, entry.start(), entry.end(), entry.cutoff()));
            }
          });
    }
    pieces.sort(Comparator.comparingLong(Piece::id));
    return pieces;
  }

  /** Whether some files were seen, and will be taken once they have stood still. */
  boolean isWaiting() {
    return !sighted.isEmpty();
  }

  /** Whether the last poll left files that are still being written. */
  boolean hasSeenMore() {
    return leftSome;
  }

  /** Takes what has arrived, all under one cutoff, so that none of it makes the rest late. */
  List<Piece> poll() {
    if (isWaiting() && sinceSighted.elapsed().compareTo(settings.settle()) < 0) {
      return List.of();
    }
    List<Found> found = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      addNew(i, found);
    }
    long settled = System.currentTimeMillis() - settings.settle().toMillis();
    Predicate<Found> isWhole =
        each -> each.file.file().modifiedMillis() <= settled || sighted.contains(each.file.file());
    leftSome = !found.stream().allMatch(isWhole);
    if (leftSome && !isWaiting()) {
      sighted = found.stream().map(each -> each.file.file()).collect(Collectors.toSet());
      sinceSighted.reset().start();
      return List.of();
    }
    List<Found> whole = found.stream().filter(isWhole).toList();
    sighted = Set.of();
    return cut(whole);
  }

  private void addNew(int input, List<Found> found) {
    Map<String, ScanFile> files = inputs.get(input).files();
    Map<String, Progress.Taken> taken = progress.input(inputs.get(input).name()).taken;
    Set<String> open =
        progress.pieces.values().stream().map(Progress.Entry::path).collect(Collectors.toSet());
    taken
        .keySet()
        .removeIf(path -> !files.containsKey(path) && !open.contains(path) && !Topic.isAt(path));
    files.forEach(
        (path, file) -> {
          Progress.Taken before = taken.get(path);
          if (before == null) {
            found.add(new Found(input, file, Topic.isAt(path) ? file.file().firstOffset() : 0));
          } else {
            checkUnchanged(file.file(), before, before.size());
            if (file.file().size() > before.size()) {
              found.add(new Found(input, file, before.size()));
            }
          }
        });
  }

  /** A file must stay as it was. A topic may grow, and must still have what is to be read. */
  private static void checkUnchanged(StoredFile file, Progress.Taken before, long from) {
    if (Topic.isAt(file.path())) {
      if (file.size() < before.size() || file.firstOffset() > from) {
        throw new RafterException(
            file.path()
                + " no longer has the messages from offset "
                + from
                + ", which the stream still needs");
      }
    } else if (file.size() != before.size() || file.modifiedMillis() != before.modifiedMillis()) {
      throw new RafterException(
          file.path()
              + " changed after the stream took it; write a file under a name that starts with _ or . and rename it when it is whole");
    }
  }

  private List<Piece> cut(List<Found> found) {
    long pieceBytes =
        tuning.splitSize(
            (long) found.stream().mapToDouble(each -> each.file.expandedBytes()).sum());
    List<Piece> pieces = new ArrayList<>();
    double commitBytes = 0;
    for (Found each : found) {
      StoredFile file = each.file.file();
      String name = inputs.get(each.input).name();
      long step =
          each.file.reader().isSplittable(file.path())
              ? (long) Math.ceil((double) pieceBytes / each.file.reader().expansion(file.path()))
              : file.size();
      for (long start = each.start; start < file.size(); start += step) {
        if (commitBytes >= (double) tuning.fileBytes()) {
          endCommit();
          commitBytes = 0;
        }
        Piece piece =
            new Piece(
                progress.nextPiece++,
                each.input,
                each.file,
                start,
                Math.min(file.size(), start + step),
                progress.cutoff);
        progress.pieces.put(
            piece.id(),
            new Progress.Entry(
                name, file.path(), piece.start(), piece.end(), piece.cutoff(), null));
        pieces.add(piece);
        commitBytes += piece.bytes();
      }
      progress
          .input(name)
          .taken
          .put(file.path(), new Progress.Taken(file.size(), file.modifiedMillis()));
    }
    if (!pieces.isEmpty()) {
      endCommit();
    }
    return pieces;
  }

  /** Without windows, the watermark counts commits. */
  private void endCommit() {
    if (!settings.windows().exist()) {
      progress.cutoff = progress.cutoff.advancedTo(progress.cutoff.watermark() + 1);
    }
  }
}
