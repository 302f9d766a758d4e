package dev.rafter.transforms.operator;

import com.google.common.primitives.Longs;
import dev.rafter.sdk.RafterOptions;
import dev.rafter.sdk.Settings;
import java.io.Serializable;
import org.apache.beam.sdk.Pipeline;

/**
 * The settings that workers need. None changes a job's rows.
 *
 * @param splitBytes the most of a file that one task reads
 * @param bucketBytes how much a shuffle aims to put in one bucket
 * @param spillBytes how much an operator holds before it spills, or 0 for a share of the heap
 * @param fileBytes the size at which a sink starts another file
 * @param strict whether input that does not fit its format fails the job
 */
public record Tuning(
    int batchRows,
    long splitBytes,
    long bucketBytes,
    long spillBytes,
    long fileBytes,
    int parallelism,
    boolean strict)
    implements Serializable {
  /** The setting that says how much heap a worker has for each core. */
  public static final String WORKER_HEAP = "rafter.worker.heap.bytes";

  public static final String STRICT = "rafter.strict";

  private static final int MAX_BUCKETS = 1 << 14;
  private static final int SPLITS_PER_WORKER = 4;
  private static final int BUCKETS_PER_WORKER = 2;
  private static final int SMALLEST_SHARE = 16;
  private static final long HEAP_SHARE =
      Math.min(
          256 << 20,
          Runtime.getRuntime().maxMemory() / (12L * Runtime.getRuntime().availableProcessors()));

  public static final Tuning DEFAULT = of(new Settings());

  public static Tuning of(Pipeline pipeline) {
    return of(Settings.of(pipeline.getOptions().as(RafterOptions.class)));
  }

  public static Tuning of(Settings settings) {
    long usual = usualBytes(settings);
    return new Tuning(
        (int) settings.number("rafter.batch.rows", 4096, 1, 1 << 20),
        settings.number("rafter.split.bytes", 4 * usual, 1, Long.MAX_VALUE),
        settings.number("rafter.bucket.bytes", usual, 1, Long.MAX_VALUE),
        settings.number("rafter.spill.bytes", 0, 0, 1 << 30),
        settings.number("rafter.file.bytes", 256 << 20, 1, Long.MAX_VALUE),
        (int)
            settings.number(
                "rafter.parallelism", Runtime.getRuntime().availableProcessors(), 1, MAX_BUCKETS),
        settings.flag(STRICT, false));
  }

  public Tuning withBatchRows(int rows) {
    return new Tuning(rows, splitBytes, bucketBytes, spillBytes, fileBytes, parallelism, strict);
  }

  /** The default size of a bucket and of a side input, which grows with the workers' heap. */
  public static long usualBytes(Settings settings) {
    return Longs.constrainToRange(
        settings.number(WORKER_HEAP, 0, 0, Long.MAX_VALUE) / 48, 16 << 20, 64 << 20);
  }

  /**
   * Enough buckets that each fits in memory and, unless that makes them tiny, every worker has
   * some.
   */
  public int buckets(double bytes) {
    return (int)
        Math.max(
            1,
            Math.min(
                MAX_BUCKETS, Math.ceil(bytes / share(bytes, bucketBytes, BUCKETS_PER_WORKER))));
  }

  /** The size of the splits of a scan of this many bytes. */
  public long splitSize(long bytes) {
    return (long) Math.ceil(share((double) bytes, splitBytes, SPLITS_PER_WORKER));
  }

  private double share(double bytes, long most, int perWorker) {
    return Math.min(
        (double) most, Math.max((double) most / SMALLEST_SHARE, bytes / (parallelism * perWorker)));
  }

  /** How much one operator may hold in this JVM. */
  public long memoryBytes() {
    return spillBytes > 0 ? spillBytes : HEAP_SHARE;
  }
}
