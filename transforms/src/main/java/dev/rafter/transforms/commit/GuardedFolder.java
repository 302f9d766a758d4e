package dev.rafter.transforms.commit;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * A table's folder, which Rafter sees in one whole state or the next, never between.
 *
 * <ol>
 *   <li>A job writes into its own folder under {@code .rafter/}, and holds a lock there.
 *   <li>To commit, it locks the table, plans its renames and writes them to {@code
 *       .rafter/journal}. From then on the commit counts as made.
 *   <li>It renames, tells the catalog, and deletes the journal and its own folder.
 * </ol>
 *
 * Whoever next takes the table's lock, to read or to write, finishes a journal that was left, and
 * deletes the folders of jobs that no longer hold their locks. Readers take the lock only when
 * {@code .rafter/} exists.
 */
public final class GuardedFolder {
  private static final String CONTROL = ".rafter";
  private static final String OWNED = "job-";
  private static final String OWNER_LOCK = ".lock";
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration PAUSE = Duration.ofMillis(20);

  private final String root;
  private final String control;
  private final String journal;
  private final Store store;
  private final Consumer<String> catalog;
  private final Runnable beforeStep;

  /** The catalog may have taken a note, so undoing the renames could leave the two at odds. */
  public static final class InDoubt extends RafterException {
    private static final long serialVersionUID = 1;

    public InDoubt(RafterException cause) {
      super(
          cause.getMessage() + " (the commit stands, and the next use of the table finishes it)",
          cause);
    }
  }

  /** {@code catalog} applies a {@link Change#note}. It may be given the same note again. */
  public GuardedFolder(String root, Consumer<String> catalog) {
    this(root, catalog, () -> {});
  }

  /** {@code beforeStep} is called before each step of a commit that changes something. */
  public GuardedFolder(String root, Consumer<String> catalog, Runnable beforeStep) {
    this.root = root;
    this.control = Locations.child(root, CONTROL);
    this.journal = Locations.child(control, "journal");
    this.store = Store.of(root);
    this.catalog = catalog;
    this.beforeStep = beforeStep;
  }

  /** Runs {@code listing}, which looks at the folder and the catalog, on one whole state. */
  public <T> T read(Supplier<T> listing) {
    Optional<StoredFile> before = store.status(root);
    if (!store.exists(control) || (!store.isWritable(root) && !store.exists(journal))) {
      T result = listing.get();
      // A job that came or went meanwhile changed the folder's time.
      if (before.equals(store.status(root)) && !store.exists(journal)) {
        return result;
      }
    }
    return locked(listing);
  }

  public Staging stage() {
    return locked(
        () -> {
          String folder = Locations.child(control, OWNED + UUID.randomUUID());
          store.createFolder(folder);
          Closeable lock = store.tryLock(Locations.child(folder, OWNER_LOCK)).orElseThrow();
          return new Staging(
              folder,
              () -> {
                release(lock);
                if (store.exists(control)) {
                  clear(folder);
                }
              });
        });
  }

  /** A failure here must not hide the job's own; the next run will clear the folder. */
  private void clear(String folder) {
    try {
      locked(
          () -> {
            store.delete(folder);
            return folder;
          });
    } catch (RafterException e) {
      LoggerFactory.getLogger(GuardedFolder.class)
          .warn("{} is left for the next run to clear: {}", folder, e.getMessage());
    }
  }

  /**
   * A staging folder for a pipeline that has no driver to hold a lock. Only its commit deletes it.
   */
  public String unownedStaging() {
    return Locations.child(control, "pipeline-" + UUID.randomUUID());
  }

  /**
   * Plans a change while no one else can make one, and makes it. A failure changes nothing, unless
   * it is {@link InDoubt}.
   */
  public void commit(String staging, Supplier<Change> plan) {
    locked(
        () -> {
          Journal decided =
              Journal.of(
                  plan.get(), root, Locations.child(staging, "removed-" + UUID.randomUUID()));
          beforeStep.run();
          store.writeAtomically(journal, decided.toBytes());
          try {
            complete(decided);
          } catch (InDoubt e) {
            throw e;
          } catch (RafterException e) {
            decided.undo(store, root);
            store.delete(journal);
            throw e;
          }
          beforeStep.run();
          store.delete(journal);
          return decided;
        });
  }

  private void complete(Journal decided) {
    decided.apply(store, root, beforeStep);
    beforeStep.run();
    catalog.accept(decided.note());
  }

  @CanIgnoreReturnValue
  private <T> T locked(Supplier<T> work) {
    Closeable lock = lock();
    try {
      if (store.exists(journal)) {
        complete(Journal.read(store, journal));
        store.delete(journal);
      }
      T result = work.get();
      sweep();
      return result;
    } finally {
      release(lock);
    }
  }

  private Closeable lock() {
    store.createFolder(root);
    Stopwatch waited = Stopwatch.createStarted();
    while (waited.elapsed().compareTo(PATIENCE) < 0) {
      Optional<Closeable> lock = store.tryLock(control + ".lock");
      if (lock.isPresent()) {
        return lock.get();
      }
      com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
    throw new RafterException(
        "another process has kept " + root + " locked for " + PATIENCE.toMinutes() + " minutes");
  }

  private void sweep() {
    for (StoredFile entry : store.list(control)) {
      if (!entry.isFolder()) {
        store.delete(entry.path());
      } else if (entry.name().startsWith(OWNED) && store.hasLocks()) {
        store
            .tryLock(Locations.child(entry.path(), OWNER_LOCK))
            .ifPresent(
                abandoned -> {
                  release(abandoned);
                  store.delete(entry.path());
                });
      }
    }
    store.deleteIfEmpty(control);
  }

  private void release(Closeable lock) {
    try {
      lock.close();
    } catch (IOException e) {
      throw RafterException.cannot("unlock " + root, e);
    }
  }
}
