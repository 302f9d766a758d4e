package dev.rafter.transforms.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.MimeTypes;

/**
 * A file system. Contents go through Beam's {@link FileSystems}; the subclasses add what Beam's
 * interface lacks and a safe commit needs: folders, a rename that never replaces, and locks.
 */
public abstract class Store {
  Store() {}

  public static Store of(String location) {
    if (Locations.isLocal(location)) {
      return new LocalStore();
    }
    if (Topic.isAt(location)) {
      return new TopicStore();
    }
    // A script may look at files before its first pipeline has registered their schemes.
    FileSystems.registerFileSystemsOnce(PipelineOptionsFactory.create());
    return location.startsWith("hdfs:") ? new HadoopStore() : new ObjectStore();
  }

  abstract Optional<StoredFile> doStatus(String path) throws IOException;

  abstract List<StoredFile> doList(String folder) throws IOException;

  abstract void doCreateFolder(String folder) throws IOException;

  abstract void doRename(String from, String to) throws IOException;

  abstract void doDelete(String path) throws IOException;

  abstract Optional<Closeable> doTryLock(String path) throws IOException;

  ResourceId resource(String path) {
    return FileSystems.matchNewResource(path, false);
  }

  /** Whether {@link #tryLock} keeps other processes out. */
  public boolean hasLocks() {
    return true;
  }

  /** False only if it is known that this process cannot write there. */
  public boolean isWritable(String folder) {
    return true;
  }

  /** Deletes a folder only if, at that instant, nothing is in it. */
  public abstract void deleteIfEmpty(String folder);

  public final Optional<StoredFile> status(String path) {
    return attempt("read " + path, () -> doStatus(path));
  }

  public final boolean exists(String path) {
    return status(path).isPresent();
  }

  /** What a folder holds, by name. Empty if there is no such folder. */
  public final List<StoredFile> list(String folder) {
    return attempt("list " + folder, () -> doList(folder)).stream()
        .sorted(Comparator.comparing(StoredFile::path))
        .toList();
  }

  /** The file at {@code path}, or the files below it that are not hidden. */
  public List<StoredFile> dataFiles(String path) {
    List<StoredFile> files = new ArrayList<>();
    status(path).ifPresent(entry -> addDataFiles(entry, files));
    return files;
  }

  private void addDataFiles(StoredFile entry, List<StoredFile> files) {
    if (entry.isFolder()) {
      list(entry.path()).stream()
          .filter(child -> !Locations.isHidden(child.name()))
          .forEach(child -> addDataFiles(child, files));
    } else {
      files.add(entry);
    }
  }

  public final void createFolder(String folder) {
    perform("create " + folder, () -> doCreateFolder(folder));
  }

  /** Moves a file or folder to a path that is free, making the folders above it. */
  public final void rename(String from, String to) {
    createFolder(Locations.parent(to));
    perform("move " + from + " to " + to, () -> doRename(from, to));
  }

  /** Deletes a file, or a folder with all in it, if it is there. Links are not followed. */
  public final void delete(String path) {
    perform("delete " + path, () -> doDelete(path));
  }

  /** Takes a lock that ends when it is closed or its process dies; empty if someone holds it. */
  public final Optional<Closeable> tryLock(String path) {
    return attempt("lock " + path, () -> doTryLock(path));
  }

  public static SeekableByteChannel open(String path) throws IOException {
    return (SeekableByteChannel) FileSystems.open(of(path).resource(path));
  }

  public static WritableByteChannel create(String path) throws IOException {
    return FileSystems.create(of(path).resource(path), MimeTypes.BINARY);
  }

  public final byte[] read(String path) {
    return attempt(
        "read " + path,
        () -> {
          try (InputStream in = Channels.newInputStream(open(path))) {
            return in.readAllBytes();
          }
        });
  }

  /** Writes a small file that appears whole or not at all. */
  public final void writeAtomically(String path, byte[] content) {
    String draft = Locations.child(Locations.parent(path), "_draft-" + UUID.randomUUID());
    write(draft, content);
    delete(path);
    rename(draft, path);
  }

  public final void write(String path, byte[] content) {
    write(path, () -> new ByteArrayInputStream(content));
  }

  public final void copy(String from, String to) {
    write(to, () -> Channels.newInputStream(open(from)));
  }

  private static void write(String path, Attempt<InputStream> content) {
    perform(
        "write " + path,
        () -> {
          try (InputStream in = content.get();
              OutputStream out = Channels.newOutputStream(create(path))) {
            in.transferTo(out);
          }
        });
  }

  private interface Attempt<T> {
    T get() throws IOException;
  }

  private interface Action {
    void run() throws IOException;
  }

  @CanIgnoreReturnValue
  private static <T> T attempt(String what, Attempt<T> attempt) {
    try {
      return attempt.get();
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw RafterException.cannot(what, e);
    }
  }

  private static void perform(String what, Action action) {
    attempt(
        what,
        () -> {
          action.run();
          return true;
        });
  }
}
